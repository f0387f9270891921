"""Which words of a tagged sentence are its claim, and what its speaker does with them."""

from itertools import groupby
from typing import Literal, NamedTuple

from tellings.attribution.mentions import Reading
from tellings.attribution.tagger import CONTENT, CUE, SOURCE
from tellings.attribution.tokens import CLOSES, INSIDE, OPENS, OUTSIDE
from tellings.text.language import word_set

Polarity = Literal["asserted", "denied", "reported"]

# No training text marks polarity, so these are listed.
_DENYING = word_set(
    "deny denies denied denying denial dispute disputes disputed disputing reject rejects rejected "
    "rejecting dismiss dismisses dismissed dismissing refute refutes refuted refuting"
)
_NEGATING = word_set(
    "not never no nobody none neither nor cannot without declined declines refused refuses "
    "declining refusing failed stopped"
)
_DOUBTING = word_set("whether if doubt doubts doubted wondered questioned unless")
# After these the content is a whole clause. After "blamed" or "called" it is a fragment.
_SAYING = word_set(
    "said says say saying told tells wrote writes added adds adding claimed claims insisted "
    "insists argued argues believes believed thinks testified tweeted according maintained "
    "maintains"
)
_FEWEST_WORDS = 3


class Claim(NamedTuple):
    start: int
    end: int
    polarity: Polarity = "asserted"
    unsaid: bool = False  # as in "Voss never claimed that"


def find_claim(reading: Reading, number: int) -> Claim:
    """The whole sentence, unless a speech tag can be cut off with the sense kept."""
    tokens, sentence, words = reading.tokens, reading.tokens.sentences[number], reading.folded
    whole = Claim(sentence.start, sentence.end)
    span = range(sentence.first, sentence.last)
    roles = dict(
        zip(span, reading.roles[span.start : span.stop].argmax(axis=1).tolist(), strict=True)
    )
    cues = [n for n in span if roles[n] == CUE and tokens.quoting[n] == OUTSIDE]
    if not cues:
        return whole
    pieces = _content(reading, span, roles)
    if not pieces:
        return whole
    first, last = max(pieces, key=lambda piece: piece[1] - piece[0])
    if pieces[0][0] < cues[0] < pieces[-1][0]:  # "It is," she said, "over."
        first, last = pieces[0][0], pieces[-1][1]
    leading = [n for n in cues if n < first]
    cue = leading[-1] if leading else cues[0]
    opening = cue
    while opening - 1 in cues:
        opening -= 1
    closing = first if leading else cue + 1
    # The claim's own first word may be taken for part of it: "said | whether", "denied | that".
    tag = words[max(span.start, opening - 3) if leading else opening - 1 : closing]
    tag = tag[max((n + 1 for n, w in enumerate(tag[:3]) if w == ","), default=0) :]
    sources = [words[n] for n in span if roles[n] == SOURCE and n < cue][:1]
    negated = any(w in _NEGATING or w.endswith("n't") for w in (*tag, *sources))
    direct = tokens.quoting[first] in (OPENS, INSIDE)
    denies = bool(leading) and not direct and not _DENYING.isdisjoint(words[opening:closing])
    doubts = not _DOUBTING.isdisjoint(words[opening:closing]) or words[first] == "whether"
    doubts |= bool(leading) and words[span.start] in ("if", "unless")
    clause = not leading or words[first] == "that" or not _SAYING.isdisjoint(words[opening:closing])
    clause |= direct and words[first - 1] in (",", ":", "that")
    if not (clause or denies or negated):
        return whole
    rest = [n for n in range(last, span.stop) if words[n][0].isalnum()]
    if leading and len(rest) > last - first:
        return whole  # Most of the sentence would be lost.
    first += words[first] == "that" and bool(leading) and not direct
    while first < last and not (words[first][0].isalnum() or words[first] in "$£€#@[("):
        first += 1
    while first < last and (words[last - 1] == "," or tokens.quoting[last - 1] == CLOSES):
        last -= 1
    if last - first < (1 if denies or negated else _FEWEST_WORDS):
        return whole
    polarity: Polarity = "reported" if negated or doubts else "denied" if denies else "asserted"
    return Claim(tokens.starts[first], tokens.end(last - 1), polarity, negated and not direct)


def _content(reading: Reading, span: range, roles: dict[int, int]) -> list[tuple[int, int]]:
    """The runs of reported words. A quotation is never cut, nor a run for a stray token."""
    quoting = reading.tokens.quoting
    held = {n: roles[n] == CONTENT or quoting[n] != OUTSIDE for n in span}
    pieces: list[tuple[int, int]] = []
    for is_content, run in groupby(span, held.__getitem__):
        places = list(run)
        if not is_content or all(roles[n] != CONTENT for n in places):
            continue
        if pieces and all(roles[n] != CUE for n in range(pieces[-1][1], places[0])):
            pieces[-1] = pieces[-1][0], places[-1] + 1
        else:
            pieces.append((places[0], places[-1] + 1))
    return pieces
