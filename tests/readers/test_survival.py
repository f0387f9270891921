"""A parser that hangs or dies, and input past the limits."""

import gzip
import io
import os
import signal
import subprocess
import sys
import threading
import zipfile

import pytest
from made_pdfs import pdf, set_lines
from read_back import Reading, write

from tellings.core import limits
from tellings.core.errors import InputError, UsageError
from tellings.readers.discovery import SourceFile
from tellings.readers.outlines.outline_files import parse_outline
from tellings.readers.reader import Reader, ReadOptions, UnreadableError

GOOD = pdf([set_lines(["The pump failed."])])


@pytest.fixture
def own(tmp_path):
    """A reader whose parser process is running, and that process's id."""
    with Reader() as reader:
        read = Reading(reader, tmp_path)
        read.one("good.pdf", GOOD)
        yield read, reader._worker._process.pid


def test_a_parser_that_hangs_costs_only_its_file(own, monkeypatch):
    read, parser = own
    os.kill(parser, signal.SIGSTOP)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "PARSER_SECONDS", 0.2)
        with pytest.raises(UnreadableError, match=r"slow\.pdf: Its parser made no progress"):
            read.all("slow.pdf", GOOD)
    assert read.one("good.pdf").text == "The pump failed."
    with pytest.raises(ProcessLookupError):
        os.kill(parser, 0)


def test_a_parser_that_crashes_costs_only_its_file(own):
    read, parser = own
    os.kill(parser, signal.SIGSTOP)
    threading.Timer(0.3, os.kill, (parser, signal.SIGKILL)).start()
    with pytest.raises(UnreadableError, match=r"bad\.pdf: Its parser crashed"):
        read.all("bad.pdf", GOOD)
    assert read.one("good.pdf").text == "The pump failed."


def test_a_file_left_half_read_does_not_leak_into_the_next(own, tmp_path):
    read, _ = own
    box = write(tmp_path / "a.mbox", "From a Fri Mar 14 09:00:00 2031\nTo: b\n\nOne.\n\n" * 50)
    messages = read.reader.read(SourceFile(box, box.name))
    next(messages)
    assert read.one("good.pdf").text == "The pump failed."
    messages.close()
    assert read.one("good.pdf").text == "The pump failed."


@pytest.mark.parametrize("how", ["script", "prompt"])
def test_an_unguarded_script_runs_once_and_imports_nothing_from_the_documents(tmp_path, how):
    write(tmp_path / "docs/a.pdf", GOOD)
    write(tmp_path / "docs/pypdfium2.py", "raise SystemExit")
    code = (
        "import sys\nfrom tellings.readers.discovery import discover\n"
        "from tellings.readers.reader import Reader\nprint('started')\n"
        "print(*(d.text for d in Reader().read(next(discover(['a.pdf'])))))\n"
        "assert not {'pypdfium2', 'lxml', 'trafilatura', 'numpy'} & set(sys.modules)"
    )
    arguments = [write(tmp_path / "script.py", code)] if how == "script" else ["-c", code]
    done = subprocess.run(
        [sys.executable, *arguments], cwd=tmp_path / "docs", capture_output=True, text=True
    )
    assert (done.stdout, done.stderr) == ("started\nThe pump failed.\n", "")


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html", "a.json", "a.pdf", "a.docx", "a.eml"])
def test_a_huge_file_is_refused_unread(read, tmp_path, name):
    os.truncate(write(tmp_path / name, "Some words.\n" * 10_000), 10**10)
    with pytest.raises(UnreadableError, match="larger than the limit"):
        read.all(name)


@pytest.mark.parametrize("name", ["a.txt.gz", "a.jsonl.gz", "a.csv.gz"])
def test_a_file_that_expands_too_much_is_refused(read, name):
    with pytest.raises(UnreadableError, match="the limit"):
        read.all(name, gzip.compress(b"a" * 1_000_000) * 300)


def test_a_docx_that_expands_too_much_is_refused(read):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", b" " * 25_000_000)
    with pytest.raises(UnreadableError, match="expands to more than"):
        read.all("a.docx", out.getvalue())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", "[" * 100_000),
        ("a.md", "> " * 200 + "Deep."),
        ("a.cbor", b"\x83\x00\x41p" + b"\x81" * 100_000),
    ],
    ids=["json", "markdown", "car"],
)
def test_deep_nesting_is_refused(read, name, content):
    with pytest.raises(UnreadableError, match="nested deeper than the limit"):
        read.all(name, content)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '{"text": "' + "a" * 3000),
        ("a.csv", 'id,text\n1,"' + "a\n" * 3000),
        ("a.cbor", b"\x83\x00\x41p\x7a\x7f\xff\xff\xff" + b"a" * 3000),
    ],
    ids=["jsonl", "csv", "car"],
)
def test_a_huge_record_is_refused(read, monkeypatch, name, content):
    monkeypatch.setattr(limits, "RECORD_BYTES", 1000)
    with pytest.raises(UnreadableError, match="than the limit"):
        read.all(name, content)


@pytest.mark.parametrize(
    ("line", "most"),
    [
        (lambda n: f"Heading {n}", limits.OUTLINE_HEADINGS),
        (lambda n: "  " * n + "A", limits.OUTLINE_DEPTH),
    ],
    ids=["headings", "depth"],
)
def test_an_outline_is_read_up_to_its_limit(line, most):
    assert len(list(parse_outline("\n".join(map(line, range(most)))).walk())) == most
    with pytest.raises(InputError, match="than the limit"):
        parse_outline("\n".join(map(line, range(most + 1))))


def test_queries_counts_and_languages_are_checked():
    limits.check_query("a" * limits.QUERY_CHARACTERS)
    limits.check_count("limit", limits.COUNT)
    for query in (" ", "a" * (limits.QUERY_CHARACTERS + 1)):
        with pytest.raises(UsageError, match="The query"):
            limits.check_query(query)
    for count in (0, limits.COUNT + 1, 1.5, True):
        with pytest.raises(UsageError, match="whole number"):
            limits.check_count("limit", count)
    with pytest.raises(UsageError, match="Choose one of en, nl"):
        ReadOptions(language="xx")
