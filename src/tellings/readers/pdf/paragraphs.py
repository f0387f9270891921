"""Lines into paragraphs, across columns and pages."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from tellings.readers.pdf.layout import Line
from tellings.readers.structure.depositions import opens_question_or_answer
from tellings.readers.structure.headlines import credit_line
from tellings.readers.structure.transcripts import starts_turn
from tellings.readers.structure.unwrapping import BULLET, breaks_between, is_closed
from tellings.text.sentences import split_sentences

_DANGLING = re.compile(r"(?:,|\w-|\b(?:the|an?|of|on|in|at|to|by|for|from|with|and|or))$")
_FURTHEST = 30  # paragraphs of notes and captions that may interrupt a sentence


@dataclass(slots=True)
class Paragraph:
    lines: list[Line]
    indented: bool  # from its column's left edge
    room: float  # at the end of its last line, beyond what a ragged edge leaves
    opens_block: bool


def paragraphs_of(blocks: list[list[Line]], body: Line, language: str) -> list[Paragraph]:
    """The paragraphs of the blocks, which are in reading order. `body` is a line of the
    main text. Pages never run backwards.
    """
    flowing = [block for block in blocks if not block[0].whole]
    leading = _leading(flowing)
    # Only a block in which a sentence runs on shows how wide its column is.
    widths: dict[int, set[int]] = defaultdict(set)
    for block in filter(_has_prose, flowing):
        left, width = _extent(block)
        widths[round(left)].add(round(width))
    done: list[Paragraph] = []
    for block in blocks:
        if block[0].whole:
            done.append(Paragraph(block, False, 0, True))
            continue
        for paragraph in _within(block, leading, _width(block, widths), language):
            # Only the main text is interrupted by notes, captions and boxes.
            head = paragraph.lines[0]
            main = same_type(head, body) and head.bold == body.bold
            _add(done, paragraph, _FURTHEST if main else 1, language)
    return done


def same_type(one: Line, other: Line) -> bool:
    return abs(one.size - other.size) <= 0.06 * max(one.size, other.size)


def _has_prose(block: list[Line]) -> bool:
    return any(line.text[0].islower() or _DANGLING.search(line.text) for line in block)


def _extent(block: list[Line]) -> tuple[float, float]:
    left = min(line.left for line in block)
    return left, max(line.right for line in block) - left


def _width(block: list[Line], known: dict[int, set[int]]) -> float:
    left, width = _extent(block)
    if _has_prose(block) or width >= 25 * block[0].size:
        return width
    # A narrow block may be a list, whose longest line is not a full one.
    return min((other for other in known[round(left)] if other > width - 1), default=2 * width)


def _leading(blocks: list[list[Line]]) -> float:
    """The usual distance between the lines of a paragraph, in multiples of the type size."""
    steps = Counter(
        round((below.baseline - above.baseline) / above.size, 1)
        for block in blocks
        for above, below in pairwise(block)
        if below.text[0].islower() and same_type(above, below)
    )
    return steps.most_common(1)[0][0] if steps else 1.3


def _within(block: list[Line], leading: float, width: float, language: str) -> Iterator[Paragraph]:
    left, _ = _extent(block)
    start = 0
    for n, line in enumerate(block, 1):
        if n == len(block) or not _runs_on(block[start], line, block[n], leading, width, language):
            indented = block[start].left - left > 0.7 * line.size
            room = 0.8 * width - (line.right - left)
            yield Paragraph(block[start:n], indented, room, start == 0)
            start = n


def _runs_on(
    first: Line, line: Line, below: Line, leading: float, width: float, language: str
) -> bool:
    step = (below.baseline - line.baseline) / line.size
    closed = is_closed(line.text, below.text, language)
    listed = BULLET.match(below.text) and (closed or BULLET.match(first.text))
    if listed or below.text[0] in "•◦▪‣" or not same_type(line, below):
        return False
    if (closed and line.text[-1].isalnum()) or _parted(first, line, below):
        return False
    if not closed and below.text[0].islower():
        return step < 2.2 * leading
    if step > 1.2 * leading or (line.bold != below.bold and (line is first or closed)):
        return False
    if _DANGLING.search(line.text):
        return True
    credit = credit_line(below.text) is not None and not below.text.endswith(".")
    if (line is first and credit) or (starts_turn(below.text) and not line.text[-1].isalnum()):
        return False
    reach = line.right - min(first.left, line.left) + 0.3 * line.size + below.first_word
    if not closed:
        return reach > 0.75 * width
    indented = below.left - line.left > 0.7 * line.size and line is not first
    return reach + abs(first.left - below.left) > 0.98 * width and not indented


def _parted(first: Line, line: Line, below: Line) -> bool:
    """Whether a mail's header or a speaker's label starts a new paragraph after `first`."""
    if below.text[0].islower():
        return False
    # Elsewhere "A." may be an initial.
    asked = opens_question_or_answer(below.text) and opens_question_or_answer(first.text)
    return asked or breaks_between(line.text, below.text)


def _add(done: list[Paragraph], paragraph: Paragraph, reach: int, language: str) -> None:
    """Append it, or join it to the paragraph that a column's or a page's end broke off."""
    head = paragraph.lines[0]
    fresh = paragraph.opens_block
    for back in range(1, min(len(done), reach) + 1):
        earlier = done[-back]
        tail = earlier.lines[-1]
        if not tail.whole and same_type(tail, head) and (tail.bold == head.bold or back == 1):
            if _resumes(earlier, paragraph, fresh, language):
                between = done[len(done) - back + 1 :]
                done[-back:] = _rejoined(earlier, between, paragraph, language)
                return
            break
        fresh = fresh or earlier.opens_block
    done.append(paragraph)


def _resumes(earlier: Paragraph, later: Paragraph, fresh: bool, language: str) -> bool:
    tail, head = earlier.lines[-1], later.lines[0]
    if is_closed(tail.text, head.text, language) or head.page > tail.page + 1:
        return False
    if _parted(earlier.lines[0], tail, head):
        return False
    full = earlier.room < head.first_word
    if BULLET.match(head.text) and (not full or BULLET.match(earlier.lines[0].text)):
        return False
    if head.text[0].islower():
        return fresh or (full and len(earlier.lines) > 1)
    prose = len(earlier.lines) > 1 or len(tail.text.split()) > 3
    level = not later.indented or (len(later.lines) > 1 and later.lines[1].left >= head.left - 1)
    turn = starts_turn(head.text) and not (tail.text[-1].isalnum() or tail.text[-1] in ",-")
    return fresh and full and prose and level and tail.bold == head.bold and not turn


def _rejoined(
    earlier: Paragraph, between: list[Paragraph], later: Paragraph, language: str
) -> list[Paragraph]:
    """Notes of the earlier page go before the broken sentence, so that they keep their page."""
    page = earlier.lines[-1].page
    turned = later.lines[0].page > page
    before = [p for p in between if turned and p.lines[0].page == page]
    after = between[len(before) :]
    if before and earlier.lines[0].page < page:
        before = _finished(earlier, language) + before
    earlier.lines += later.lines
    earlier.room = later.room
    return [*before, earlier, *after]


def _finished(paragraph: Paragraph, language: str) -> list[Paragraph]:
    """Take away the paragraph's lines up to the last sentence that ends on its last page."""
    lines = paragraph.lines
    for n in range(len(lines) - 1, 0, -1):
        if lines[n].page < lines[-1].page:
            break
        if len(sentences := split_sentences(lines[n].text, language)) > 1:
            cut, line = sentences[-1][0], lines[n]
            paragraph.lines = [replace(line, text=line.text[cut:]), *lines[n + 1 :]]
            ended = [*lines[:n], replace(line, text=line.text[:cut].rstrip())]
            return [replace(paragraph, lines=ended)]
    return []
