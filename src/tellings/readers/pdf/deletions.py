"""Words that a page takes back: struck through, hidden under a bar, or cut out and barred."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from statistics import median

from tellings.readers.pdf.drawings import Cover
from tellings.readers.pdf.layout import REDACTED, Box, Word
from tellings.readers.pdf.words import Letter, spelled

DARK = 0.3  # of white


class Deletions:
    """Gathers the stretches that go from each word, and the marks that stand for bars."""

    def __init__(self, words: list[Word]) -> None:
        self._words = words
        self._sorted = sorted(words, key=lambda word: word.baseline)
        self._baselines = [word.baseline for word in self._sorted]
        self._size = median(word.size for word in words) if words else 10.0
        self._largest = max((word.size for word in words), default=0)
        self._cuts: dict[Word, list[tuple[Box, str]]] = {}
        self._marks: list[Word] = []

    def strike(self, rule: Box, *, certain: bool = False) -> None:
        """A line strikes words if it runs through their small letters, and not far past them."""
        middle = (rule.top + rule.bottom) / 2
        words = [
            word
            for word in self._between(middle, middle + 0.55 * self._largest)
            if 0.13 < (word.baseline - middle) / word.size < 0.55 and _overlap(word, rule) > 0
        ]
        if not words:
            return
        inked = sum(_overlap(word, rule) for word in words) > 0.6 * rule.width
        ends = min(w.left for w in words) - rule.left, rule.right - max(w.right for w in words)
        if certain or inked or max(ends) < 1.5 * words[0].size:
            for word in words:
                self._cuts.setdefault(word, []).append((rule, "struck"))

    def under(self, box: Box) -> list[Word]:
        """The words of whose small letters the box takes in the full height."""
        return [
            word
            for word in self._between(box.top, box.bottom + 0.15 * self._largest)
            if box.top < word.baseline - 0.4 * word.size
            and box.bottom > word.baseline - 0.15 * word.size
            and _overlap(word, box) > min(0.3 * word.size, 0.6 * (word.right - word.left))
        ]

    def hide(self, words: Iterable[Word], box: Box, kind: str = "hidden") -> None:
        for word in words:
            self._cuts.setdefault(word, []).append((box, kind))

    def gap_marks(self, cover: Cover) -> list[Word]:
        """A mark for each line in which the box stands as a word would.

        Any but a dark box needs words close on both sides, since forms and tables have such boxes.
        """
        box, dark = cover.box, cover.grey is not None and cover.grey < DARK
        if box.height < 0.55 * self._size or box.width < (0.8 if dark else 2) * self._size:
            return []
        level = self._between(box.top + 0.4 * self._size, box.bottom + 0.15 * self._size)
        marks = []
        for _, group in groupby(level, key=lambda word: round(word.baseline)):
            line, reach = list(group), (2 if dark else 0.8) * self._size
            before = [w for w in line if w.left < box.left and box.left - w.right < reach]
            after = [w for w in line if w.right > box.right and w.left - box.right < reach]
            if (before and after) or (dark and (before or after)):
                marks.append(_mark(box, before[-1] if before else after[0]))
        if dark and box.height > 0.7 * self._size and not marks:
            return self._line_marks(box)
        # A tall box beside a column of text is a picture.
        return marks if box.height < 2.5 * self._size else []

    def interrupts_prose(self, mark: Word) -> bool:
        """Whether a sentence goes on after it, as it does not after a table's empty cell."""
        line = self._between(mark.baseline - 1, mark.baseline + 1)
        after = min((w for w in line if w.right > mark.right), key=lambda w: w.left, default=None)
        return after is not None and (after.text[0].islower() or after.text[0] in ".,;’'")

    def mark(self, marks: Iterable[Word]) -> None:
        self._marks += marks

    def bar(self, box: Box) -> None:
        """Take the box for a redaction, whether or not words are left under it."""
        if words := self.under(box):
            self.hide(words, box)
        else:
            self.mark(self.gap_marks(Cover(box, 0, grey=0)))

    def applied(self, letters: Callable[[Word], list[Letter]]) -> list[Word]:
        if not self._cuts:
            return self._words + self._marks
        pieces = (
            _pieces(word, letters(word), self._cuts[word]) if word in self._cuts else [word]
            for word in self._words
        )
        return [piece for word in pieces for piece in word] + self._marks

    def _line_marks(self, box: Box) -> list[Word]:
        """A bar with no word beside it is a redaction if it lies just below a line of the text."""
        above = [
            word
            for word in self._between(box.top - 2 * self._size, box.top)
            if _overlap(word, box) > 0 and abs(word.size - self._size) < 0.1 * self._size
        ]
        if not above or box.width < 3 * self._size:
            return []
        last = max(above, key=lambda word: word.order)
        return [_mark(box, last)._replace(baseline=box.top + 0.8 * self._size)]

    def _between(self, top: float, bottom: float) -> list[Word]:
        start, end = bisect_left(self._baselines, top), bisect_right(self._baselines, bottom)
        return self._sorted[start:end]


def _overlap(word: Word, box: Box) -> float:
    return min(word.right, box.right) - max(word.left, box.left)


def _mark(box: Box, neighbour: Word) -> Word:
    return neighbour._replace(text=REDACTED, left=box.left + 0.1, right=box.right, attached=False)


def _pieces(word: Word, letters: list[Letter], cuts: list[tuple[Box, str]]) -> Iterator[Word]:
    def fate(letter: Letter) -> str:
        middle = (letter.left + letter.right) / 2
        kinds = {kind for box, kind in cuts if box.left <= middle <= box.right}
        if "hidden" in kinds:
            return "hidden"
        # A form's field lies over the line or the box that was printed for it.
        return "struck" if "struck" in kinds or (kinds and letter.text in "_☐□…") else ""

    for n, (kind, group) in enumerate(groupby(letters, key=fate)):
        part = list(group)
        text = spelled([letter.text for letter in part])
        blank = kind == "hidden" and not text.strip("_")
        if text:
            yield word._replace(
                text=REDACTED if kind == "hidden" and not blank else text,
                left=min(letter.left for letter in part),
                right=max(letter.right for letter in part),
                attached=word.attached or n > 0,
                struck=kind == "struck" or blank,
            )
