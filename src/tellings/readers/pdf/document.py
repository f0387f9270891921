"""A PDF file as a draft."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pypdfium2

from tellings.core import limits
from tellings.readers.metadata import properties
from tellings.readers.options import SkippedError, UnreadableError
from tellings.readers.pdf.columns import blocks_of
from tellings.readers.pdf.hyphens import Hyphens
from tellings.readers.pdf.layout import Line, Page, Word, line_of, rows_of
from tellings.readers.pdf.margins import without_margins
from tellings.readers.pdf.ocr import recognise
from tellings.readers.pdf.paragraphs import Paragraph, paragraphs_of
from tellings.readers.pdf.words import SOFT_HYPHEN, page_text
from tellings.readers.structure.drafts import Draft

_DAMAGED = "The PDF is damaged or cut short. Get a complete copy."
_NO_MEANING = re.compile("[\0-\x1f\ufffd\ue000-\uf8ff]")
_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff]\W{1,3}[\u0590-\u08ff]")  # two words of it
_STAMP_WORDS = 15  # a scan may carry a few words of real text, such as a court's stamp


def read_pdf(data: bytes, language: str, alive: Callable[[], None]) -> Draft:
    # PDFium opens many a truncated file and shows the pages that are left.
    end = data.rfind(b"%%EOF")
    if end < 0 or b" obj" in data[end:]:
        raise UnreadableError(_DAMAGED)
    try:
        with pypdfium2.PdfDocument(data) as pdf:
            pages, recognised, unread = _pages(pdf, language, alive)
            count, info = len(pdf), pdf.get_metadata_dict()
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise UnreadableError("The PDF is encrypted. Save a copy without a password.") from None
        raise UnreadableError(_DAMAGED) from None
    if not pages and unread:
        raise SkippedError(f"It is a scanned PDF with no readable text. {next(iter(unread))}")
    blocks = []
    for page in without_margins(pages):
        for rows in blocks_of(page.rows):
            lines = [line_of(row, page.number) for row in rows]
            blocks.append([line for line in lines if line.text.strip(SOFT_HYPHEN)])
        alive()
    created = re.match(r"(?:D:)?(\d{8})", info.get("CreationDate", ""))
    draft = _draft([block for block in blocks if block], count, language)
    problems = [_unread(numbers, fix) for fix, numbers in unread.items()]
    if draft.asides:
        reason = "paragraphs in a right-to-left script, whose word order a PDF does not keep"
        if len(draft.asides) > draft.text.count("\n\n") / 2:
            raise SkippedError(f"It has mostly {reason}. Save it as DOCX or text.")
        problems.append(f"Left out: {len(draft.asides)} of its {reason}. Save it as DOCX or text.")
    return replace(
        draft,
        implied=properties(info.get("Title"), info.get("Author"), created[1] if created else None),
        ocr_pages=frozenset(recognised),
        problems=tuple(problems),
    )


def _pages(
    pdf: Any, language: str, alive: Callable[[], None]
) -> tuple[list[Page], set[int], dict[str, list[int]]]:
    """The pages with text, those of them that come from OCR, and the unread ones by their fix."""
    if len(pdf) > limits.PAGES:
        raise UnreadableError(f"It has more than the limit of {limits.PAGES:,} pages. Split it.")
    pages, recognised, unread = [], set(), dict[str, list[int]]()
    total = 0
    for number in range(1, len(pdf) + 1):
        page = pdf[number - 1]
        words, height, from_ocr = page_text(page)
        garbled = _is_garbled(words)
        if garbled or (len(words) <= _STAMP_WORDS and not from_ocr and _is_picture(page, words)):
            try:
                seen = recognise(page, language)
                if garbled or len(seen) > 1.5 * len(words):
                    words, height, from_ocr = seen, page.get_height(), True
            except UnreadableError as error:
                unread.setdefault(error.reason, []).append(number)
                words = [] if garbled else words
        page.close()
        if (total := total + len(words)) > limits.PDF_WORDS:
            raise UnreadableError(
                f"It has more than the limit of {limits.PDF_WORDS:,} words. Split it."
            )
        if words:
            pages.append(Page(number, height, rows_of(words)))
            recognised |= {number} if from_ocr else set()
        alive()
    return pages, recognised, unread


def _is_garbled(words: list[Word]) -> bool:
    """Whether the fonts do not say which letters their shapes are."""
    text = "".join(word.text for word in words)
    return len(_NO_MEANING.findall(text)) > 0.2 * len(text)


def _is_picture(page: Any, words: list[Word]) -> bool:
    covered, shapes = 0.0, 0
    for item in page.get_objects():
        shapes += item.type == pypdfium2.raw.FPDF_PAGEOBJ_PATH
        if item.type == pypdfium2.raw.FPDF_PAGEOBJ_IMAGE:
            left, bottom, right, top = item.get_bounds()
            covered += (right - left) * (top - bottom)
    if words:
        return bool(covered > 0.6 * page.get_width() * page.get_height())
    return covered > 0 or shapes > 100  # letters may be drawn as outlines


def _unread(numbers: list[int], fix: str) -> str:
    if len(numbers) == 1:
        return f"Page {numbers[0]} is scanned and was not read. {fix}"
    shown = ", ".join(map(str, numbers[:10])) + (", ..." if len(numbers) > 10 else "")
    return f"{len(numbers)} pages ({shown}) are scanned and were not read. {fix}"


def _draft(blocks: list[list[Line]], pages: int, language: str) -> Draft:
    everything = [line for block in blocks for line in block]
    if not everything:
        return Draft("")
    hyphens = Hyphens([line.text for line in everything], language)
    styles = Counter[tuple[float, bool]]()
    for line in everything:
        styles[round(line.size, 1), line.bold] += len(line.text)
    body = max(everything, key=lambda line: styles[round(line.size, 1), line.bold])
    parts, headings, starts, offset = [], set(), list[int](), 0
    asides = set()
    for paragraph in paragraphs_of(blocks, body, language):
        if _is_heading(paragraph, body):
            headings.add(offset)
        lines = paragraph.lines
        if any(_RIGHT_TO_LEFT.search(line.text) for line in lines):
            asides.add(offset)
        for line, following in zip(lines, [*lines[1:], None], strict=True):
            starts += [offset] * (line.page - len(starts))
            text = hyphens.join(line.text, following.text) if following else line.text + "\n\n"
            parts.append(text.replace(SOFT_HYPHEN, ""))
            offset += len(parts[-1])
    starts += [offset] * (pages - len(starts))
    return Draft(
        "".join(parts).rstrip(),
        headings=frozenset(headings),
        asides=frozenset(asides),
        page_starts=tuple(starts),
    )


def _is_heading(paragraph: Paragraph, body: Line) -> bool:
    lines = paragraph.lines
    stands_out = lines[0].size > 1.15 * body.size or (
        all(line.bold for line in lines) and not body.bold
    )
    short = sum(len(line.text) for line in lines) <= 160
    return stands_out and short and not lines[-1].text.rstrip('"”').endswith((".", ":", ","))
