"""Damages one stored file at a time: `python -m benchmarks.corruption [--damages N] [--seed N]`.

After each damage, every question must give the undamaged answer, or an error that says what is
damaged. Only a named library's own rows and a saved report may be refused: all else is derived, and
must be made again. `verify` must not pass what a question refused. The model is a tiny one, and a
folder stands in for the hub.
"""

import argparse
import json
import os
import random
import shutil
import sys
import time
import traceback
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from datetime import date
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from benchmarks.common import table
from tellings.core.errors import Missing, TellingsError
from tellings.core.filters import Filters
from tellings.core.results import Search
from tellings.library.changed_sources import anchor_quotes
from tellings.library.questions import Question
from tellings.library.saved_reports import SavedReport, SavedReportStore
from tellings.models import network, runtime
from tellings.retrieval.queries import terms_query
from tellings.retrieval.search import search
from tellings.store.copies import copy_folder
from tellings.store.protocol import Store
from tellings.store.sources import index, open_store
from tellings.store.writing import Choices
from tests.tiny_models import tiny_encoder

WORDS = "barge did not hit the bridge council storm vote engine tide mayor rope fog".split()  # noqa: SIM905
TEXTS = [" ".join(WORDS[start:]) for start in range(6)]
PAGE = 4096
ROWS, REPORT = "Named library: rows", "Saved report"
OUTCOMES = ("Right", "Refused, with the fix", "Silently wrong", "Traceback")
RIGHT, REFUSED, WRONG, TRACEBACK = range(4)

QUESTIONS: list[Callable[[Store], object]] = [
    lambda store: search(store, "barge bridge"),
    lambda store: search(store, "did not", phrase=True, limit=3),
    lambda store: search(store, "storm", limit=3, filters=Filters(since=date(2031, 1, 1))),
    lambda store: store.search([terms_query(store, word) for word in WORDS], 100),
    lambda store: list(store.scan()),
    lambda store: list(store.scan(Filters(where=(("outlet", "Echo"),)))),
    lambda store: (store.counts(), store.frequencies(store.analyse(TEXTS[0]))),
    lambda store: {field: store.values(field, 100) for field in store.fields()},
    lambda store: store.status(),
    lambda store: runtime.Models(store.cache).encode(TEXTS).tobytes(),
]


def write_documents(folder: Path, rng: random.Random) -> None:
    """Lone and numbered passages, metadata, repeated ids and a broken line."""

    def record(number: int) -> dict[str, str]:
        paragraphs = [" ".join(rng.choices(WORDS, k=12)) + "." for _ in range(1 + number % 3)]
        described = {"date": f"203{number % 3}-03-14", "outlet": rng.choice(["Echo", "Post"])}
        text = {"id": f"r{number % 45}", "story": "\n\n".join(paragraphs), "text": "Not this."}
        return text | described

    folder.mkdir()
    for part in range(3):
        lines = [json.dumps(record(16 * part + n)) for n in range(16)]
        (folder / f"{part}.jsonl").write_text("\n".join([*lines, "{broken"]))
    (folder / "note.txt").write_text("The barge did not hit the bridge.")
    time.sleep(2)  # Until then a file's times cannot vouch for it, and it is read at each question.


def damage(path: Path, rng: random.Random) -> str:
    """It is aimed at bytes in use, since most of a small SQLite file is zeros."""
    data = bytearray(path.read_bytes() or b"\0")
    at = next((n for n in rng.choices(range(len(data)), k=2_000) if data[n]), 0)
    size = min(rng.choice([4, 64, PAGE]), len(data) - at)
    kinds = {"flip": 12, "zero": 2, "garble": 2, "misplace": 1, "cut": 1, "empty": 1, "delete": 1}
    (kind,) = rng.choices(list(kinds), list(kinds.values()))
    match kind:
        case "flip":
            data[at] ^= 1 << rng.randrange(8)
        case "zero" | "garble":
            data[at : at + size] = bytes(size) if kind == "zero" else rng.randbytes(size)
        case "misplace":
            start, other = at // PAGE * PAGE, rng.randrange(len(data)) // PAGE * PAGE
            block = data[other : other + PAGE]
            data[start : start + len(block)] = block if other != start else block[::-1]
        case "cut" | "empty":
            del data[at if kind == "cut" else 0 :]
    path.unlink() if kind == "delete" else path.write_bytes(data)
    return f"{kind} at {at} of {path.name}"


def answers(source: Path) -> list[object]:
    """Each question's answer, or its refusal. The last is whether `verify` finds damage."""
    found: list[object] = []
    try:
        with closing(open_store(source)) as store:
            for question in (*QUESTIONS, lambda store: bool(store.verify().damage)):
                try:
                    with store.snapshot():
                        found.append(question(store))
                except TellingsError as error:
                    found.append(error)
    except TellingsError as error:
        return [error] * (len(QUESTIONS) + 1)
    return found


def judge(source: Path, expected: list[object], *, may_refuse: bool) -> int:
    *found, verified = answers(source)
    changed = [ours for ours, right in zip(found, expected, strict=False) if ours != right]
    if not changed:
        return RIGHT
    told = all(isinstance(ours, TellingsError) and "damaged" in str(ours) for ours in changed)
    return REFUSED if may_refuse and told and verified is not False else WRONG


def save_report(library: Path, reports: SavedReportStore) -> str:
    question = Question(kind="search", text="barge bridge")
    with closing(open_store(library)) as store:
        result = Search(query=question.text, passages=tuple(search(store, question.text, limit=3)))
        return reports.write("The barge", question, result, anchor_quotes(store, result)).id


def judge_report(reports: SavedReportStore, id: str, expected: SavedReport) -> int:
    """The list of reports must show it or name the damage, unless its file is gone."""
    listed = reports.contents()
    try:
        return RIGHT if reports.read(id) == expected and listed.reports else WRONG
    except Missing:
        return WRONG if any(reports.folder.iterdir()) else REFUSED
    except TellingsError as error:
        return REFUSED if "damaged" in str(error) and listed.problems else WRONG


def run(work: Path, damages: int, rng: random.Random) -> dict[str, Counter[int]]:
    folder, library, model = work / "documents", work / "library", runtime.ENCODER.folder
    write_documents(folder, rng)
    index(library, [folder], options=Choices(text_column="story"))
    open_store(folder, options=Choices(text_column="story")).close()
    expected, copy = answers(library), copy_folder(folder)
    assert answers(folder) == expected
    assert not any(isinstance(answer, TellingsError) for answer in expected)
    reports = SavedReportStore(str(library))
    report = save_report(library, reports)
    saved = reports.read(report)
    targets = [  # the name, the share of damages, the SOURCE, and the files
        (ROWS, 9, library, library, "tellings.sqlite"),
        ("Named library: index", 2, library, library, "index-*/*"),
        ("Named library: model outputs, lock", 2, library, library, "[cl]*"),
        ("Folder's copy: rows", 3, folder, copy, "tellings.sqlite"),
        ("Folder's copy: the rest", 2, folder, copy, "**/[!t]*"),
        ("Converted model", 2, library, model, "*"),
        (REPORT, 3, library, reports.folder, "*"),
    ]
    places = {target[3] for target in targets}
    sound = {at: shutil.copytree(at, work / "sound" / at.name) for at in places}
    tallies = {target[0]: Counter[int]() for target in targets}
    for name, _, source, place, pattern in rng.choices(targets, [t[1] for t in targets], k=damages):
        # Tantivy's names are random, so the order is by ending.
        files = sorted(filter(Path.is_file, place.glob(pattern)), key=lambda p: p.name[::-1])
        if place == model:
            network._loaded.clear()
            (library / "cache.sqlite").unlink()  # so that the model is run
        done = damage(rng.choice(files), rng)
        try:
            if name == REPORT:
                outcome = judge_report(reports, report, saved)
            else:
                outcome = judge(source, expected, may_refuse=name == ROWS)
        except KeyboardInterrupt:
            raise
        except BaseException:  # A panic in Rust is no Exception.
            traceback.print_exc()
            outcome = TRACEBACK
        tallies[name][outcome] += 1
        if outcome > REFUSED:
            print(f"{OUTCOMES[outcome]}: {name}, {done}", file=sys.stderr)
        for used in {place, library} if place == model else {place}:
            shutil.rmtree(used)
            shutil.copytree(sound[used], used)
    return tallies


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--damages", type=int, default=1_000)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with TemporaryDirectory() as name:
        work = Path(name).resolve()
        for kind in ("cache", "models", "data"):
            os.environ[f"TELLINGS_{kind.upper()}"] = str(work / kind)
        runtime.ENCODER = tiny_encoder(work / "hub", WORDS)
        with patch("tellings.models.install._checkpoint", return_value=work / "hub" / "encoder"):
            tallies = run(work, options.damages, random.Random(options.seed))
    tallies["All"] = total = sum(tallies.values(), Counter[int]())
    rows = ([name, t.total(), *(t[n] for n in range(4))] for name, t in tallies.items())
    print(table(["Damaged", "Times", *OUTCOMES], rows))
    sys.exit(bool(total[WRONG] or total[TRACEBACK]))


if __name__ == "__main__":
    main()
