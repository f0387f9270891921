import io
import zipfile

import pytest
from made_pdfs import pdf, text_at
from read_back import Reading

from tellings.core import limits
from tellings.core.documents import Document
from tellings.readers.reader import Reader, SkippedError, UnreadableError


def zipped(files, compression=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", compression) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return out.getvalue()


def texts(items):
    return {item.id: item.text for item in items if isinstance(item, Document)}


def test_an_archive_is_read_like_a_folder(read, tmp_path):
    files = {
        "release/café note.txt": "The pump failed.",
        "release\\memo.pdf": pdf([[text_at(60, 150, "The gate held.")]]),
        "inner.zip": zipped({"a.csv": "text\nThe weir leaks."}),
        "../outside.txt": "The wall fell.",
        "__MACOSX/release/._memo.pdf": "clutter",
        "release/.DS_Store": "clutter",
    }
    items = read.all("a.zip", zipped(files))
    assert texts(items) == {
        "a.zip/release/café%20note.txt": "The pump failed.",
        "a.zip/release/memo.pdf": "The gate held.",
        "a.zip/inner.zip/a.csv:1": "The weir leaks.",
        "a.zip/outside.txt": "The wall fell.",
    }
    assert len(items) == 4
    assert [path.name for path in tmp_path.iterdir()] == ["a.zip"]
    assert not (tmp_path.parent / "outside.txt").exists()


def test_a_metadata_csv_describes_its_neighbours(tmp_path, monkeypatch):
    monkeypatch.setenv("TELLINGS_CACHE", str(tmp_path / "cache"))
    files = {
        "in/a.txt": "It fell.",
        "in/metadata.csv": "file,outlet\na,Tarn Courier",
        "a.txt": "No.",
    }
    with Reader() as reader:
        found = Reading(reader, tmp_path).all("a.zip", zipped(files))
    assert {one.text: one.metadata.get("outlet") for one in found} == {
        "It fell.": "Tarn Courier",
        "No.": None,
    }


def test_a_file_that_cannot_be_read_costs_only_itself(read):
    files = {"locked.txt": "x", "bad.txt": "The gate held.", "a.doc": "x", "good.txt": "It fell."}
    data = bytearray(zipped(files, zipfile.ZIP_STORED).replace(b"gate", b"gale"))
    data[data.index(b"PK\1\2") + 8] |= 1  # the first is encrypted
    locked, bad, old, good = read.all("a.zip", bytes(data))
    assert locked.reason.startswith("locked.txt: It is encrypted")
    assert bad.reason.startswith("bad.txt: The compressed data is damaged")
    assert old.reason.startswith("a.doc: Tellings does not read .doc files. Save it as DOCX")
    assert good.text == "It fell."


def test_an_empty_or_truncated_archive_is_named(read):
    with pytest.raises(SkippedError, match="empty"):
        read.all("a.zip", zipped({}))
    with pytest.raises(UnreadableError, match="cut short"):
        read.all("a.zip", zipped({"a.txt": "It fell."})[:-30])


def test_expansion_is_limited_over_all_the_archives_within(read):
    with pytest.raises(UnreadableError, match="expands to more than"):
        read.all("a.zip", zipped({"a.txt": b" " * 25_000_000}))
    inner = zipped({"a.dwg": b" " * 12_000_000})
    first, second = read.all("a.zip", zipped({"1.zip": inner, "2.zip": inner}))
    assert "does not read" in first.reason
    assert "expands to more than" in second.reason


def test_archives_nest_only_so_deep(read):
    data = zipped({"a.txt": "It fell."})
    for _ in range(limits.ATTACHMENT_NESTING):
        data = zipped({"a.zip": data})
    [problem] = read.all("a.zip", data)
    assert "deeper than the limit" in problem.reason
