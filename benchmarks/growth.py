"""Reading under a 2 GB memory cap: python -m benchmarks.growth

Below the limits, the time for an input and for ten times as much. Past them, the time to refuse.
Times are CPU seconds, with the parser's process and without start-up. Linux only.
"""

import argparse
import gzip
import io
import json
import os
import resource
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import cbor2

from benchmarks.common import ROOT, WORK, table
from tellings.core.errors import InputError
from tellings.readers.discovery import SourceFile
from tellings.readers.outlines.outline_files import read_outlines
from tellings.readers.reader import Reader
from tellings.text.sentences import split_sentences
from tests.made_pdfs import pdf, set_lines

CAP = 2_000_000_000


def each(n, form):
    said = "Dr. Abara said pump {0} had failed at 6:15 a.m. on Monday. Nobody came for {0} days."
    return "".join(form.format(said.format(i), i) for i in range(n))


def docx(xml):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", f'<w:document xmlns:w="w">{xml}</w:document>')
    return out.getvalue()


def columns(n):
    lines = each(40 * n, "{0}\n").splitlines()
    pages = (lines[at : at + 40] for at in range(0, len(lines), 40))
    return pdf([set_lines(p[:20], 20, size=7) + set_lines(p[20:], 310, size=7) for p in pages])


def car(n):
    lines = enumerate(each(n, "{0}\n").splitlines())
    return b"".join(cbor2.dumps([0, b"%d" % i, [[0, text]]]) for i, text in lines)


MESSAGE = "From a Fri Mar 14 09:00:00 2031\nSubject: Pump\n\n{0}\n\n"
# A file's name, its smaller size in units, and how to make it.
GROWING = {
    "paragraphs.txt": (4_000, lambda n: each(n, "{0}\n\n")),
    "wrapped.txt": (4_000, lambda n: each(n, "{0} And\nthen\n")),
    "transcript.txt": (3_000, lambda n: each(n, "Ms SMITH (Labour): {0}\n")),
    "no-full-stop.txt": (500_000, lambda n: "word " * n),
    "dots.txt": (2_000_000, lambda n: "." * n),
    "brackets.txt": (500_000, lambda n: "It fell." + "[12]" * n),
    "records.jsonl": (10_000, lambda n: each(n, '{{"id": {1}, "text": "{0}"}}\n')),
    "records.json": (10_000, lambda n: "[" + each(n, '{{"text": "{0}"}},')[:-1] + "]"),
    "records.csv": (6_000, lambda n: "id,text\n" + each(n, '{1},"{0}"\n')),
    "paragraphs.cbor": (6_000, car),
    "notes.md": (1_500, lambda n: each(n, "*{0}*\n\n")),
    "page.html": (500, lambda n: f"<html><body><article>{each(n, '<p>{0}</p>')}</article>"),
    "report.docx": (2_000, lambda n: docx(each(n, "<w:p><w:r><w:t>{0}</w:t></w:r></w:p>"))),
    "columns.pdf": (8, columns),
    "mail.mbox": (300, lambda n: each(n, MESSAGE)),
    "outline.md": (199, lambda n: "# Pumps\n" + each(n, "## {0}\n")),
}
REFUSED = {
    "10-gigabytes.txt": lambda: "Some words.\n" * 10_000,
    "10-gigabytes.pdf": lambda: "%PDF-1.4",
    "10-gigabytes.jsonl": lambda: '{"text": "' + "a" * 100_000,
    "expands-to-10-GB.jsonl.gz": lambda: (
        gzip.compress(b'{"text": "' + b"a" * 999_990 + b'"}\n') * 10_000
    ),
    "expands-to-10-GB.txt.gz": lambda: gzip.compress(b"a" * 1_000_000) * 10_000,
    "expands-1000-times.docx": lambda: docx(" " * 100_000_000),
    "2-million-paragraphs.txt": lambda: "a\n\n" * 2_000_000,
    "30000-pages.pdf": lambda: pdf([[]] * 30_000),
    "nested.json": lambda: "[" * 1_000_000,
    "nested.html": lambda: "<div>" * 1_000_000,
    "nested.cbor": lambda: b"\x83\x00\x41p" + b"\x81" * 1_000_000,
    "outline-of-100000.md": lambda: "## A\n" * 100_000,
}


def seconds(reader):
    """CPU time so far, of this process and of the parser's."""
    parser = reader._worker._process
    tasks = Path(f"/proc/{parser.pid}/task").glob("*/schedstat") if parser else ()
    return time.process_time() + sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def timed(reader, path):
    """The seconds to read a file and split its sentences, and the refusal if there is one."""
    started, refusal = seconds(reader), None
    try:
        if path.name.startswith("outline"):
            read_outlines(path)
        else:
            for document in reader.read(SourceFile(path, path.name)):
                for span in document.spans:
                    split_sentences(document.text[span.start : span.end])
    except InputError as error:
        refusal = error.reason
    return seconds(reader) - started, refusal


def measure(paths):
    """The best of three rounds for each file. The first also pays for imports."""
    resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP))
    with Reader() as reader:
        rounds = [[timed(reader, Path(path)) for path in paths] for _ in range(3)]
    print(json.dumps([min(results) for results in zip(*rounds, strict=True)]))


def capped(contents):
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        if path.name.startswith("10-gigabytes"):
            os.truncate(path, 10**10)  # sparse
    command = [sys.executable, "-m", "benchmarks.growth", "--measure", *contents]
    results = json.loads(
        subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    )
    for path in contents:
        path.unlink()
    return results


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=[*GROWING, *REFUSED], metavar="NAME")
    parser.add_argument("--measure", nargs="+", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.measure:
        measure(options.measure)
        return
    folder, grown, refused = WORK / "growth", [], []
    for name in options.only or [*GROWING, *REFUSED]:
        if name in GROWING:
            n, make = GROWING[name]
            contents = {folder / str(size) / name: make(size) for size in (n, 10 * n)}
            (small, _), (large, refusal) = capped(contents)
            size = len(contents[folder / str(10 * n) / name]) / 1e6
            ratio = refusal or f"{large / small:.1f}"
            grown.append((name, f"{size:.1f}", f"{small:.3f}", f"{large:.3f}", ratio))
        else:
            [(spent, refusal)] = capped({folder / name: REFUSED[name]()})
            refused.append((name, f"{spent:.2f}", (refusal or "NOT REFUSED").split(". ")[0]))
    print(table(("Input", "Larger file, MB", "Seconds", "Ten times as much", "Ratio"), grown))
    print("\n" + table(("Input", "Seconds", "Refusal"), refused))


if __name__ == "__main__":
    main()
