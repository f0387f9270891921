"""Runs `tellings outline` on reporters' outlines of real events, and scores what it prints.

python -m benchmarks.news_outlines [test]   the test outlines, with the shipped model
python -m benchmarks.news_outlines train    the training outlines, cross-validated
python -m benchmarks.news_outlines ship     train `useful` on all of them, into the shipped model
"""

import argparse

from benchmarks.events.__main__ import ask, show
from benchmarks.news_outlines.labels import figures, load_outlines, tally
from tellings.outline.learned.weights import SHIPPED, shipped_weights


def measure(split: str, *, pooled: bool) -> None:
    options = [[]]
    if split == "train":
        from benchmarks.news_outlines.training import without_each_fold

        options = [["--weights", file] for file in without_each_fold(shipped_weights())]
    tallies = []
    for number, outline in enumerate(load_outlines(split, pooled=pooled)):
        report = ask("outline", outline.source, outline.file, *options[number % len(options)])
        tallies.append(tally(outline, report))
        show(outline.event.name, figures(tallies[-1:]))
    show("all", figures(tallies))


def ship() -> None:
    from benchmarks.news_outlines.training import marked_folds, with_usefulness

    weights = shipped_weights()
    SHIPPED.write_bytes(with_usefulness(weights, marked_folds(weights)).to_bytes())


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("part", nargs="?", choices=["test", "train", "ship"], default="test")
    parser.add_argument("--pooled", action="store_true", help="ask all the events' articles")
    given = parser.parse_args()
    if given.part == "ship":
        ship()
    else:
        measure(given.part, pooled=given.pooled)


if __name__ == "__main__":
    main()
