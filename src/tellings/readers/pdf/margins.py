"""Running headers and footers, and page numbers."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tellings.readers.pdf.layout import Page, WordRow, main_word
from tellings.readers.pdf.line_numbers import without_line_numbers
from tellings.readers.structure.mail_headers import heading_at

_ZONE = 0.16  # of the page's height, at the top and at the bottom
_ROWS = 3
_PAGE_NUMBER = re.compile(
    r"[-–—\[(| ]*(?:(?:page|pagina|página|seite|blz\.|p\.) )?(?:\d{1,4}|[ivx]{1,5})"
    r"(?: ?(?:of|/|van|von|sur|de) ?\d{1,4})?[-–—\])| ]*",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"\b\d{1,5}\b")


def without_margins(pages: list[Page]) -> list[Page]:
    pages = list(map(without_line_numbers, pages))
    seen: dict[tuple[str, bool], dict[int, float]] = defaultdict(dict)
    for page in pages:
        for at_top in (True, False):
            for row in _edge(page, at_top):
                for key in _keys(row, page):
                    seen[key, at_top][page.number] = _inset(row, page, at_top)
    return [_trimmed(page, seen, len(pages)) for page in pages]


def _trimmed(page: Page, seen: dict[tuple[str, bool], dict[int, float]], count: int) -> Page:
    rows = page.rows
    for at_top in (True, False):
        inward = rows if at_top else rows[::-1]
        cut = 0
        for n, row in enumerate(_edge(page, at_top)[: len(inward) - 1]):
            inset = _inset(row, page, at_top)
            apart = _inset(inward[n + 1], page, at_top) - inset > 2 * main_word(row).size
            repeats = max(_repeats(seen[key, at_top], inset) for key in _keys(row, page))
            running = repeats >= max(2, count / 2) or (repeats >= 2 and apart)
            if n == cut and (running or _is_page_number(row, page, apart)):
                cut = n + 1
        rows = rows[cut:] if at_top else rows[: len(rows) - cut]
    return page._replace(rows=rows)


def _repeats(insets: dict[int, float], inset: float) -> int:
    if len(insets) > 50:
        return len(insets)
    return sum(abs(other - inset) < 6 for other in insets.values())


def _edge(page: Page, at_top: bool) -> list[WordRow]:
    rows = page.rows[:_ROWS] if at_top else page.rows[: -_ROWS - 1 : -1]
    first, last = page.numbered  # a witness may answer "Yes." at the top of many pages
    near = (row for row in rows if _inset(row, page, at_top) < _ZONE * page.height)
    return [
        row for row in near if not first <= row[0].baseline <= last and not _opens_mail(row, page)
    ]


def _opens_mail(row: WordRow, page: Page) -> bool:
    """Each page of a release may be a message from the same writer."""
    if not row[0].text.endswith(":"):
        return False
    start = page.rows.index(row)
    return heading_at([_text(row) for row in page.rows[start : start + 8]], 0) is not None


def _inset(row: WordRow, page: Page, at_top: bool) -> float:
    return row[0].baseline if at_top else page.height - row[0].baseline


def _text(row: WordRow) -> str:
    return " ".join(word.text for word in row)


def _keys(row: WordRow, page: Page) -> Iterator[str]:
    """The row's words, and the same with each number in turn counted from the page's."""
    text = _text(row)
    yield text
    if not text.endswith((".", "?", "!")):  # sentences that differ in a number are text
        for found in list(_NUMBER.finditer(text))[-8:]:
            yield f"{text[: found.start()]}\0{int(found[0]) - page.number}\0{text[found.end() :]}"
        yield re.sub(r"(?<=[A-Z_-])\d{5,}", "\0", text)  # a Bates stamp


def _is_page_number(row: WordRow, page: Page, apart: bool) -> bool:
    text, number = _text(row), str(page.number)
    if _PAGE_NUMBER.fullmatch(text):
        return apart or number in _NUMBER.findall(text)
    # A header that appears once, as on the second of two pages.
    labelled = re.search(rf"\b[Pp]age {number}(?: of \d+)?$|[|–—·-] {number}$", text)
    spread = len(row) > 1 and (
        (row[-1].text == number and row[-1].left - row[-2].right > 3 * row[-1].size)
        or (row[0].text == number and row[1].left - row[0].right > 3 * row[0].size)
    )
    return apart and bool(labelled or spread)
