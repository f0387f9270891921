"""Court papers, depositions and bills count their lines down a margin."""

import re
from collections import defaultdict
from collections.abc import Iterator

from tellings.readers.pdf.layout import Page, Word, WordRow, rows_of

_TIME = re.compile(r"\d\d?:\d\d(?::\d\d)? ?(?:[AP]M)?")  # of a filmed deposition, on each line
_TURN = re.compile(r"[QA][.:]?")
_SHEET = 20  # lines, at least, of a page that is printed four to a sheet

# A word that may be a line's number, as its row and its place in that row.
_Place = tuple[WordRow, int]


def without_line_numbers(page: Page) -> Page:
    counts = [count for count in _counts(page.rows) if _counts_lines(count, page.rows)]
    if not counts:
        return page
    gone = {row[n] for count in counts for row, n in count}
    first, last = min(w.baseline for w in gone), max(w.baseline for w in gone)
    slack = 0.5 * next(iter(gone)).size
    ends = (word for count in counts for row, n in count for word in (*row[: n + 2], row[-1]))
    times = {word for word in ends if _TIME.fullmatch(word.text)}
    if 2 * len(times) > len(gone):
        gone |= times
    if len(counts) > 1:
        gone.update(word for row in page.rows for word in _page_labels(row))
    rows = rows_of(word for row in page.rows for word in row if word not in gone)
    return page._replace(rows=rows, numbered=(first - slack, last + slack))


def _counts(rows: list[WordRow]) -> Iterator[list[_Place]]:
    """Numbers that stand one below the other and go up by one, or by five."""
    waiting: dict[tuple[int, int], list[list[_Place]]] = defaultdict(list)
    for row in rows:
        for n, word in enumerate(row):
            if not word.text.isdecimal() or len(word.text) > 5:
                continue
            for step in (1, 5) if word.text.endswith(("0", "5")) else (1,):
                before = waiting[step, int(word.text)][-8:]
                count = next((c for c in before if _is_below(word, c[-1])), [])
                if count:
                    waiting[step, int(word.text)].remove(count)
                waiting[step, int(word.text) + step].append([*count, (row, n)])
    return (count for counts in waiting.values() for count in counts if len(count) > 2)


def _is_below(word: Word, place: _Place) -> bool:
    above = place[0][place[1]]
    return word.left < above.right + 2 and above.left < word.right + 2


def _counts_lines(count: list[_Place], rows: list[WordRow]) -> bool:
    """A table or a list counts too, but only its items: no blank line, and no sentence's middle."""
    numbers = [row[n] for row, n in count]
    if int(numbers[1].text) - int(numbers[0].text) == 5:
        return _lie_outside(numbers, rows) and any(row[n - 1].text.islower() for row, n in count)
    starts = all(n == 0 or (n == 1 and _TIME.fullmatch(row[0].text)) for row, n in count)
    if not starts and (len(count) < _SHEET or numbers[0].text != "1"):
        return False
    after = [
        [w.text for w in row[n + 1 : n + 5] if not _TIME.fullmatch(w.text)] for row, n in count
    ]
    turns = sum(bool(words and _TURN.fullmatch(words[0])) for words in after)
    carried = sum(bool(words) and words[0][0].islower() for words in after)
    blank = sum(not words for words in after)
    if len(count) < 8:
        # "1 cup of flour" and "2 eggs" begin in lower case too, but all of them do.
        return numbers[0].text == "1" and (turns > 1 or 0 < carried < len(count) - 1)
    within = sum(numbers[0].baseline <= row[0].baseline <= numbers[-1].baseline for row in rows)
    return turns > 1 or (len(count) > 0.4 * within and carried + blank * starts > 0)


def _lie_outside(numbers: list[Word], rows: list[WordRow]) -> bool:
    """Whether they have a margin to themselves, with three other lines or more to each step."""
    within = [row for row in rows if numbers[0].baseline <= row[0].baseline <= numbers[-1].baseline]
    others = [word for row in within for word in row if word not in numbers]
    left, right = numbers[-1].left, numbers[-1].right
    apart = all(word.left > right for word in others) or all(word.right < left for word in others)
    return apart and len(within) > 4 * (len(numbers) - 1)


def _page_labels(row: WordRow) -> WordRow:
    """The row, if it holds only the "Page 12" of each small page on the sheet."""
    text = " ".join(word.text for word in row)
    return row if re.fullmatch(r"(?:Page \d+ ?)+", text, re.IGNORECASE) else []
