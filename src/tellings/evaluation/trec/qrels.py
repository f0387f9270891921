"""Relevance judgments: `topic 0 passage grade` on each line."""

import re
from pathlib import Path

from tellings.core.errors import InputError
from tellings.core.progress import SILENT, Progress
from tellings.evaluation.trec.lines import numbered_lines, some_of

# Each topic's grades, by passage. A negative grade marks a passage that was pooled but not judged.
Qrels = dict[str, dict[str, int]]

MAX_GRADE = 127


def read_qrels(path: Path, progress: Progress = SILENT) -> Qrels:
    """Identical rows are merged with a notice, and rows that disagree are refused."""
    qrels: Qrels = {}
    first_line: dict[tuple[str, str], int] = {}
    merged, conflicts = [], []
    for number, line in numbered_lines(path):
        fields = line.split()
        grade = _grade(fields[3]) if len(fields) == 4 else None
        if grade is None:
            if line.startswith("#"):
                continue
            fault = f"has a grade that is not a whole number from -{MAX_GRADE} to {MAX_GRADE}"
            fault = fault if len(fields) == 4 else f"has {len(fields)} columns, not 4"
            raise InputError(
                f"{path}, line {number}, {fault}. Each line of qrels must read: "
                "TOPIC 0 PASSAGE GRADE."
            )
        topic, _, passage, _ = fields
        first = first_line.setdefault((topic, passage), number)
        if qrels.setdefault(topic, {}).setdefault(passage, grade) != grade:
            conflicts.append(f"{passage} for {topic} on lines {first} and {number}")
        elif first != number:
            merged.append(f"line {number} repeats line {first}")
    if conflicts:
        raise InputError(
            f"{path} gives one passage two grades: {some_of(conflicts)}. Keep one line of each."
        )
    if not qrels:
        raise InputError(f"{path} holds no judgments. Check that it is the qrels file.")
    if merged:
        progress.notice(f"{path} has identical rows, which count once: {some_of(merged, 3)}.")
    return qrels


def _grade(text: str) -> int | None:
    whole = re.fullmatch(r"([+-]?[0-9]{1,3})(\.0*)?", text)
    return int(whole[1]) if whole and abs(int(whole[1])) <= MAX_GRADE else None
