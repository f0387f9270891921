"""TREC runs: `topic Q0 passage rank score run-id` on each line."""

import math
import re
from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import count
from operator import itemgetter
from pathlib import Path
from urllib.parse import quote, unquote

from tellings.core.errors import InputError, UsageError
from tellings.evaluation.trec.lines import numbered_lines, some_of
from tellings.store.protocol import Hit

RUN_ID = re.compile(r"[A-Za-z0-9_-][A-Za-z0-9_.-]*")
# trec_eval 9 and pytrec_eval hold scores in single precision, and we tie them as they do.
# trec_eval 10 holds them in double. Written runs fall in both, so all rank those alike.
MAX_SCORE = 1e38


@dataclass(frozen=True, slots=True)
class TrecRun:
    """Each topic's passages, in the order in which trec_eval ranks them."""

    name: str
    rankings: dict[str, list[Hit]]


def read_run(path: Path) -> TrecRun:
    """As in trec_eval, the rank column and anything after the run id are ignored."""
    name = path.name
    topics: dict[str, dict[str, tuple[float, int]]] = {}
    repeats = []
    for number, line in numbered_lines(path):
        fields = line.split()
        score = _score(fields[4]) if len(fields) >= 6 else None
        if score is None:
            if line.startswith("#"):
                continue
            fault = "has a score that is not a usable number"
            fault = fault if len(fields) >= 6 else f"has {len(fields)} of the 6 columns"
            raise InputError(
                f"{path}, line {number}, {fault}. Each line of a run must read: "
                "TOPIC Q0 PASSAGE RANK SCORE RUN-ID."
            )
        topic, _, passage, _, _, name = fields[:6]
        _, first = topics.setdefault(topic, {}).setdefault(passage, (score, number))
        if first != number:
            repeats.append(f"{passage} for {topic} on lines {first} and {number}")
    if repeats:
        raise InputError(
            f"{path} ranks a passage twice for one topic: {some_of(repeats)}. "
            "Keep one line of each."
        )
    if not topics:
        raise InputError(f"{path} holds no rankings. Check that the run was written in full.")
    hits = {t: [Hit(p, score) for p, (score, _) in found.items()] for t, found in topics.items()}
    return TrecRun(name, {topic: as_trec_eval_ranks(found) for topic, found in hits.items()})


def as_trec_eval_ranks(hits: Sequence[Hit]) -> list[Hit]:
    """By falling single-precision score, and then by falling id."""
    scores = array("f", [hit.score for hit in hits])
    return [hit for _, hit in sorted(zip(scores, hits, strict=True), key=_place, reverse=True)]


def format_run(rankings: Iterable[tuple[str, Sequence[tuple[str, float]]]], run_id: str) -> str:
    """A run with strictly falling scores. Passages with equal scores keep their order."""
    check_run_id(run_id)
    lines = []
    for topic, ranking in rankings:
        ranked, token = sorted(ranking, key=itemgetter(1), reverse=True), run_token(topic)
        passages = [passage for passage, _ in ranked]
        if not _is_token("".join(passages)):
            passages = list(map(run_token, passages))
        rows = zip(passages, count(1), strictly_falling(map(itemgetter(1), ranked)))
        lines += [
            f"{token} Q0 {passage} {rank} {score} {run_id}\n" for passage, rank, score in rows
        ]
    return "".join(lines)


def strictly_falling(scores: Iterable[float]) -> list[float]:
    """Each score, lowered where it must be to fall below the one before in single precision."""
    falling, ceiling = list(map(float, scores)), math.inf
    for i, single in enumerate(array("f", falling)):
        if single >= ceiling:
            falling[i] = float(f"{ceiling - max(abs(ceiling) * 2e-7, 1e-12):.9g}")
            single = array("f", [falling[i]])[0]
        ceiling = single
    return falling


def run_token(identifier: str) -> str:
    """An id as one column: white space and control characters are percent-encoded."""
    if _is_token(identifier):
        return identifier
    return re.sub(r"[\s\x00-\x1f\x7f-\x9f]", lambda found: quote(found[0]), identifier)


def _is_token(text: str) -> bool:
    return text.isprintable() and " " not in text


def identifier_of(token: str) -> str:
    """The id that `run_token` would have made this token from."""

    def undo(found: re.Match[str]) -> str:
        return unquote(found[0]) if run_token(unquote(found[0])) == found[0] else found[0]

    return re.sub(
        r"%[CD][0-9A-F]%[0-9A-F]{2}|%E[0-9A-F](?:%[0-9A-F]{2}){2}|%[0-9A-F]{2}", undo, token
    )


def check_run_id(run_id: str) -> None:
    if not RUN_ID.fullmatch(run_id):
        raise UsageError(
            f"{run_id!r} cannot be a run id. Use letters, digits, '-', '_' and '.', "
            "and do not begin with a dot."
        )


def _place(scored: tuple[float, Hit]) -> tuple[float, str]:
    return scored[0], scored[1].passage


def _score(text: str) -> float | None:
    try:
        score = float(text)
    except ValueError:
        return None
    return score if math.isfinite(score) and abs(score) < MAX_SCORE else None
