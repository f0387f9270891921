"""Words from a picture of a page, by Tesseract."""

import os
import shutil
import subprocess
from collections.abc import Callable
from itertools import accumulate, pairwise
from statistics import mean, median
from typing import NamedTuple

import numpy as np

from tellings.core import limits
from tellings.readers.options import UnreadableError
from tellings.readers.pdf.deletions import Deletions
from tellings.readers.pdf.ink import Picture, is_sideways, is_written, solid_bars, straightened
from tellings.readers.pdf.layout import Box, Word
from tellings.readers.pdf.strikes import strike_out
from tellings.readers.pdf.words import Letter
from tellings.text.cleaning import clean

SCALE = 300 / 72  # pixels to the point
_PACKS = {"en": "eng", "nl": "nld", "de": "deu", "fr": "fra", "es": "spa", "it": "ita", "pt": "por"}
# Of 100, over the page. Print that is upside down scores about 40.
_LEAST_CONFIDENCE, _CLEAR_CONFIDENCE = 60, 70


class Scan(NamedTuple):
    words: list[Word]
    height: float
    turned: bool


def recognise(picture: Picture, language: str, alive: Callable[[], None]) -> Scan:
    """The words, whichever way up the page lies.

    Raises UnreadableError, with the reason and the fix, where the page cannot be read.
    """
    glance = picture.reduced().pixels
    best, highest, blurred = Scan([], picture.pixels.shape[0] / picture.scale, False), 0.0, False
    for turns in (3, 1, 0, 2) if is_sideways(glance) else (0, 2, 3, 1):
        upright = straightened(Picture(np.rot90(picture.pixels, turns).copy(), picture.scale))
        bars = solid_bars(upright)
        # Tesseract would make letters of a bar.
        upright.erase([Box(a - 1, b - 1, c + 1, d + 1) for a, b, c, d in bars])
        lines = _lines(_tesseract(upright, language))
        alive()
        confidence = _confidence(lines)
        blurred = blurred or bool(lines)
        if confidence >= max(highest, _LEAST_CONFIDENCE):
            words = _words(lines, picture.scale)
            deletions = Deletions(words)
            boxes = (Box(*(x / picture.scale for x in seen.box)) for row in lines for seen in row)
            strike_out(deletions, upright, zip(words, boxes, strict=True))
            for bar in bars:
                deletions.bar(bar)
            height = upright.pixels.shape[0] / picture.scale
            best, highest = Scan(deletions.applied(_letters), height, turns > 0), confidence
        if confidence >= _CLEAR_CONFIDENCE or not (lines or is_written(glance)):
            break
    if blurred and not best.words:
        raise UnreadableError("Tesseract could not make it out. Get a sharper scan, or type it.")
    return best


def _tesseract(picture: Picture, language: str) -> str:
    program, pack = shutil.which("tesseract"), _PACKS[language]
    if not program:
        raise UnreadableError("Install Tesseract (the package tesseract-ocr) to read scans.")
    height, width = picture.pixels.shape
    dots = str(round(72 * picture.scale))
    try:
        done = subprocess.run(
            [program, "stdin", "stdout", "-l", pack, "--dpi", dots, "tsv"],
            input=b"P5 %d %d 255\n" % (width, height) + picture.pixels.tobytes(),
            capture_output=True,
            timeout=0.8 * limits.PARSER_SECONDS,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
        )
    except subprocess.TimeoutExpired:
        raise UnreadableError("Tesseract took too long. Scan it again, more cleanly.") from None
    if done.returncode:
        raise UnreadableError(f"Tesseract failed. Check that tesseract-ocr-{pack} is installed.")
    return done.stdout.decode(errors="replace")


class _Seen(NamedTuple):
    text: str
    box: Box  # in pixels
    confidence: float


def _lines(table: str) -> list[list[_Seen]]:
    lines: dict[tuple[str, ...], list[_Seen]] = {}
    for cells in (row.split("\t") for row in table.split("\n")[1:]):
        if len(cells) == 12 and (text := clean(cells[11]).strip()):
            left, top, width, height = map(int, cells[6:10])
            seen = _Seen(text, Box(left, top, left + width, top + height), float(cells[10]))
            lines.setdefault(tuple(cells[2:5]), []).append(seen)
    return list(lines.values())


def _confidence(lines: list[list[_Seen]]) -> float:
    """Tesseract reads some print on its side, but its boxes are then of no use."""
    words = [word for line in lines for word in line]
    long = [word.box for word in words if len(word.text) > 3]
    if not words or 2 * sum(box.height > box.width for box in long) > len(long):
        return 0
    return mean(word.confidence for word in words)


def _words(lines: list[list[_Seen]], scale: float) -> list[Word]:
    heights = [max(word.box.height for word in line) for line in lines]
    usual = median(heights)
    words: list[Word] = []
    for line, height in zip(lines, heights, strict=True):
        # Ink gives only a rough size, so all but plainly larger type counts as one size.
        size = (height if height > 1.4 * usual else usual) * 1.1 / scale
        bottoms = sorted(word.box.bottom for word in line)
        baseline = bottoms[len(bottoms) // 4] / scale  # above the descenders
        for text, box, _ in line:
            words.append(
                Word(text, box.left / scale, box.right / scale, baseline, size, len(words))
            )
    return words


def _letters(word: Word) -> list[Letter]:
    """Their places are a guess. A full stop is narrow, so that it outlasts a struck word."""
    shares = [0, *accumulate(0.2 if text in ".,;:" else 1 for text in word.text)]
    edges = (word.left + (word.right - word.left) * share / shares[-1] for share in shares)
    return [Letter(text, *ends) for text, ends in zip(word.text, pairwise(edges), strict=True)]
