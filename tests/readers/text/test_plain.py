import gzip
import random
import textwrap
import unicodedata

import pytest
from read_back import ARTICLE, PARAGRAPHS, TITLE, WRITTEN, passages, sentences

from tellings.core import limits
from tellings.readers.reader import SkippedError, UnreadableError

BODY = "\n\n".join(PARAGRAPHS)
CREDITS = {"outlet": "Quayside Post", "date": "2031-03-14", "date_origin": "text"}


def test_the_headline_and_its_credit_are_metadata(read):
    document = read.one("bridge news.txt", ARTICLE)
    assert (document.id, document.text) == ("bridge%20news.txt", ARTICLE)
    assert document.metadata == {"title": TITLE, **CREDITS}
    assert passages(document) == PARAGRAPHS


SAVED = {
    "bom": ARTICLE.encode("utf-8-sig"),
    "utf-16": ARTICLE.encode("utf-16"),
    "utf-16 unmarked": ARTICLE.encode("utf-16-be"),
    "windows-1252": ARTICLE.encode("cp1252"),
    "crlf": ARTICLE.replace("\n", "\r\n").encode(),
    "cr": ARTICLE.replace("\n", "\r").encode(),
    "decomposed": unicodedata.normalize("NFD", ARTICLE).encode(),
    "ligatures and soft hyphens": ARTICLE.replace("ffi", "ﬃ").replace("mm", "m\xadm").encode(),
    "gzip": gzip.compress(ARTICLE.encode()),
}


@pytest.mark.parametrize("how", SAVED)
def test_however_it_was_saved_the_text_is_the_same(read, how):
    assert read.one("a.txt", SAVED[how]).text == ARTICLE


@pytest.mark.parametrize("width", [40, 50, 60, 66, 72, 80, 100])
@pytest.mark.parametrize("gap", ["\n\n", "\n"])
def test_wrapped_text_gives_whole_sentences(read, width, gap):
    body = gap.join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
    document = read.one("a.txt", f"{TITLE}\nQuayside Post, 14 March 2031{gap}{body}")
    assert sentences(document) == WRITTEN
    assert document.metadata["title"] == TITLE


def test_without_blank_lines_each_line_is_a_passage(read):
    assert passages(read.one("a.txt", ARTICLE.replace("\n\n", "\n"))) == PARAGRAPHS


def test_list_items_are_not_run_together(read):
    items = ["- the pump at the north end of the quay had failed", "- nobody came to mend it"]
    document = read.one("a.txt", "\n".join(["It found two faults.", "", *items]))
    assert sentences(document)[1:] == items


@pytest.mark.parametrize(
    ("top", "expected"),
    [
        ("Who shut the bridge?\n\nQuayside Post | March 14, 2031", CREDITS),
        (
            "Who shut the bridge?\n====\nBy Ann Lee\nQuayside Post (14 March 2031)",
            {"author": "Ann Lee", **CREDITS},
        ),
        ("Title: Who shut the bridge?\nOutlet: Quayside Post\nDate: 2031-03-14", CREDITS),
        (
            "Who shut the bridge?\nQuayside Post, 03/04/2031",
            {"outlet": "Quayside Post", "date_written": "03/04/2031"},
        ),
        ("Who shut the bridge?", {}),
        (
            '+++\ntitle = "Who shut the bridge?"\ndate = 2031-03-14T09:00:00Z\n+++',
            {"date": "2031-03-14", "date_origin": "front matter"},
        ),
        ("---\ntitle: >\n  Who shut\n  the bridge?\nfinal: No  # so far\n---", {"final": "No"}),
        (
            '---\ntitle: "Who shut the bridge?"\ndate: 1790-01-08\ntags:\n  - a\n  - b\n---',
            {"date": "1790-01-08", "date_origin": "front matter", "tags": "a, b"},
        ),
    ],
)
def test_what_stands_above_the_text(read, top, expected):
    document = read.one("a.txt", f"{top}\n\n{BODY}")
    assert document.metadata == {"title": "Who shut the bridge?", **expected}
    assert passages(document) == PARAGRAPHS


@pytest.mark.parametrize(
    "first",
    [
        "The bridge jammed.",
        "Fellow citizens:",
        "[Read by a clerk]",
        "It shut on Friday, 14 March 2031.",
    ],
)
def test_an_opening_sentence_is_not_a_headline(read, first):
    document = read.one("a.txt", f"{first}\n\n{BODY}")
    assert (document.metadata, passages(document)[0]) == ({}, first)


def test_a_lone_line_is_the_text(read):
    assert passages(read.one("a.txt", TITLE)) == [TITLE]


@pytest.mark.parametrize(("bad", "mark"), [(b"\0", "\ufffd"), (b"\xed\xa0\x80", "\ufffd" * 3)])
def test_nul_and_lone_surrogates_are_replaced(read, bad, mark):
    assert read.one("a.txt", b"It " + bad + b" jammed.").text.split() == ["It", mark, "jammed."]


def test_a_megabyte_without_a_full_stop_gives_bounded_passages(read):
    found = passages(read.one("a.txt", "word " * 200_000))
    assert max(map(len, found)) <= limits.PASSAGE_CHARACTERS
    assert sum(text.count("word") for text in found) == 200_000


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b" \n\n", "no text"),
        ("a.txt", random.Random(0).randbytes(4000), "binary"),
        ("a.xls", b"PK", "Save it as XLSX"),
    ],
    ids=["empty", "blank", "binary", "spreadsheet"],
)
def test_files_without_text_are_skipped_with_the_reason(read, name, content, reason):
    with pytest.raises(SkippedError, match=f"{name}: .*{reason}"):
        read.all(name, content)


def test_truncated_gzip_fails(read):
    with pytest.raises(UnreadableError, match="cut short"):
        read.all("a.txt.gz", gzip.compress(ARTICLE.encode())[:-20])


def test_markdown_is_read_as_it_is_shown(read):
    document = read.one(
        "a.md",
        "---\nauthor: Ann Lee\n---\n# Bridge *jams*\n\n*Quayside Post, 14 March 2031*\n\n"
        "The **pump** in [bay 2](https://example.org)\nfailed.[^1] It cost 3 * 4 &amp; more.\n\n"
        "## Cause\n\n> Nobody came.\n\n- Rust on pin_a_b\n- A <script> tag\n\n```\ncode()\n```\n"
        "<!-- a note -->\n",
    )
    assert document.metadata == {"title": "Bridge jams", "author": "Ann Lee", **CREDITS}
    assert passages(document) == [
        "The pump in bay 2 failed. It cost 3 * 4 & more.",
        *("Nobody came.", "Rust on pin_a_b", "A <script> tag"),
    ]
    assert [span.metadata.get("section") for span in document.spans] == [None, *["Cause"] * 3]


def test_a_title_in_front_matter_leaves_the_first_heading_a_section(read):
    document = read.one("a.md", "---\ntitle: Bridge\n---\n## Cause\n\nThe pump failed.\n")
    assert document.passage(0).metadata == {"title": "Bridge", "section": "Cause"}


@pytest.mark.parametrize("line", ["Speaker: We will come to order.", "Source: nobody checked."])
def test_a_labelled_sentence_is_not_metadata(read, line):
    document = read.one("a.txt", f"{line}\n\n{BODY}")
    assert (document.metadata, passages(document)) == ({}, [line, *PARAGRAPHS])


def test_markdown_drops_struck_words_and_raises_numbers(read):
    document = read.one("a.md", "In all ~~12 ~~x 10<sup>3</sup> ran<del> off</del> to <s>.")
    assert document.text == "In all ~~12 ~~x 10³ ran to <s>."
    assert read.one("b.md", "In all ~~12~~14 died.").text == "In all 14 died."
