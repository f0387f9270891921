"""Pages of placed words as one running text."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

from tellings.readers.options import SkippedError
from tellings.readers.pdf.columns import ColumnBlock, blocks_of
from tellings.readers.pdf.hyphens import Hyphens
from tellings.readers.pdf.layout import REDACTED, SOFT_HYPHEN, Line, Page, line_of
from tellings.readers.pdf.ligatures import MISNAMED, Ligatures, misnamed_ligatures
from tellings.readers.pdf.margins import without_margins
from tellings.readers.pdf.paragraphs import Paragraph, paragraphs_of
from tellings.readers.structure.drafts import Draft

_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff]\W{1,3}[\u0590-\u08ff]")  # two words of it
_BROKEN_WORD = re.compile(r"[0-9A-Za-zÀ-ӿ]\ufffd|\ufffd[0-9A-Za-zÀ-ӿ]")


def draft_of_pages(
    pages: list[Page], count: int, language: str, alive: Callable[[], None]
) -> Draft:
    """`count` includes the pages that have no words."""
    blocks: list[list[Line]] = []
    for page in without_margins(pages):
        for block in blocks_of(page.rows):
            blocks += filter(None, _lines(block, page.number))
        alive()
    draft = _draft(blocks, count, language)
    problems = []
    if draft.asides:
        reason = "paragraphs in a right-to-left script, whose word order a PDF does not keep"
        if len(draft.asides) > draft.text.count("\n\n") / 2:
            raise SkippedError(f"It has mostly {reason}. Save it as DOCX or text.")
        problems.append(f"Left out: {len(draft.asides)} of its {reason}. Save it as DOCX or text.")
    broken = _BROKEN_WORD.finditer(draft.text) if "\ufffd" in draft.text else ()
    if numbers := sorted({bisect_right(draft.page_starts, found.start()) for found in broken}):
        problems.append(
            f"{named_pages(numbers)} missing some letters, shown as \ufffd, because a font does "
            "not say which they are. Check those words against the page."
        )
    return replace(draft, problems=tuple(problems))


def named_pages(numbers: list[int]) -> str:
    """The start of a sentence: "Page 2 is" or "2 pages (2, 5) are"."""
    if len(numbers) == 1:
        return f"Page {numbers[0]} is"
    shown = ", ".join(map(str, numbers[:10])) + (", ..." if len(numbers) > 10 else "")
    return f"{len(numbers)} pages ({shown}) are"


def _lines(block: ColumnBlock, page: int) -> Iterator[list[Line]]:
    """The block's lines, parted where it holds the paragraphs of a form's box."""
    lines: list[Line] = []
    lifted, above = 0.0, None  # lines that are struck leave no blank space
    for row in block.rows:
        for boxed, group in groupby(row, key=lambda word: word.whole and not block.whole):
            if boxed:
                yield lines
                yield from ([line_of([word], page, whole=True)] for word in group)
                lines = []
                continue
            line = line_of(list(group), page, whole=block.whole)
            if line.text.strip(SOFT_HYPHEN):
                lines.append(replace(line, baseline=line.baseline - lifted) if lifted else line)
            elif above is not None:
                lifted += min(line.baseline - above, 2.5 * line.size)
            above = line.baseline
    yield lines


def _draft(blocks: list[list[Line]], pages: int, language: str) -> Draft:
    everything = [line for block in blocks for line in block]
    if not everything:
        return Draft("")
    ligatures = Ligatures((line.text for line in everything), language)
    misnamed = misnamed_ligatures(" " + " ".join(line.text for line in everything), language)
    blocks = [[_restored(line, ligatures, misnamed) for line in block] for block in blocks]
    everything = [line for block in blocks for line in block]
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
            if following and line.text.endswith(REDACTED) and following.text.startswith(REDACTED):
                text = line.text.removesuffix(REDACTED)  # one bar, over two lines
            parts.append(text.replace(SOFT_HYPHEN, ""))
            offset += len(parts[-1])
    starts += [offset] * (pages - len(starts))
    return Draft(
        "".join(parts).rstrip(),
        headings=frozenset(headings),
        asides=frozenset(asides),
        page_starts=tuple(starts),
    )


def _restored(line: Line, ligatures: Ligatures, misnamed: dict[str, str]) -> Line:
    text = ligatures.restore(line.text)
    if misnamed:
        text = MISNAMED.sub(lambda word: misnamed.get(word[0], word[0]), text)
    return line if text == line.text else replace(line, text=text)


def _is_heading(paragraph: Paragraph, body: Line) -> bool:
    lines = paragraph.lines
    stands_out = lines[0].size > 1.15 * body.size or (
        all(line.bold for line in lines) and not body.bold
    )
    short = sum(len(line.text) for line in lines) <= 160
    ended = lines[-1].text.rstrip('"”').endswith((".", ":", ","))
    return stands_out and short and not ended and not lines[0].whole
