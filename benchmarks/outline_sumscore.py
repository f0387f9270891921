"""Why BottomUp-SumScore halves MAP on test200, where the paper finds parity on Y3.

It only re-orders each heading's 20 passages, so it can lose only what their order was worth.
"""

import random
from collections import Counter
from statistics import fmean

from benchmarks.common import table
from benchmarks.outline_examples import OUTLINES, QRELS
from tellings.core.documents import Heading
from tellings.core.filters import NO_FILTERS
from tellings.evaluation.outline_scores import average_precision
from tellings.evaluation.trec.qrels import read_qrels
from tellings.models.runtime import Models
from tellings.outline.assignment import Rankings, assign, positive
from tellings.outline.ranking import rank_headings
from tellings.outline.settings import TREC_BUDGET, OutlineSettings
from tellings.readers.outlines.outline_files import read_outlines
from tellings.store.protocol import Hit, Store


def orders(root: Heading, rankings: Rankings) -> dict[str, Rankings]:
    """The same shares in each order, among them other readings of the paper's sum."""
    shares = assign(root, rankings, "bottom-up-score", TREC_BUDGET)
    own, within_budget = positive(rankings), Counter[str]()
    for ranking in own.values():
        within_budget.update(dict(ranking[:TREC_BUDGET]))
    draw = random.Random(root.id)
    scores = {
        "Summed over each heading's top 20 only": lambda hit: within_budget[hit.passage],
        "Shuffled": lambda hit: draw.random(),
    }
    return {
        "Score": shares,
        "SumScore": assign(root, rankings, "bottom-up-sumscore", TREC_BUDGET),
        **{
            name: {
                heading: sorted(
                    (Hit(hit.passage, score(hit)) for hit in share), key=lambda h: -h[1]
                )
                for heading, share in shares.items()
            }
            for name, score in scores.items()
        },
    }


def explain(car: Store, settings: OutlineSettings) -> None:
    qrels, models = read_qrels(QRELS), Models(car.cache)
    runs: dict[str, Rankings] = {}
    on_page, repeated = {}, []
    for root in read_outlines(OUTLINES):
        rankings = rank_headings(car, models, root, settings, NO_FILTERS, None)
        for name, shares in orders(root, rankings).items():
            runs.setdefault(name, {}).update(shares)
        page = {passage for heading in root.walk() for passage in qrels.get(heading.id, ())}
        on_page |= {heading.id: page for heading in root.walk()}
        uses = Counter(hit.passage for ranking in rankings.values() for hit in ranking)
        repeated += [uses[passage] / len(rankings) for passage in page & uses.keys()]

    def row(run: Rankings) -> list[str]:
        cases = [(run.get(heading, []), set(grades)) for heading, grades in qrels.items()]
        columns = [
            [average_precision(*case) for case in cases],
            *([sum(p in own for p, _ in hits[:k]) / k for hits, own in cases] for k in (1, 20)),
            [average_precision(run.get(heading, []), on_page[heading]) for heading in qrels],
        ]
        return [f"{fmean(column):.3f}" for column in columns]

    header = ["Order", "MAP", "P@1", "P@20", "MAP if any passage of the page is relevant"]
    print(table(header, [[name, *row(run)] for name, run in runs.items()]))
    print(f"A page's passage that is found is in {fmean(repeated):.0%} of its headings' rankings.")
