"""Somebody else's run, assigned to headings or ranked again."""

from collections.abc import Collection, Mapping, Sequence
from typing import TYPE_CHECKING

from tellings.core.documents import Heading
from tellings.core.errors import InputError
from tellings.core.progress import SILENT, Progress
from tellings.evaluation.trec.runs import TrecRun, identifier_of, run_token
from tellings.outline.assignment import Rankings, assign
from tellings.store.protocol import Hit, Store

if TYPE_CHECKING:
    from tellings.models.runtime import Models


def assign_run(
    run: TrecRun,
    outlines: Sequence[Heading],
    method: str,
    budget: int,
    *,
    fill_title: bool = True,
    progress: Progress = SILENT,
) -> list[Rankings]:
    """Each outline's shares. Topics that are no heading of any outline are left out."""
    _check_topics(run, [run_token(h.id) for root in outlines for h in root.walk()], progress)
    shares = []
    for root in outlines:
        headings = list(root.walk())[0 if fill_title else 1 :]
        rankings = {h.id: run.rankings.get(run_token(h.id), []) for h in headings}
        shares.append(assign(root, rankings, method, budget))
    return shares


def rerank_run(
    run: TrecRun,
    queries: Mapping[str, str],
    store: Store,
    models: "Models",
    depth: int,
    progress: Progress = SILENT,
) -> Rankings:
    """The top `depth` of each topic by the cross-encoder. Topics with no query are left out."""
    from tellings.outline.rankers import rerank

    queries = {run_token(topic): query for topic, query in queries.items()}
    _check_topics(run, queries, progress)
    topics = [topic for topic in run.rankings if topic in queries]
    wanted = sorted({hit.passage for topic in topics for hit in run.rankings[topic][:depth]})
    held = store.passages(sorted({*wanted, *map(identifier_of, wanted)}))
    ids = {t: t if t in held else identifier_of(t) for t in wanted}
    absent = sum(key not in held for key in ids.values())
    if absent == len(wanted):
        raise InputError(
            f"The library holds none of the passages of run {run.name}, such as {wanted[0][:200]}. "
            "Name the library or corpus that the run was made from."
        )
    if absent:
        progress.notice(f"The library lacks {absent:,} of the run's passages. They rank lower.")
    rankings = [[Hit(ids.get(p, p), score) for p, score in run.rankings[t]] for t in topics]
    found = rerank(store, models, [queries[topic] for topic in topics], rankings, depth)
    return dict(zip(topics, found, strict=True))


def _check_topics(run: TrecRun, known: Collection[str], progress: Progress) -> None:
    strays = sorted(run.rankings.keys() - set(known))
    if len(strays) == len(run.rankings):
        raise InputError(
            f"No topic of run {run.name} is among those given: it has ids such as "
            f"{strays[0][:200]}, and they have {next(iter(known))[:200]}. "
            "Name the outlines or topics that the run was made for."
        )
    if strays:
        progress.notice(
            f"{len(strays):,} of the run's topics are not among those given, and are left out. "
            f"The first is {strays[0][:200]}."
        )
