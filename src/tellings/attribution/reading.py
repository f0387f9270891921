"""A document after the tagger has read it."""

from dataclasses import dataclass, field

import numpy as np

from tellings.attribution.capitals import find_names
from tellings.attribution.identities import Voice
from tellings.attribution.names import Name, fold
from tellings.attribution.tagger import CUE, SOURCE, Integers, tag, token_codes
from tellings.attribution.tokens import OUTSIDE, Tokens, tokenise
from tellings.attribution.weights import Model
from tellings.core.documents import Document
from tellings.models.arrays import Floats

NAME, PRONOUN, DESCRIPTION = range(3)


@dataclass(slots=True, eq=False)
class Mention:
    """`first:last` are its tokens.

    It `heads` a source that is it, and is `spoken_for` in one such as "a lawyer for Voss".
    """

    kind: int
    sentence: int
    first: int
    last: int
    voice: Voice | None = None
    heads: bool = False
    spoken_for: bool = False


@dataclass(slots=True)
class Reading:
    """`folded`, `codes`, `roles` and `states` run over tokens, and `mentions` over sentences."""

    document: Document
    tokens: Tokens
    folded: list[str]
    codes: Integers
    roles: Floats
    states: Floats
    names: list[Name]
    mentions: list[list[Mention]] = field(default_factory=list)

    def span(self, sentence: int) -> range:
        return range(self.tokens.sentences[sentence].first, self.tokens.sentences[sentence].last)

    def narrated(self, token: int) -> bool:
        """Whether a token stands outside quotation marks."""
        return self.tokens.quoting[token] == OUTSIDE

    def narrated_words(self, sentence: int) -> int:
        quoting, words = self.tokens.quoting, self.folded
        return sum(quoting[n] == OUTSIDE and words[n][0].isalnum() for n in self.span(sentence))

    def source_chance(self, mention: Mention) -> float:
        return float(self.roles[mention.last - 1, SOURCE])

    def cue_of(self, mention: Mention) -> int:
        """The token likeliest to be a mention's verb of saying: near it, and mostly after it."""
        span = self.span(mention.sentence)
        places = np.arange(span.start, span.stop)
        before = places < mention.first
        distance = np.where(before, 2 * (mention.first - places), np.abs(places - mention.last))
        chances = self.roles[span.start : span.stop, CUE]
        return span.start + int(np.argmax(chances / (1 + distance / 6)))


def read(document: Document, model: Model) -> Reading:
    tokens = tokenise(document)
    codes = token_codes(tokens, model.vocabulary)
    folded = [fold(word) for word in tokens.words]
    names = find_names(document.text, tokens, folded, model.common)
    return Reading(document, tokens, folded, codes, *tag(codes, model.weights), names)
