"""The tagger's words, and what the sentence encoder already knows of them."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from tokenizers import Tokenizer

from tellings.attribution.tagger import spelling
from tellings.attribution.tokens import Tokens
from tellings.core.progress import Progress
from tellings.models.arrays import Floats, unit
from tellings.models.catalogue import ENCODER
from tellings.models.install import install

_FEWEST_USES = 4


def word_table(texts: Sequence[Tokens], width: int) -> tuple[list[str], Floats]:
    """The words, commonest first, and their vectors after a zero row for unknown words."""
    install(ENCODER, Progress())
    pieces = Tokenizer.from_file(str(ENCODER.folder / "tokenizer.json"))
    pieces.no_padding()
    uses = Counter(spelling(word)[0] for tokens in texts for word in tokens.words)
    kept = {word for word, count in uses.items() if count >= _FEWEST_USES}
    kept |= {word for word in pieces.get_vocab() if word.isalpha() and word.isascii()}
    words = sorted(kept, key=lambda word: (-uses[word], word))
    table = np.load(ENCODER.folder / "word.npy").astype(np.float32)
    spelt = pieces.encode_batch(words, add_special_tokens=False)
    vectors = unit(np.array([table[word.ids or [0]].mean(axis=0) for word in spelt]))
    # The principal axes of the words as they are used, or names and rare nouns would fill them.
    weights = np.sqrt([uses[word] for word in words])
    vectors -= np.average(vectors, axis=0, weights=weights)
    axes = np.linalg.eigh((vectors.T * weights) @ vectors)[1][:, -width:]
    reduced = vectors @ axes
    return words, np.vstack([np.zeros(width), reduced / reduced.std()]).astype(np.float32)


def common_words(texts: Sequence[Tokens]) -> set[str]:
    """The words that are often in lower case where they do not open a sentence."""
    lower, upper = Counter[str](), Counter[str]()
    for tokens in texts:
        for sentence in tokens.sentences:
            for word in tokens.words[sentence.first + 1 : sentence.last]:
                (lower if word.islower() else upper)[word.lower()] += 1
    return {word for word, count in lower.items() if 2 * count > upper[word] and word.isalpha()}
