"""Photographs, screenshots and scans, read by OCR like the pages of a scanned PDF."""

import io
import math
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PIL import Image, ImageOps

from tellings.core import limits
from tellings.readers.options import SkippedError, UnreadableError
from tellings.readers.pdf import ocr
from tellings.readers.pdf.flow import draft_of_pages, named_pages
from tellings.readers.pdf.ink import MOST_PIXELS, Picture
from tellings.readers.pdf.layout import Page, rows_of
from tellings.readers.structure.drafts import Draft

# Pillow would hand some other formats to outside programs.
_FORMATS = ("PNG", "JPEG", "TIFF", "WEBP", "GIF", "BMP")
_SMALL = 1_600  # pixels across, below which a screen's letters are too small for Tesseract
_A4 = 842  # points high
_DAMAGED = "The picture is damaged, or is not one. Save it again as PNG or JPEG."
_TOO_LARGE = f"It has more than the limit of {limits.PIXELS:,} pixels. Scale it down."


def read_picture(data: bytes, language: str, alive: Callable[[], None]) -> Draft:
    pages: list[Page] = []
    unread: dict[str, list[int]] = defaultdict(list)
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            # Only a TIFF's frames are pages.
            count = getattr(image, "n_frames", 1) if image.format == "TIFF" else 1
            if count > limits.PAGES:
                raise UnreadableError(f"It has more than the limit of {limits.PAGES:,} pages.")
            for number in range(1, count + 1):
                image.seek(number - 1)
                picture = _picture(image)
                try:
                    scan = ocr.recognise(picture, language, alive)
                except UnreadableError as error:
                    unread[error.reason].append(number)
                else:
                    pages += [Page(number, scan.height, rows_of(scan.words))] if scan.words else []
    except Image.DecompressionBombError:
        raise UnreadableError(_TOO_LARGE) from None
    except (OSError, SyntaxError, EOFError):
        raise UnreadableError(_DAMAGED) from None
    if not pages:
        raise SkippedError(" ".join(["It is a picture with no readable text.", *unread]))
    draft = draft_of_pages(pages, count, language, alive)
    problems = (f"{named_pages(numbers)} not read. {fix}" for fix, numbers in unread.items())
    scanned = frozenset(page.number for page in pages)
    return replace(draft, ocr_pages=scanned, problems=(*problems, *draft.problems))


def _picture(image: Image.Image) -> Picture:
    """Upright by its camera's record, dark on light, and with square pixels of a useful size."""
    if image.width * image.height > limits.PIXELS:
        raise UnreadableError(_TOO_LARGE)
    across, down = (float(dots) for dots in image.info.get("dpi", (0, 0)))
    grey = _grey(ImageOps.exif_transpose(image))
    stretch = across / down if 50 < down < across < 4 * down else 1  # a fax has half as many lines
    width, height = grey.width, grey.height * stretch
    factor = min(2 if max(width, height) < _SMALL else 1, math.sqrt(MOST_PIXELS / (width * height)))
    size = max(1, round(width * factor)), max(1, round(height * factor))
    pixels = np.array(grey.resize(size, Image.Resampling.LANCZOS))
    if np.median(pixels[::4, ::4]) < min(100, pixels[::4, ::4].mean()):
        pixels = 255 - pixels
    # Cameras and screens say 72 or 96 whatever they show.
    scale = across * factor / 72 if 150 <= across <= 1200 else max(max(size) / _A4, 2.5)
    return Picture(pixels, scale)


def _grey(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I;16"):
        return Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        return Image.alpha_composite(
            Image.new("RGBA", image.size, "white"), image.convert("RGBA")
        ).convert("L")
    return image.convert("L")
