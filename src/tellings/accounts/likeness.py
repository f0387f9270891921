"""How alike sentences are in what sets them apart from the event's background.

Whole sentences on one event are all alike. With the question's words and the background's taken
out, "rusted cable snapped" is far from "gravel barge struck pier".
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from tellings.accounts.statements import content_words, stem
from tellings.models.arrays import Floats, unit
from tellings.models.runtime import Models
from tellings.text.speech import assertion, gives_cause


class Likeness:
    """Fitted to a pool: its sentences, with each one's chance of taking a side."""

    def __init__(self, models: Models, question: str, texts: Sequence[str], sided: Floats) -> None:
        self._models = models
        self._asked = set(map(stem, content_words(question)))
        self._gists: dict[str, Floats] = {}
        self._size = len(texts)
        self._uses: Counter[str] = Counter()
        self._background: dict[str, float] = {}
        for text, chance in zip(texts, sided.tolist(), strict=True):
            for word in set(map(stem, content_words(text))):
                self._uses[word] += 1
                self._background[word] = self._background.get(word, 0.0) + 1 - chance

    def between(self, texts: Sequence[str], others: Sequence[str]) -> Floats:
        """For each text and other, a mean of the cosines of their gists and their rare words."""
        place = {text: row for row, text in enumerate(dict.fromkeys([*texts, *others]))}
        fresh = [text for text in place if text not in self._gists]
        vectors = self._models.encode([self._gist(text) for text in fresh])
        self._gists.update(zip(fresh, vectors, strict=True))
        gists = np.array([self._gists[text] for text in place])
        gists = unit(gists - gists.sum(axis=0) / (len(place) + 3))
        words = self._rare_words(list(place))
        alike = (gists @ gists.T + 1.5 * words @ words.T) / 2
        return np.asarray(alike[np.ix_([place[t] for t in texts], [place[t] for t in others])])

    def _rare_words(self, texts: Sequence[str]) -> Floats:
        stems = [set(map(stem, content_words(text))) - self._asked for text in texts]
        shared = sorted(w for w, n in Counter(w for own in stems for w in own).items() if n > 1)
        held = np.array([[w in own for w in shared] for own in stems], np.float32)
        sizes = np.sqrt([1 + sum(self._weight(w) ** 2 for w in sorted(own)) for own in stems])
        return np.asarray(held * [self._weight(w) for w in shared] / sizes[:, None], np.float32)

    def _weight(self, word: str) -> float:
        uses = self._uses[word] + 1
        return float(np.log1p(self._size / uses)) * (1 - self._background.get(word, 0.0) / uses)

    def _gist(self, text: str) -> str:
        commonplace = max(2.0, self._size / 50)
        kept = [
            word
            for word in content_words(assertion(text))
            if stem(word) not in self._asked
            and self._background.get(stem(word), 0.0) < commonplace
            and not gives_cause(word)
        ]
        return " ".join(kept) or text
