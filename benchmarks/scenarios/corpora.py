"""The training text of the scenario models. Nothing here reads a test set."""

import json
import random
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from benchmarks.common import DATA, ROOT, WORK
from tellings.core.documents import Document
from tellings.evaluation.mixtures.corpus import LENGTHS, opening, split, without_repeats
from tellings.evaluation.mixtures.files import json_lines
from tellings.evaluation.mixtures.mixture import Sentences
from tellings.readers.discovery import discover
from tellings.readers.reader import Reader
from tellings.text.sentences import split_sentences

WRITTEN = ROOT / "training-data"
FOLDER = WORK / "scenarios"
# As much as two cores encode in about five minutes.
ARTICLES = 4500


def records(path: Path) -> list[dict]:
    return [line.fields for line in json_lines(path)]


def news_articles() -> Iterator[Document]:
    with Reader() as reader:
        yield from reader.read(next(discover([DATA / "news/articles.jsonl.gz"])))


@cache
def _all_days() -> list[tuple[str, list[Sentences]]]:
    """Articles' openings by "topic|day", in a random order of days."""
    saved = FOLDER / "news.json"
    if not saved.exists():
        rng, days = random.Random(0), defaultdict(list)
        for article in news_articles():
            days[article.metadata["group"]].append(opening(article)[: rng.randint(*LENGTHS)])
        FOLDER.mkdir(parents=True, exist_ok=True)
        saved.write_text(json.dumps(rng.sample(sorted(days.items()), len(days))))
    return [(day, list(map(tuple, found))) for day, found in json.loads(saved.read_text())]


@cache
def news_days() -> dict[str, list[Sentences]]:
    """The days whose articles are encoded and mixed."""
    days = _all_days()
    whole = set(without_repeats([article for _, found in days for article in found]))
    chosen, total = {}, 0
    for day, found in days:
        kept = [a for a in dict.fromkeys(found) if a in whole and len(a) >= LENGTHS[0]][:5]
        if kept and total < ARTICLES:
            chosen[day], total = kept, total + len(kept)
    return chosen


def held_out(items: list) -> dict[str, list]:
    """The test sets lie elsewhere, so a tenth is enough to hold out."""
    parts = split(items, seed=0)
    return {"train": parts["train"] + parts["dev"], "dev": parts["test"]}


def days(part: str) -> list[tuple[str, list[Sentences]]]:
    return held_out(list(news_days().items()))[part]


def news(part: str) -> list[Sentences]:
    return [article for _, articles in days(part) for article in articles]


def unmixed_news() -> list[Sentences]:
    """The other days' articles, from which only word counts are taken."""
    rest = (found for day, found in _all_days() if day not in news_days())
    return [article for found in rest for article in found if len(article) >= LENGTHS[0]]


def stories(part: str) -> list[Sentences]:
    found = [tuple(story["sentences"]) for story in records(DATA / "stories/stories.jsonl.gz")]
    return held_out(without_repeats(found))[part]


def arguments(part: str) -> list[tuple[Sentences, Sentences]]:
    """The first four sentences of a point and of its counter, held out by debate."""

    def first_four(text: str) -> Sentences:
        text = re.sub(r"\[\d+\]", "", re.split(r"\n\s*\[1\]", text)[0])
        found = (" ".join(text[a:b].split()) for a, b in split_sentences(text))
        return tuple(s for s in found if 4 <= len(s.split()) <= 60 and "http" not in s)[:4]

    debates = defaultdict(list)
    for record in records(DATA / "rivals/arguments.jsonl.gz"):
        _title, _, point = record["point"].partition("\n\n")
        pair = first_four(point), first_four(record["counter"])
        if len(set(pair[0] + pair[1])) == 8:
            debates[record["debate"]].append(pair)
    return [pair for pairs in held_out(list(debates.values()))[part] for pair in pairs]


def written(part: str) -> list[tuple[Sentences, Sentences, Sentences]]:
    """Model-written rival accounts, each led by its claim, and sentences that take no side."""
    topics = [topic for file in sorted(WRITTEN.glob("rivals-*.jsonl")) for topic in records(file)]
    sides = [[(a["claim"], *a["sentences"]) for a in topic["accounts"]] for topic in topics]
    found = [(*pair, tuple(t.get("background", ()))) for pair, t in zip(sides, topics, strict=True)]
    return held_out(found)[part]


def branches(part: str) -> list[tuple[Sentences, Sentences]]:
    """Model-written stories, each with its counterfactual."""
    found = [story for file in sorted(WRITTEN.glob("branches*.jsonl")) for story in records(file)]
    return held_out([tuple(map(tuple, story["branches"])) for story in found])[part]
