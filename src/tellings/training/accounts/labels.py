"""Labelled events, real and fictional, in one form. A sentence is known by its letters."""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

BACKGROUND, MIXED = -1, -2
_MARKED = re.compile(r"\{(.)(?: (\d+)\.(\d+))?\} (.+?)(?= \{.[ \d.]*\} |$)")

Sentences = frozenset[str]


class DraftLine(NamedTuple):
    text: str
    supports: Sentences
    contradicts: Sentences


@dataclass(frozen=True, slots=True, repr=False)
class EventLabels:
    name: str
    source: Path
    question: str
    off_topic: frozenset[str]  # document ids, less any folder
    claims: Sequence[str]
    accounts: Sequence[Sentences]
    core: Sentences
    points: Sequence[Sequence[Sentences]]
    mixed: Sentences = frozenset()
    draft: Sequence[DraftLine] = field(default=())
    fiction: bool = False
    stances: Sequence[str | None] = ()  # whether each account alleges a fault, or defends

    def __hash__(self) -> int:
        return hash(self.name)

    def sides(self, texts: Sequence[str]) -> np.ndarray:
        """Each sentence's account, or BACKGROUND or MIXED."""
        known = dict.fromkeys(self.mixed, MIXED)
        known |= {key: n for n, account in enumerate(self.accounts) for key in account}
        return np.array([known.get(letters(text), BACKGROUND) for text in texts], int)

    def defends(self, sides: np.ndarray) -> np.ndarray:
        """For each side: 1 if its account defends, -1 if it alleges, or else NaN."""
        signs = {n: {"defends": 1, "alleges": -1}[s] for n, s in enumerate(self.stances) if s}
        return np.array([signs.get(side, np.nan) for side in sides], np.float32)

    def clash(self, one: str, other: str) -> bool:
        """Whether two sentences take two sides of a point, or state two accounts."""
        a, b = letters(one), letters(other)
        for sides in (*self.points, [account & self.core for account in self.accounts]):
            ours, theirs = ({n for n, side in enumerate(sides) if key in side} for key in (a, b))
            if ours and theirs and not ours & theirs:
                return True
        return False


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def among(texts: Iterable[str], sentences: Sentences) -> np.ndarray:
    return np.array([letters(text) in sentences for text in texts], bool)


def real_event(
    name: str, articles: Path, gold: Mapping[str, Any], stances: Sequence[str | None] = ()
) -> EventLabels:
    records = map(json.loads, articles.read_text("utf-8").splitlines())
    texts = {record["id"]: record["text"] for record in records}
    draft = gold.get("draft", ())

    def at(spans: Iterable[Sequence[Any]]) -> Sentences:
        return _known(texts[document][start:end] for document, start, end in spans)

    return EventLabels(
        name,
        articles,
        gold["question"],
        frozenset(gold["off_topic"]),
        [account["claim"] for account in gold["accounts"]],
        [at(account["core"] + account["evidence"]) for account in gold["accounts"]],
        at(span for account in gold["accounts"] for span in account["core"]),
        [[at(side) for side in point["sides"]] for point in gold["points"]],
        at(gold["mixed"]),
        [DraftLine(d["text"], at(d["supports"]), at(d["contradicts"])) for d in draft],
        stances=stances,
    )


def fictional_folder(folder: Path) -> EventLabels:
    gold = json.loads((folder / "gold.json").read_text("utf-8"))
    return EventLabels(
        folder.name,
        folder / "articles",
        gold["topic"],
        frozenset(gold["off_topic"]),
        [account["claim"] for account in gold["accounts"]],
        [_known(account["sentences"]) for account in gold["accounts"]],
        _known(gold["theses"]),
        [[_known([one]), _known([other])] for one, other in gold["conflicts"]],
        fiction=True,
    )


def fictional_coverage(file: Path, work: Path) -> list[EventLabels]:
    """The events of a file of training-data/coverage, with their articles put in `work`."""
    events = re.split(r"(?m)^# ", file.read_text("utf-8"))[1:]
    work.mkdir(parents=True, exist_ok=True)
    return [_written(text, work / f"{file.stem}{n:02}.jsonl") for n, text in enumerate(events, 1)]


def _written(event: str, source: Path) -> EventLabels:
    head, *reports = re.split(r"(?m)^##", event)
    question, *claims = head.strip().splitlines()
    by_label, points = defaultdict(list), defaultdict[str, Any](lambda: defaultdict(list))
    records, off_topic = [], set()
    for number, report in enumerate(reports):
        byline, *lines = report.strip().splitlines()
        paragraphs = [_MARKED.findall(line) for line in lines]
        for label, point, side, sentence in (entry for own in paragraphs for entry in own):
            by_label[label].append(sentence)
            if point:
                points[point][side].append(sentence)
        outlet, _, date = byline.lstrip("! ").rpartition(", ")
        text = "\n\n".join(" ".join(entry[-1] for entry in own) for own in paragraphs)
        records.append(
            json.dumps({"id": f"r{number}", "outlet": outlet, "date": date, "text": text})
        )
        if byline.startswith("!"):
            off_topic.add(f"r{number}")
    if not source.exists() or source.read_text("utf-8") != "\n".join(records):
        source.write_text("\n".join(records), "utf-8")
    return EventLabels(
        source.stem,
        source,
        question,
        frozenset(off_topic),
        [claim.removeprefix("= ") for claim in claims],
        [_known(by_label[label] + by_label[label.upper()]) for label in "abc"[: len(claims)]],
        _known(sentence for label in "ABC" for sentence in by_label[label]),
        [[_known(side) for side in sides.values()] for sides in points.values()],
        fiction=True,
    )


def _known(texts: Iterable[str]) -> Sentences:
    return frozenset(map(letters, texts))
