"""A large first letter, put back in its word."""

import re
from statistics import median

from tellings.readers.pdf.hyphens import word_list
from tellings.readers.pdf.layout import Word

_CAPITAL = re.compile(r"[\"'“‘«„¿¡]?[^\W\d_]['’]?")
_LARGER = 1.7  # than the text beside it; a cap of two lines is 2.5 times as large
_WORDS = "AIOEYUÀÉÈ"  # letters that are a word in one of the languages


def with_drop_caps_joined(words: list[Word], language: str) -> list[Word]:
    if len(words) < 2:
        return words
    least = _LARGER * median(word.size for word in words)
    caps = [w for w in words if w.size > least and _CAPITAL.fullmatch(w.text) and w.text.isupper()]
    for cap in caps[:100]:  # more would be a chart of letters
        if starts := _line_starts(cap, words):
            head, rest = starts[0], starts[0].text.rstrip(".,;:!?")
            if not rest.istitle() or rest[0] in "'’" or len(rest) == 1:  # not "Q Why"
                space = " " * _stands_alone(cap.text[-1], rest, starts, language)
                joined = head._replace(text=cap.text + space + head.text, left=cap.left)
                words = [joined if word is head else word for word in words if word is not cap]
    return words


def _line_starts(cap: Word, words: list[Word]) -> list[Word]:
    """The first word of each line that begins just beside the letter, from the top."""
    top, bottom = cap.baseline - 0.9 * cap.size, cap.baseline + 0.1 * cap.size
    firsts: dict[int, Word] = {}
    for word in sorted(words, key=lambda word: word.left):
        if top < word.baseline < bottom and word.right > cap.left and word is not cap:
            firsts.setdefault(round(word.baseline), word)
    beside = [
        word
        for word in firsts.values()
        if cap.size > _LARGER * word.size
        and -0.2 * cap.size < word.left - cap.right < 2 * word.size
    ]
    # A letter that only rises above its line touches its word.
    if len(beside) == 1 and beside[0].left - cap.right > 0.6 * beside[0].size:
        return []
    return sorted(beside, key=lambda word: word.baseline)


def _stands_alone(letter: str, rest: str, starts: list[Word], language: str) -> bool:
    """Whether it is the "A" of "A long road", and not of "Along the road"."""
    if letter not in _WORDS:
        return False
    uses, letter, rest = word_list(language), letter.lower(), rest.lower()
    if letter + rest not in uses or rest not in uses:
        return letter + rest not in uses and rest in uses and letter in uses
    if len(starts) > 1 and starts[0].left - starts[1].left > 0.15 * starts[0].size:
        return True  # the space after the letter was set
    return uses.get(letter, 0) * uses[rest] > uses[letter + rest] * sum(uses.values())
