"""Struck words and redaction bars, in the ways that programs draw them."""

import pytest
from made_pdfs import pdf, picture_of, reach, set_lines, stream, text_at, with_picture
from PIL import Image
from read_back import passages

LINE = "The operator shall not be liable for the damage."
KEPT = "The operator shall be liable for the damage."
BARRED = "The operator shall [redacted] be liable for the damage."
TEXT = text_at(60, 150, LINE)  # on the baseline 692
X, W = reach(LINE, "not")
QUAD = f"/Rect[{X} 689 {X + W} 702]/QuadPoints[{X} 702 {X + W} 702 {X} 689 {X + W} 689]"
BAR = f"{X} 689 {W} 13 re"


@pytest.mark.parametrize(
    "drawn",
    [
        f"{X} 694.7 {W} 0.6 re f",
        f"1 0 0 RG 0.5 w {X} 695 m {X + W} 695 l S",
        f"{X} 694 m {X + W} 694 l {X} 696 m {X + W} 696 l 60 400 m 300 400 l S",
        f"q 0.1 0 0 -0.1 0 842 cm 6 w {10 * X} 1470 m {10 * (X + W)} 1470 l S Q",
        f"{X} 694.7 {W / 2} 0.6 re {X + W / 2} 694.7 {W / 2} 0.6 re f",
        f"{X} 694.5 m {X + W} 695.5 l S",
    ],
    ids=["rectangle", "red line", "double", "scaled", "in pieces", "slanted"],
)
def test_a_line_strikes_the_words_that_it_crosses(read, drawn):
    assert read.one("a.pdf", pdf([[TEXT, drawn]])).text == KEPT


@pytest.mark.parametrize(
    "annotation", [f"/StrikeOut{QUAD}", f"/Line/Rect[{X} 690 {X + W} 700]/L[{X} 695 {X + W} 695]"]
)
def test_an_annotation_strikes_words(read, annotation):
    assert read.one("a.pdf", pdf([[TEXT]], page=f"/Annots[<</Subtype{annotation}>>]")).text == KEPT


def test_a_line_within_a_form_object_on_a_turned_page(read):
    content = f"{TEXT} {X} 694.7 {W} 0.6 re f".encode()
    form = stream(content, "/Subtype/Form/BBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>")
    page = ["0 1 -1 0 800 20 cm /X Do"]
    assert (
        read.one("a.pdf", pdf([page], resources="/XObject<</X 7 0 R>>", more=[form])).text == KEPT
    )


@pytest.mark.parametrize(
    "drawn",
    [
        [TEXT, f"{X} 690.5 {W} 0.6 re f"],
        [TEXT, "20 695 m 580 695 l S"],
        [f"1 1 0 rg {BAR} f 0 g", TEXT],
        [TEXT, f"{BAR} S"],
        ["50 686 300 20 re f 1 g", TEXT],
        [TEXT, f"/Marker gs 1 1 0 rg {BAR} f"],
        [TEXT, "60 670 400 2 re f 48 692 6 6 re f"],
    ],
    ids=["underline", "grid", "shading", "frame", "banner", "marker", "rule and bullet"],
)
def test_other_drawings_take_nothing_away(read, drawn):
    marker = "/ExtGState<</Marker<</BM/Multiply>>>>"
    assert read.one("a.pdf", pdf([drawn], resources=marker)).text == LINE


@pytest.mark.parametrize(
    ("line", "struck", "left"),
    [
        ("The fee is fortyninety pounds.", "forty", "The fee is ninety pounds."),
        ("The sluice was unsafe.", "un", "The sluice was safe."),
        ("He is liable in full.", "in full", "He is liable."),
    ],
)
def test_part_of_a_word_may_be_struck(read, line, struck, left):
    x, width = reach(line, struck)
    page = [text_at(60, 150, line), f"{x} 694.7 {width} 0.6 re f"]
    assert read.one("a.pdf", pdf([page])).text == left


def test_a_sentence_runs_on_past_struck_lines(read):
    lines = ["The operator of the sluice shall pay", *["no more than a token sum for all"] * 3]
    _, width = reach(lines[1], lines[1])
    rules = [f"60 {694.7 - 13.75 * n} {width} 0.6 re f" for n in (1, 2, 3)]
    page = [*set_lines([*lines, "the cost of repairs."]), *rules]
    assert read.one("a.pdf", pdf([page])).text == f"{lines[0]} the cost of repairs."


@pytest.mark.parametrize(
    ("drawn", "annotation"),
    [
        ([TEXT, f"{BAR} f"], ""),
        ([f"{BAR} f", TEXT], ""),
        ([TEXT, f"1 g {BAR} f"], ""),
        ([TEXT, f"12 w {X} 695 m {X + W} 695 l S"], ""),
        ([TEXT, f"{BAR} f 1 g", text_at(X + 1, 148, "(b)(6)", 4)], ""),
        ([TEXT], f"/Square/IC[0 0 0]/Rect[{X} 689 {X + W} 702]"),
        ([TEXT], f"/Highlight/C[0 0 0]{QUAD}"),
        ([TEXT], f"/Redact{QUAD}"),
    ],
    ids=["over", "under", "white", "pen", "grounds", "square", "black marker", "marked"],
)
def test_words_under_a_bar_are_not_read(read, drawn, annotation):
    page = f"/Annots[<</Subtype{annotation}>>]" if annotation else ""
    assert read.one("a.pdf", pdf([drawn], page=page)).text == BARRED


GAP = [text_at(60, 150, "The mayor"), text_at(175, 150, "received the payment in June.")]
MARKED = "The mayor [redacted] received the payment in June."


@pytest.mark.parametrize("drawn", ["112 689 60 12 re f", "0.7 g 112 689 60 12 re f 0 g"])
def test_a_bar_in_the_place_of_words_is_marked(read, drawn):
    assert read.one("a.pdf", pdf([[drawn, *GAP]])).text == MARKED


def test_a_bar_may_be_a_picture(read):
    data = with_picture(GAP, Image.new("L", (1, 1)), (112, 141, 60, 12))
    assert read.one("a.pdf", data).text == MARKED


def test_a_bar_over_several_lines_is_one_gap(read):
    page = [
        *set_lines(["The inquiry was told that the mayor", "", "", "received the payment."]),
        "222 689 60 12 re f 60 675 222 12 re f 60 662 222 12 re f",
    ]
    document = read.one("a.pdf", pdf([page]))
    assert passages(document) == [
        "The inquiry was told that the mayor [redacted] received the payment."
    ]


def test_a_bar_in_a_scan_hides_the_scanners_text(read):
    scan = picture_of([TEXT, f"{BAR} f"])
    assert read.one("a.pdf", with_picture(["3 Tr", TEXT], scan, (0, 0, 595, 200))).text == BARRED
