"""Words from a picture of a page, by Tesseract."""

import math
import os
import shutil
import subprocess
from statistics import mean, median
from typing import Any

from tellings.core import limits
from tellings.readers.options import UnreadableError
from tellings.readers.pdf.layout import Word
from tellings.text.cleaning import clean

_PACKS = {"en": "eng", "nl": "nld", "de": "deu", "fr": "fra", "es": "spa", "it": "ita", "pt": "por"}
_DOTS_PER_INCH = 300
_MOST_PIXELS = 40e6
_LEAST_CONFIDENCE = 60  # of 100, over the page


def recognise(page: Any, language: str) -> list[Word]:
    """Raises UnreadableError, with the reason and the fix, where the page cannot be read."""
    program = shutil.which("tesseract")
    if not program:
        raise UnreadableError("Install Tesseract (the package tesseract-ocr) to read scans.")
    scale = min(_DOTS_PER_INCH / 72, math.sqrt(_MOST_PIXELS / math.prod(page.get_size())))
    bitmap = page.render(scale=scale, grayscale=True)
    pixels, width = bytes(bitmap.buffer), bitmap.width
    rows = (pixels[n : n + width] for n in range(0, len(pixels), bitmap.stride))
    picture = b"P5 %d %d 255\n" % (width, bitmap.height) + b"".join(rows)
    pack = _PACKS[language]
    try:
        done = subprocess.run(
            [program, "stdin", "stdout", "-l", pack, "--dpi", str(round(72 * scale)), "tsv"],
            input=picture,
            capture_output=True,
            timeout=0.8 * limits.PARSER_SECONDS,
            env={**os.environ, "OMP_THREAD_LIMIT": "1"},
        )
    except subprocess.TimeoutExpired:
        raise UnreadableError("Tesseract took too long. Scan it again, more cleanly.") from None
    if done.returncode:
        raise UnreadableError(f"Tesseract failed. Check that tesseract-ocr-{pack} is installed.")
    return _words(done.stdout.decode(errors="replace"), scale)


def _words(table: str, scale: float) -> list[Word]:
    lines: dict[tuple[str, ...], list[list[str]]] = {}
    for cells in (row.split("\t") for row in table.split("\n")[1:]):
        if len(cells) == 12 and clean(cells[11]).strip():
            lines.setdefault(tuple(cells[2:5]), []).append(cells[6:])
    if not lines:
        return []
    if mean(float(cells[4]) for line in lines.values() for cells in line) < _LEAST_CONFIDENCE:
        raise UnreadableError("Tesseract could not make it out. Scan it again, upright and sharp.")
    heights = [max(int(cells[3]) for cells in line) for line in lines.values()]
    usual = median(heights)
    words: list[Word] = []
    for line, height in zip(lines.values(), heights, strict=True):
        # Ink gives only a rough size, so all but plainly larger type counts as one size.
        size = (height if height > 1.4 * usual else usual) * 1.1 / scale
        bottoms = sorted(int(cells[1]) + int(cells[3]) for cells in line)
        baseline = bottoms[len(bottoms) // 4] / scale  # above the descenders
        for left, _, width, _, _, text in line:
            edges = int(left) / scale, (int(left) + int(width)) / scale
            words.append(Word(clean(text).strip(), *edges, baseline, size, len(words)))
    return words
