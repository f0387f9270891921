"""How large a corpus is (the paper's Table 2), and how hard its mixtures are (section 3.1)."""

import re
from collections.abc import Sequence
from statistics import fmean

from tellings.evaluation.mixtures.mixture import Mixture, Sentences
from tellings.models.arrays import Floats, unit
from tellings.models.runtime import Models


def corpus_statistics(scenarios: Sequence[Sentences]) -> dict[str, float]:
    vocabulary, words = set[str](), 0
    for scenario in scenarios:
        found = re.findall(r"\w+(?:['’]\w+)?", " ".join(scenario).lower())
        vocabulary.update(found)
        words += len(found)
    return {
        "scenarios": len(scenarios),
        "vocabulary": len(vocabulary),
        "words_per_scenario": round(words / len(scenarios), 1),
        "sentences_per_scenario": round(fmean(map(len, scenarios)), 1),
    }


def topic_similarity(mixtures: Sequence[Mixture], models: Models) -> float:
    """The mean cosine between the average word vectors of the target and of the distractors."""

    def average(sentences: Sequence[str]) -> Floats:
        return unit(models.word_sums(sentences).sum(axis=0))

    def similarity(mixture: Mixture) -> float:
        target = [mixture.query, *(mixture.candidates[i] for i in mixture.target)]
        rest = [s for i, s in enumerate(mixture.candidates) if i not in mixture.target]
        return float(average(target) @ average(rest))

    return round(fmean(map(similarity, mixtures)), 3)
