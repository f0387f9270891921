"""Scans and pictures, read by the real Tesseract."""

import io
import shutil

import pytest
from made_pdfs import picture_of, reach, set_lines, text_at, with_picture
from PIL import Image, ImageOps
from read_back import Reading, passages
from support import require

from tellings.readers.reader import Reader, SkippedError, UnreadableError

LINES = [
    "The keeper admitted that the upper sluice was",
    "wedged open with a plank. Nobody came.",
]
SAID = " ".join(LINES)
TYPED = "The letter below was sent to us by the port in May, after a wait of more than two years."


@pytest.fixture(scope="module")
def scan():
    require(shutil.which("tesseract"), "Tesseract is absent")
    return picture_of(set_lines(LINES, y=60), height=120)


def saved(image, format="PNG", **options):
    image.save(out := io.BytesIO(), format, **options)
    return out.getvalue()


@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_a_scan_below_typed_words_is_read_whichever_way_it_lies(read, scan, degrees):
    turned = scan.rotate(degrees, expand=True)
    box = (0, 200, turned.width / 3, turned.height / 3)
    document = read.one("a.pdf", with_picture([text_at(60, 150, TYPED)], turned, box))
    assert passages(document) == [TYPED, SAID]
    assert document.passage(1).metadata["ocr"] == "true"


def test_a_page_that_is_shown_turned(read, scan):
    data = with_picture([], scan, (0, 0, 595, 120), page="/Rotate 90/CropBox[0 722 400 842]")
    assert read.one("a.pdf", data).text == SAID


@pytest.mark.parametrize("degrees", [-4, 1, 7])
def test_a_scan_that_lies_askew_keeps_the_order_of_its_words(read, scan, degrees):
    askew = scan.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=255)
    assert read.one("a.png", saved(askew)).text == SAID


@pytest.mark.parametrize(("height", "left"), [(785, "open."), (780.5, "open with a plank.")])
def test_a_line_through_words_strikes_them_and_one_below_does_not(read, scan, height, left):
    line = "The sluice — the upper one — was wedged open with a plank."
    x, width = reach(line, "with a plank")
    picture = picture_of([text_at(60, 60, line), f"{x} {height} {width} 0.6 re f"], height=120)
    text = read.one("a.png", saved(picture)).text
    assert text == f"The sluice — the upper one — was wedged {left}"


def test_a_bar_in_a_scan_is_marked(read, scan):
    gap = [text_at(60, 60, "The mayor"), text_at(175, 60, "received the payment in June.")]
    picture = picture_of([*gap, "112 779 60 12 re f"], height=120)
    document = read.one("a.png", saved(picture))
    assert document.text == "The mayor [redacted] received the payment in June."


def test_without_tesseract_print_is_reported_and_a_photograph_is_not(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    typed, box = [text_at(60, 150, TYPED)], (0, 200, 595, 120)
    letter = picture_of(set_lines(LINES, y=60), height=120)
    with Reader() as reader:
        read = Reading(reader, tmp_path)
        assert read.one("a.pdf", with_picture(typed, Image.radial_gradient("L"), box)).text == TYPED
        _, problem = read.all("a.pdf", with_picture(typed, letter, box))
        assert problem.reason.startswith("Page 1 is scanned and was not read. Install Tesseract")
        with pytest.raises(SkippedError, match="Install Tesseract"):
            read.all("a.png", saved(letter))


def photograph(scan):
    exif = Image.Exif()
    exif[0x0112] = 6  # the camera was held on its side
    return saved(scan.rotate(90, expand=True).convert("RGB"), "JPEG", exif=exif)


def transparent(scan):
    return saved(Image.merge("LA", [Image.new("L", scan.size), ImageOps.invert(scan)]))


@pytest.mark.parametrize(
    ("name", "made"),
    [
        ("a.jpg", photograph),
        ("a.png", transparent),
        ("dark mode.webp", lambda scan: saved(ImageOps.invert(scan), "WEBP")),
        ("screenshot", lambda scan: saved(scan.reduce(2))),
    ],
)
def test_a_picture_is_read(read, scan, name, made):
    document = read.one(name, made(scan))
    assert (document.text, document.metadata) == (SAID, {"ocr": "true"})


def test_a_fax_has_pages(read, scan):
    second = picture_of(set_lines(["The council meets on Friday."], y=60), height=120)
    pages = [page.convert("1", dither=Image.Dither.NONE) for page in (scan, second)]
    data = saved(pages[0], "TIFF", save_all=True, append_images=pages[1:], compression="group4")
    document = read.one("a.tif", data)
    assert passages(document) == [SAID, "The council meets on Friday."]
    assert [document.page_at(span.start) for span in document.spans] == [1, 2]


def test_a_picture_without_text_or_cut_short_is_named(read, scan):
    with pytest.raises(SkippedError, match="no readable text"):
        read.all("a.png", saved(Image.radial_gradient("L")))
    with pytest.raises(UnreadableError, match="damaged"):
        read.all("a.png", saved(scan)[:2000])


def test_a_huge_picture_is_refused_unread(read):
    with pytest.raises(UnreadableError, match="more than the limit"):
        read.all("a.png", saved(Image.new("1", (12_000, 12_000))))
