import shutil
import textwrap

import pytest
from made_pdfs import pdf, scanned, set_lines, text_at
from read_back import PARAGRAPHS, TITLE, WRITTEN, Reading, passages, sentences
from support import require

from tellings.readers.reader import Reader, SkippedError, UnreadableError

LINES = textwrap.wrap(" ".join(PARAGRAPHS), 42)


def pages_of(document):
    return [document.page_at(document.text.index(s)) for s in sentences(document)]


@pytest.mark.parametrize("order", ["by column", "by row", "right first", "uneven baselines"])
def test_two_columns_are_read_column_by_column(read, order):
    left = set_lines(LINES[:5])
    right = set_lines(LINES[5:], x=290, y=157 if order == "uneven baselines" else 150)
    body = right + left if order == "right first" else left + right
    if order == "by row":
        body = [line for pair in zip(left, right, strict=False) for line in pair] + right[5:]
    closing = "This closing line runs across the whole page below both of the two columns above it."
    page = [text_at(60, 110, TITLE, 24), *body, text_at(60, 300, closing)]
    document = read.one("a.pdf", pdf([page]))
    assert sentences(document) == [*WRITTEN, closing]
    assert document.metadata == {"title": TITLE}


def test_columns_above_and_below_a_short_heading_are_kept_apart(read):
    def columns(y):
        return [*set_lines(LINES[:5], y=y), *set_lines(LINES[5:], x=290, y=y)]

    page = [*columns(150), text_at(60, 270, "Again", 16), *columns(300)]
    assert sentences(read.one("a.pdf", pdf([page]))) == WRITTEN * 2


@pytest.mark.parametrize(
    "lines",
    [
        [
            "The board of the harbour met again on",
            "March 14, 2031, at Tarn Quay Town Hall",
            "East.",
        ],
        ["The news first came from Tarn Quay,", "Westmark: the bridge had jammed."],
    ],
)
def test_a_line_that_looks_like_a_credit_or_a_label_may_continue_a_sentence(read, lines):
    assert sentences(read.one("a.pdf", pdf([set_lines(lines)]))) == [" ".join(lines)]


def test_margins_are_left_out_and_a_sentence_across_pages_is_cited_at_its_first(read):
    pages = [
        [
            text_at(60, 40, "Harbour Board papers"),
            text_at(280, 810, f"- {n + 7} -"),
            *set_lines(part),
        ]
        for n, part in enumerate([LINES[:2], LINES[2:6], LINES[6:]])
    ]
    document = read.one("a.pdf", pdf(pages))
    assert sentences(document) == WRITTEN
    assert pages_of(document) == [1, 2, 2, 3, 3, 3]


def test_lines_that_differ_in_a_number_are_not_a_running_header(read):
    lines = [[f"Pump {n} failed.", f"It was mended after {n} days."] for n in (1, 2, 3)]
    document = read.one("a.pdf", pdf([set_lines(page, y=60) for page in lines]))
    assert sentences(document) == [line for page in lines for line in page]


def test_a_footnote_does_not_interrupt_a_sentence(read):
    note = "The office keeps its own log."
    first = [*set_lines(LINES[:2]), text_at(60, 780, note, 8)]
    document = read.one("a.pdf", pdf([first, set_lines(LINES[2:])]))
    assert sentences(document) == [note, *WRITTEN]
    assert pages_of(document)[:3] == [1, 1, 2]


def test_a_footnote_keeps_its_page_within_a_paragraph_of_three_pages(read):
    note = "The office keeps its own log."
    pages = [
        set_lines(LINES[:2]),
        [*set_lines(LINES[2:6]), text_at(60, 780, note, 8)],
        set_lines(LINES[6:]),
    ]
    document = read.one("a.pdf", pdf(pages))
    assert sorted(sentences(document)) == sorted([note, *WRITTEN])
    assert document.page_at(document.text.index(note)) == 2


def test_a_footnote_mark_is_dropped_and_a_power_is_kept(read):
    page = [
        "BT /F 11 Tf 60 700 Td (It moved 10) Tj /F 7 Tf 4 Ts (3) Tj /F 11 Tf 0 Ts ( litres.) Tj "
        "/F 7 Tf 4 Ts (12) Tj /F 11 Tf 0 Ts ( It failed.) Tj ET"
    ]
    assert sentences(read.one("a.pdf", pdf([page]))) == ["It moved 10³ litres.", "It failed."]


@pytest.mark.parametrize(
    ("head", "tail", "word"),
    [
        ("investi-", "gation", "investigation"),
        ("life-", "boat", "lifeboat"),
        ("investi\xad", "gation", "investigation"),
        ("well-", "known", "well-known"),
        ("long-", "term", "long-term"),
        ("Tarn-", "Voss", "Tarn-Voss"),
        ("Verhae-", "gen", "Verhaegen"),
        ("Farn-", "ham", "Farnham"),
        ("Tarn-", "led", "Tarn-led"),
        ("co-pi-", "lot", "co-pilot"),
        ("12-", "hour", "12-hour"),
        ("out-", "of-date", "out-of-date"),
        ("pre-", "and post-war", "pre- and post-war"),
        ("ﬁnal ﬂood", "gate", "final flood gate"),
    ],
)
def test_words_are_whole_and_compounds_keep_their_hyphen(read, head, tail, word):
    page = set_lines([f"The harbour office wrote about the {head}", f"{tail} report on Monday."])
    assert (
        read.one("a.pdf", pdf([page])).text
        == f"The harbour office wrote about the {word} report on Monday."
    )


def test_the_documents_own_spelling_decides(read):
    page = set_lines(["They will re-sign it, and the clerk will also re-", "sign it on Monday."])
    assert read.one("a.pdf", pdf([page])).text.count("re-sign") == 2


def test_line_numbers_and_a_slanted_stamp_are_left_out(read):
    numbers = set_lines([str(n) for n in range(1, 26)], x=30)
    stamp = text_at(100, 300, "DRAFT COPY", 50, "0.7 0.7 -0.7 0.7")
    assert sentences(read.one("a.pdf", pdf([[*numbers, stamp, *set_lines(LINES)]]))) == WRITTEN


def test_a_page_on_its_side(read):
    page = [text_at(100 + 14 * n, 700, line, turn="0 1 -1 0") for n, line in enumerate(LINES)]
    assert sentences(read.one("a.pdf", pdf([page]))) == WRITTEN


def test_speaker_labels_in_a_hanging_indent_stay_with_their_words(read):
    turns = [("Ms SMITH (Lab):", "Why did it jam?"), ("Mr VOSS (Con):", "It rusted.")] * 2
    page = [
        text_at(x, 150 + 25 * n, text)
        for n, turn in enumerate(turns)
        for x, text in zip((60, 200), turn, strict=True)
    ]
    document = read.one("a.pdf", pdf([page]))
    assert passages(document) == [words for _, words in turns]
    assert [span.metadata["party"] for span in document.spans] == ["Lab", "Con"] * 2


def test_properties_give_metadata(read):
    info = "/Title(Bridge report)/Author(Ann Lee)/CreationDate(D:20310314090000Z)"
    assert read.one("a.pdf", pdf([set_lines(LINES)], info)).metadata == {
        **{"title": "Bridge report", "author": "Ann Lee"},
        **{"date": "2031-03-14", "date_origin": "file properties"},
    }
    assert not read.one("a.pdf", pdf([set_lines(LINES)], "/Title(Microsoft Word - a.doc)")).metadata


@pytest.mark.parametrize("share", [0.3, 0.9, 0.99])
def test_a_truncated_pdf_is_refused(read, share):
    whole = pdf([set_lines(LINES)] * 3)
    with pytest.raises(UnreadableError, match=r"a\.pdf: .*cut short"):
        read.all("a.pdf", whole[: int(share * len(whole))])


SCAN = [
    "The swing bridge jammed open on Monday and the",
    "traffic queued for three hours. Nobody came.",
]
TWO_PAGES = pdf([set_lines(["The pump failed."]), set_lines(SCAN)])


def test_scanned_pages_are_read_and_marked(read):
    require(shutil.which("tesseract"), "Tesseract is absent")
    document = read.one("a.pdf", scanned(TWO_PAGES, {2}))
    assert passages(document) == ["The pump failed.", " ".join(SCAN)]
    assert [document.passage(n).metadata.get("ocr") for n in (0, 1)] == [None, "true"]
    assert pages_of(document) == [1, 2, 2]


def test_a_scanners_text_layer_is_marked(read):
    assert read.one("a.pdf", pdf([["3 Tr", *set_lines(LINES)]])).metadata == {"ocr": "true"}


def test_without_tesseract_scanned_pages_are_reported(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with Reader() as reader:
        read = Reading(reader, tmp_path)
        document, problem = read.all("a.pdf", scanned(TWO_PAGES, {2}))
        assert document.text == "The pump failed."
        assert problem.reason.startswith("Page 2 is scanned and was not read. Install Tesseract")
        with pytest.raises(SkippedError, match=r"scanned PDF.*Install Tesseract"):
            read.all("a.pdf", scanned(TWO_PAGES, {1, 2}))
