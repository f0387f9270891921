"""What the shipped `useful` network learns from: the training outlines, asked in many ways.

Asked only as labelled, they would teach it that a title always names the subject, that most of a
library is on it, and that a library has hundreds of passages.
"""

import json
import random
from collections.abc import Iterator, Mapping, Sequence, Set
from pathlib import Path

from benchmarks.common import WORK
from benchmarks.news_outlines.labels import LabelledOutline
from benchmarks.outline_examples import CORPUS, OUTLINES, QRELS, UMBRELLAS, flat_outline, library
from benchmarks.outline_reports import with_decoy
from tellings.evaluation.trec.qrels import read_qrels
from tellings.readers.outlines.outline_files import read_outlines
from tellings.store.sources import open_store
from tellings.training.outline.examples import Lesson, judged_lessons

PAGES = 16


def event_lessons(
    outline: LabelledOutline, pooled: Path, others: Sequence[LabelledOutline]
) -> Iterator[Lesson]:
    """`pooled` holds every event's articles. Only `others` may lend their labels."""
    draw, event = random.Random(outline.event.name), outline.event
    useful = {heading: set(map(event.text, places)) for heading, places in outline.useful.items()}
    yield _lesson(outline.source, outline.title, useful)
    yield _lesson(pooled, outline.title, useful)
    yield _lesson(outline.source, outline.title, {}, _on_topic(outline))
    yield _lesson(outline.source, draw.choice(UMBRELLAS), _some(useful, 4, draw))

    for number, title in enumerate([outline.title, draw.choice(UMBRELLAS)]):
        headings = _some(useful, draw.randint(1, 4), draw)
        texts = _few([*headings.values(), _on_topic(outline)], draw)
        yield _lesson(_scraps(f"{event.name}-{number}", texts, draw), title, headings)

    subjects = {other.title: _on_topic(other) for other in (outline, *draw.sample(others, 2))}
    if draw.random() < 0.4:
        yield _lesson(pooled, draw.choice(UMBRELLAS), subjects)
    texts = _few(list(subjects.values())[:2], draw)
    yield _lesson(_scraps(f"{event.name}-digest", texts, draw), draw.choice(UMBRELLAS), subjects)


def page_lessons() -> list[Lesson]:
    """Wikipedia pages among 200,000 other paragraphs, each with a decoy heading."""
    roots = read_outlines(OUTLINES)
    short = [root for root in roots if len(list(root.walk())) <= 12]
    pages = [with_decoy(root, roots) for root in random.Random(0).sample(short, PAGES)]
    return judged_lessons(library("outline-car", CORPUS), pages, read_qrels(QRELS))


def _lesson(
    source: Path, title: str, useful: Mapping[str, Set[str]], under_title: Set[str] = frozenset()
) -> Lesson:
    root = flat_outline(title, list(useful))
    texts = {root.id: under_title} | {h.id: useful[h.path[-1]] for h in root.children}
    return Lesson(open_store(source), root, lambda p: {h for h in texts if p.text in texts[h]})


def _on_topic(outline: LabelledOutline) -> set[str]:
    """What is useful under the event's own name: its articles' paragraphs, less the stubs."""
    event = outline.event
    articles = (event.articles[id] for id in event.documents if id not in event.off_topic)
    paragraphs = (text.strip() for article in articles for text in article.text.split("\n\n"))
    return {text for text in paragraphs if len(text.split()) >= 15}


def _some(useful: Mapping[str, Set[str]], count: int, draw: random.Random) -> dict[str, Set[str]]:
    return {heading: useful[heading] for heading in draw.sample(list(useful), count)}


def _few(kinds: Sequence[Set[str]], draw: random.Random) -> list[str]:
    """One to four texts of each kind."""
    drawn = (draw.sample(sorted(kind), min(len(kind), draw.randint(1, 4))) for kind in kinds)
    return list(dict.fromkeys(text for texts in drawn for text in texts))


def _scraps(name: str, texts: list[str], draw: random.Random) -> Path:
    """A tiny library: a document for each text, or one for all."""
    documents = texts if draw.random() < 0.5 else ["\n\n".join(draw.sample(texts, len(texts)))]
    path = WORK / f"news-outlines/scraps-{name}.jsonl"
    rows = (json.dumps({"id": f"a{i}", "text": text}) + "\n" for i, text in enumerate(documents))
    path.write_text("".join(rows))
    return path
