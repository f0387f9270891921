"""`tellings check` on RTE-3, whose pairs people labelled, with all its texts in one library.

python -m benchmarks.claims [--sample N] [--seed N]
"""

import argparse
import gzip
import json
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.common import DATA, WORK, table
from benchmarks.events.__main__ import ask, show
from tellings.check.verdicts import CONTRADICTED, SUPPORTED, UNSOURCED, VERDICTS
from tellings.evaluation.events import NewsArticle, write_articles
from tellings.evaluation.figures import Figures

WANTED = {"supports": SUPPORTED, "refutes": CONTRADICTED, "neutral": UNSOURCED}
SIDES = {SUPPORTED: "supports", CONTRADICTED: "contradicts"}
DRAFT_CLAIMS = 40
FIRST_QUOTES = 3


class Outcome(NamedTuple):
    wanted: str
    given: str | None  # None if the claim was passed over as a heading
    cited: bool  # whether its own text is among the first quotes on the right side
    borne_out: bool  # whether some other text of the library is labelled as supporting it


def outcomes(
    pairs: Sequence[Mapping[str, str]], ids: Mapping[str, str], library: Path, supported: set[str]
) -> Iterator[Outcome]:
    """The claims as one draft. One that is cut into several lines gets their worst verdict."""
    claims = [" ".join(pair["claim"].split()) for pair in pairs]
    draft = library.with_name("draft.txt")
    draft.write_text("\n\n".join(claims) + "\n", "utf-8")
    lines = list(ask("check", library, draft)["lines"])
    for pair, claim in zip(pairs, claims, strict=True):
        own, rest = [], claim
        while lines and rest.startswith(lines[0]["text"]):
            own.append(lines.pop(0))
            rest = rest[len(own[-1]["text"]) :].lstrip()
        wanted = WANTED[pair["label"]]
        given = min((line["verdict"] for line in own), key=VERDICTS.index, default=None)
        quotes = [q for line in own for q in line.get(SIDES.get(wanted), ())[:FIRST_QUOTES]]
        documents = {q["document"] for quote in quotes for q in (quote, *quote["copies"])}
        yield Outcome(
            wanted,
            given,
            ids[pair["text"]] in documents,
            wanted != SUPPORTED and pair["claim"] in supported,
        )
    if lines:
        raise SystemExit(f"A checked line is none of the claims: {lines[0]['text']}")


def figures(found: Sequence[Outcome]) -> Figures:
    shares = {
        "verdicts": [o.given == o.wanted for o in found],
        "supported_or_not": [(o.given == SUPPORTED) == (o.wanted == SUPPORTED) for o in found],
        "passed_wrongly": [o.given == SUPPORTED for o in found if o.wanted != SUPPORTED],
        "cited": [o.cited for o in found if o.wanted in SIDES],
    }
    return {name: fmean(values) if values else None for name, values in shares.items()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.claims")
    parser.add_argument(
        "--sample", type=int, help="check this many claims; the library stays whole"
    )
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    with gzip.open(DATA / "claims/rte3.jsonl.gz") as lines:
        pairs = [json.loads(line) for line in lines]
    ids = {text: f"t{n}" for n, text in enumerate(sorted({pair["text"] for pair in pairs}))}
    articles = (NewsArticle(id, None, id, "", text) for text, id in ids.items())
    library = write_articles(articles, WORK / "claims/rte3.jsonl")
    # A smaller sample is the start of a larger one, so the model's cache serves both.
    random.Random(given.seed).shuffle(pairs)
    supported = {pair["claim"] for pair in pairs if WANTED[pair["label"]] == SUPPORTED}
    pairs, found = pairs[: given.sample], []
    for start in range(0, len(pairs), DRAFT_CLAIMS):
        found += outcomes(pairs[start : start + DRAFT_CLAIMS], ids, library, supported)
        show(f"{len(found)} claims, {len(ids)} texts", figures(found))
    clear = [outcome for outcome in found if not outcome.borne_out]
    show(f"The {len(clear)} whose label no other text overturns", figures(clear))
    counts, columns = Counter((o.wanted, o.given) for o in found), (*VERDICTS, None)
    rows = ([wanted, *(counts[wanted, c] for c in columns)] for wanted in WANTED.values())
    print(table(["Labelled", *VERDICTS, "not checked"], rows))


if __name__ == "__main__":
    main()
