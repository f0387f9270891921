"""Every ranker by every assignment on TREC CAR's test200, among 200,000 distractors.

python -m benchmarks.outlines           the tables, with the learned ranker cross-validated
python -m benchmarks.outlines speed     the default's time against plain encoding, uncached
python -m benchmarks.outlines sumscore  why SumScore falls here, and not in the paper
python -m benchmarks.outlines y3        a submission for the Y3 outlines, in strict mode
python -m benchmarks.outlines ship      train on all five folds, and replace the shipped model
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from statistics import fmean
from time import process_time

from benchmarks import outline_reports, outline_sumscore
from benchmarks.common import DATA, WORK, score, table
from benchmarks.news_outlines.training import marked_folds, with_usefulness
from benchmarks.outline_examples import CORPUS, FOLDS, OUTLINES, QRELS, folds, library
from tellings.core.cache import MemoryCache
from tellings.core.filters import NO_FILTERS
from tellings.evaluation.trec.comparison import compare
from tellings.evaluation.trec.measures import parse_measure
from tellings.evaluation.trec.qrels import read_qrels
from tellings.evaluation.trec.runs import format_run
from tellings.evaluation.trec.validation import validate
from tellings.evaluation.trec.y3 import format_y3
from tellings.library.api import Library
from tellings.models.runtime import Models
from tellings.outline.assignment import assign
from tellings.outline.filling import fill_outline
from tellings.outline.learned.weights import SHIPPED
from tellings.outline.ranking import rank_headings
from tellings.outline.settings import ASSIGNMENTS, RANKERS, TREC_BUDGET, OutlineSettings
from tellings.readers.outlines.outline_files import read_outlines
from tellings.store.protocol import Store
from tellings.training.outline.examples import set_exercise
from tellings.training.outline.ranker import train

RUN = OutlineSettings(per_heading=TREC_BUDGET, selective=False, rerank_depth=5)
WITHOUT_FOLD = [WORK / f"outline-without-fold-{fold}.safetensors" for fold in range(FOLDS)]
HEADER = ["Ranker", "Assignment", "Repeats", "MAP", "MRR", "nDCG@20", "Title MAP", "Title P@20"]


def news_library() -> Store:
    return library("outline-news", [DATA / "news/articles.jsonl.gz"])


def tables(car: Store, rankers: Sequence[str]) -> None:
    models = Models(car.cache)
    lessons = folds(car, news_library()) if "learned" in rankers else []
    if lessons:
        exercises = [[set_exercise(x) for kind in fold.values() for x in kind] for fold in lessons]
        for held_out, file in enumerate(WITHOUT_FOLD):
            others = [x for fold, own in enumerate(exercises) if fold != held_out for x in own]
            file.write_bytes(train(others, models).to_bytes())
        pages = [own[: len(fold["page"])] for own, fold in zip(exercises, lessons, strict=True)]
        outline_reports.candidate_recall(pages, WITHOUT_FOLD, read_qrels(QRELS))
    print(table(HEADER, [row for r in rankers for row in rows(car, models, r)]), end="\n\n")
    if lessons:
        outline_reports.for_people(lessons, WITHOUT_FOLD, models)


def rows(car: Store, models: Models, ranker: str) -> Iterator[list[str]]:
    """Ranks once, and assigns in every way."""
    ranked = []
    for number, root in enumerate(read_outlines(OUTLINES)):
        weights = WITHOUT_FOLD[number % FOLDS] if ranker == "learned" else None
        settings = replace(RUN, ranker=ranker, weights=weights)
        ranked.append((root, rank_headings(car, models, root, settings, NO_FILTERS, None)))
    for method in ASSIGNMENTS:
        run = WORK / f"outline-{ranker}-{method}.run"
        shares = (assign(root, rankings, method, TREC_BUDGET) for root, rankings in ranked)
        run.write_text("".join(format_run(share.items(), ranker) for share in shares))
        yield [f"`{ranker}`", f"`{method}`", *figures(run)]


def figures(run: Path) -> list[str]:
    accepted = score("run", QRELS, run)
    [heading] = compare(QRELS, [run], [parse_measure(m) for m in ("MRR", "nDCG@20")])
    [title] = compare(
        QRELS,
        [run],
        [parse_measure(m) for m in ("MAP", "P@20")],
        outlines=read_outlines(OUTLINES),
        by_title=True,
    )
    means = [accepted["map"], *heading.means.values(), *title.means.values()]
    return [f"{accepted['repeats']:,}", *(f"{mean:.3f}" for mean in means)]


def speed(car: Store, every: int) -> None:
    roots = read_outlines(OUTLINES)[::every]
    judged = sorted({passage for grades in read_qrels(QRELS).values() for passage in grades})
    found = car.passages(random.Random(0).sample(judged, 500))
    models = Models(MemoryCache())
    models.encode(["Loading the model is not timed."])
    start = process_time()
    models.encode([passage.text for passage in found.values()])
    hundred = (process_time() - start) * 100 / len(found)
    seconds = {}
    for state in ("uncached", "cached"):
        start = process_time()
        for root in roots:
            fill_outline(car, models, root, RUN)
        seconds[state] = (process_time() - start) / len(roots)
    headings = fmean(len(list(root.walk())) for root in roots)
    print(f"{len(roots)} outlines of {headings:.1f} headings. CPU seconds for each:")
    rows = [[name, f"{s:.2f}", f"{s / hundred:.2f}"] for name, s in seconds.items()]
    print(table(["Work", "Seconds", "Ratio"], [["100 paragraphs", f"{hundred:.2f}", 1], *rows]))


def y3(car: Store) -> None:
    roots = read_outlines(DATA / "car/y3/outlines.jsonl")
    filled = [Library(car).outline(root, **asdict(RUN) | {"fill_title": False}) for root in roots]
    path = WORK / "outline-y3.jsonl"
    path.write_text(format_y3(filled, "tellings"))
    findings = Counter((f.severity, f.rule) for f in validate(path, roots, store=car, strict=True))
    print(f"{len(roots)} outlines in strict mode. Findings: {dict(findings) or 'none'}")


def ship(car: Store) -> None:
    lessons = (x for fold in folds(car, news_library()) for kind in fold.values() for x in kind)
    weights = train(list(map(set_exercise, lessons)), Models(car.cache))
    SHIPPED.write_bytes(with_usefulness(weights, marked_folds(weights)).to_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("part", nargs="?", choices=["speed", "sumscore", "y3", "ship"])
    parser.add_argument("--ranker", action="append", choices=RANKERS, help="only these rankers")
    parser.add_argument("--every", type=int, default=1, help="time every Nth outline only")
    arguments = parser.parse_args()
    WORK.mkdir(parents=True, exist_ok=True)
    car = library("outline-car", CORPUS)
    match arguments.part:
        case "speed":
            speed(car, arguments.every)
        case "sumscore":
            outline_sumscore.explain(car, replace(RUN, ranker="rm3"))
        case "y3":
            y3(car)
        case "ship":
            ship(car)
        case _:
            tables(car, arguments.ranker or RANKERS)


if __name__ == "__main__":
    main()
