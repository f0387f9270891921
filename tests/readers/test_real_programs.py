"""Files that Chromium, Tesseract, FFmpeg and Info-ZIP wrote, as samples/README.md tells."""

import shutil
from pathlib import Path

import pytest
from read_back import passages, told
from support import require

SAMPLES = Path(__file__).parent / "samples"
SHOWN = [
    "The owner says that the ferry will sail again in the spring.",
    "The fee is ninety pounds a year.",
    "The mayor [redacted] received the payment in June.",
]
TALK = [
    ("We told Dr. Voss that the pump was dead.", "NORA PIKE", "00:00:01"),
    ("The café was shut.", "GUS HALE", "01:02:05"),
]


def test_a_printed_page_without_its_struck_and_barred_words(read):
    boxed = "The clerk told [redacted] that the engine was dead."
    assert passages(read.one(SAMPLES / "page.pdf")) == [*SHOWN, boxed]


def test_a_screenshot_of_it(read):
    require(shutil.which("tesseract"), "Tesseract is absent")
    assert told(read.one(SAMPLES / "page.png"), "ocr") == [(text, "true") for text in SHOWN]


def test_a_scanners_text_layer_holds_the_struck_words_but_they_are_not_read(read):
    assert told(read.one(SAMPLES / "scan.pdf"), "ocr") == [(text, "true") for text in SHOWN]


@pytest.mark.parametrize("suffix", ["", ".txt"])
@pytest.mark.parametrize("name", ["talk.srt", "talk.vtt"])
def test_subtitles(read, name, suffix):
    document = read.one(name + suffix, (SAMPLES / name).read_bytes())
    assert told(document, "speaker", "time") == TALK


def test_an_archive_with_one_file_under_a_password(read):
    *documents, problem = read.all(SAMPLES / "release.zip")
    assert [told(document, "speaker", "time") for document in documents] == [TALK, TALK]
    assert problem.reason.startswith("page.html: It is encrypted.")
