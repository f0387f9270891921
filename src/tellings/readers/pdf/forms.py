"""The values of a form's fields, set among the words printed round them."""

from collections.abc import Iterator
from statistics import median

from tellings.readers.pdf.annotations import Field
from tellings.readers.pdf.layout import Word
from tellings.readers.structure.unwrapping import unwrap
from tellings.text.cleaning import clean


def field_words(fields: list[Field], words: list[Word], language: str) -> Iterator[Word]:
    """A value in a box of one line is a word of that line. A taller box holds paragraphs."""
    size = median(word.size for word in words) if words else 10.0
    for value, box in fields:
        lines = [" ".join(line.split()) for line in unwrap(clean(value), language).split("\n")]
        paragraphs = [line for line in lines if line]
        # It takes its place in the file's order from the word that a reader meets before it.
        level = [word for word in words if box.top < word.baseline < box.bottom + 0.3 * size]
        nearest = min(level, key=lambda word: abs(word.right - box.left), default=None)
        above = (word.order for word in words if word.baseline < box.top + 0.3 * size)
        order = nearest.order if nearest else max(above, default=0)
        left = box.left + 0.2 * size
        if nearest and len(paragraphs) == 1 and box.height < 2.6 * size:
            text, right = paragraphs[0], max(left, box.right - 0.2 * size)
            yield Word(text, left, right, nearest.baseline, nearest.size, order)
            continue
        for n, text in enumerate(paragraphs):
            baseline = box.top + min(size, 0.8 * box.height) + n / 1000
            yield Word(text, left + n / 1000, box.right, baseline, size, order, whole=True)
