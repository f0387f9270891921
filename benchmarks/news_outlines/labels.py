"""The labelled outlines joined to their events' articles, and the score of a filled one."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from benchmarks.common import DATA, ROOT, WORK
from tellings.evaluation.events import (
    LabelledEvent,
    LabelledSentence,
    load_events,
    pile_of,
    write_articles,
)
from tellings.evaluation.figures import Figures, Printed, share

TOP = 3


@dataclass(frozen=True)
class LabelledOutline:
    event: LabelledEvent
    title: str
    source: Path
    file: Path
    useful: dict[str, set[LabelledSentence]]  # by heading; empty where nothing answers it


def load_outlines(split: str, *, pooled: bool = False) -> list[LabelledOutline]:
    """Writes each outline as Markdown, beside its own articles or those of all the split."""
    files = sorted((Path(__file__).parent / split).glob("*.json"))
    events = load_events(ROOT / "benchmarks/events" / split, DATA, [file.stem for file in files])
    outlines = []
    for file, event in zip(files, events, strict=True):
        labels = json.loads(file.read_bytes())
        folder = WORK / "news-outlines" / split
        articles = pile_of(events) if pooled else event.articles
        name = "pooled" if pooled else event.name
        source = write_articles(articles.values(), folder / f"{name}.jsonl")
        markdown = folder / f"{event.name}.md"
        markdown.write_text("\n## ".join([f"# {labels['title']}", *labels["headings"]]), "utf-8")
        useful = {
            text: set(map(LabelledSentence._make, own)) for text, own in labels["headings"].items()
        }
        outlines.append(LabelledOutline(event, labels["title"], source, markdown, useful))
    return outlines


def tally(outline: LabelledOutline, report: Printed) -> Counter[str]:
    """Counts over the headings. The title's own section is not labelled."""
    counts = Counter[str]()
    for section in report["sections"][1:]:
        useful = outline.useful[section["path"][-1]]
        quotes = sorted(section["passages"], key=lambda quote: -quote["score"])
        marks = [LabelledSentence(q["document"], q["start"], q["end"]) in useful for q in quotes]
        counts.update(
            shown=len(marks),
            shown_useful=sum(marks),
            top=len(marks[:TOP]),
            top_useful=sum(marks[:TOP]),
            places=min(len(useful), TOP),
            answerable=int(bool(useful)),
            answered=int(any(marks[:TOP])),
            unanswerable=int(not useful),
            empty=int(not useful and not marks),
        )
    return counts


def figures(tallies: Sequence[Counter[str]]) -> Figures:
    total = sum(tallies, Counter[str]())
    return {
        "useful": share(total["top_useful"], total["top"]),
        "empty": share(total["empty"], total["unanswerable"]),
        "answered": share(total["answered"], total["answerable"]),
        "places_filled": share(total["top_useful"], total["places"]),
        "all_useful": share(total["shown_useful"], total["shown"]),
    }
