"""The labelled fictional coverage in training-data/coverage.txt, laid out as folders."""

import json
import re
from pathlib import Path

from benchmarks.common import ROOT, WORK

_LABELLED = re.compile(r"\{(.)\} (.+?)(?= \{.\} |$)")


def coverage_folders() -> list[Path]:
    """A folder for each event, with articles/ and a gold.json that also lists the `theses`."""
    events = re.split(r"(?m)^# ", (ROOT / "training-data/coverage.txt").read_text("utf-8"))[1:]
    return [_write(WORK / f"coverage/{n:02}", event) for n, event in enumerate(events, 1)]


def _write(folder: Path, event: str) -> Path:
    head, *reports = re.split(r"(?m)^## ", event)
    topic, *claims = head.strip().splitlines()
    accounts = [{"claim": claim.removeprefix("= "), "sentences": []} for claim in claims]
    theses = []
    (folder / "articles").mkdir(parents=True, exist_ok=True)
    for number, report in enumerate(reports, 1):
        byline, *lines = report.strip().splitlines()
        paragraphs = [_LABELLED.findall(line) for line in lines]
        for label, sentence in (entry for paragraph in paragraphs for entry in paragraph):
            if label != "-":
                accounts["abc".index(label.lower())]["sentences"].append(sentence)
            if label.isupper():
                theses.append(sentence)
        body = "\n\n".join(" ".join(text for _, text in paragraph) for paragraph in paragraphs)
        text, file = f"Report {number}\n{byline}\n\n{body}\n", folder / f"articles/{number}.txt"
        if not file.exists() or file.read_text("utf-8") != text:
            file.write_text(text, "utf-8")
    gold = {"topic": topic, "accounts": accounts, "theses": theses}
    empty = {key: [] for key in ("conflicts", "not_conflicts", "copies", "off_topic")}
    (folder / "gold.json").write_text(json.dumps(gold | empty), "utf-8")
    return folder
