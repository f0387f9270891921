"""The few sentences of a library that are worth judging against each claim of a draft."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from tellings.attribution.words import DENYING, REJECTING, SAYING
from tellings.core.filters import Filters
from tellings.judge.evidence import same_values
from tellings.judge.statements import Statement, read_claim
from tellings.models.arrays import Floats
from tellings.models.learned import Learned
from tellings.models.runtime import Models
from tellings.retrieval.document_sentences import Sentence, sentences_of
from tellings.retrieval.duplicates import fold_copies
from tellings.retrieval.idf import idf
from tellings.store.protocol import Store, Terms
from tellings.text.values.ranges import clashes

SIDES = ("supports", "contradicts")
JUDGED = 6  # sentences to a claim
_PASSAGES, _SENTENCES = 60, 80  # found for each claim, and encoded
_RANKED = 40  # the nearest of all the claims' sentences
# In a large library, the rest of the draft tells which story a claim belongs to.
_STORY_TERMS, _STORY_WEIGHT = 8, 0.2
WIDTH = 17


@dataclass(frozen=True, slots=True, eq=False)
class Candidates:
    """A claim's sentences, each with a row of features. `terms` are its own, and sum to one."""

    claim: Statement
    terms: Mapping[str, float]
    sentences: Sequence[Sentence]
    features: Floats

    def promise(self, weights: Learned) -> Floats:
        """For each sentence, the log-odds that it is evidence on each of the SIDES."""
        odds = [weights.network(f"near_{side}")(self.features) for side in SIDES]
        return np.stack(odds, axis=1).astype(np.float32)

    def best(self, weights: Learned, count: int = JUDGED) -> "Candidates":
        """The likeliest evidence for and against, by turns."""
        turns = np.argsort(-self.promise(weights), axis=0, kind="stable").ravel().tolist()
        return self.only(list(dict.fromkeys(turns))[:count])

    def only(self, rows: list[int]) -> "Candidates":
        sentences = [self.sentences[row] for row in rows]
        return Candidates(self.claim, self.terms, sentences, self.features[rows])


def find_candidates(
    store: Store, models: Models, claims: Sequence[str], filters: Filters
) -> list[Candidates]:
    terms = [_weighted(store, claim) for claim in claims]
    stems = cache(lambda text: frozenset(store.analyse(text)))
    sentences = fold_copies(_searched(store, terms, filters))
    vectors = models.encode([sentence.text for sentence in sentences])
    cosines = vectors @ models.encode(claims).T if sentences else np.zeros((0, len(claims)))
    documents = np.unique([sentence.document for sentence in sentences], return_inverse=True)[1]
    read, found = cache(read_claim), []
    for claim, own, cosine in zip(map(read, claims), terms, cosines.T, strict=True):
        held = np.array([share(own, stems(sentence.text)) for sentence in sentences])
        rows = np.argsort(-(cosine + 0.5 * held), kind="stable")[:_RANKED].tolist()
        features = [
            [
                cosine[row],
                cosine[row] - cosine.max(),
                held[row],
                held[row] - held.max(),
                math.log1p(rank),
                share(own, stems(lead_up(sentences[row]))) - held[row],
                cosine[documents == documents[row]].max() - cosine.max(),
                vectors[row] @ vectors[rows[:3]].mean(axis=0),
                *_wording(read(sentences[row].text), claim),
            ]
            for rank, row in enumerate(rows)
        ]
        table = np.array(features, np.float32).reshape(len(rows), WIDTH)
        found.append(Candidates(claim, own, [sentences[row] for row in rows], table))
    return found


def share(terms: Mapping[str, float], stems: frozenset[str]) -> float:
    return sum(weight for term, weight in terms.items() if term in stems)


def lead_up(sentence: Sentence) -> str:
    """The sentence with the words before it, about two sentences' worth, which name its subject."""
    return sentence.passage.document.text[max(0, sentence.start - 300) : sentence.end]


def _weighted(store: Store, claim: str) -> dict[str, float]:
    terms = list(dict.fromkeys(store.analyse(claim)))
    weights = idf(store.frequencies(terms), store.counts().passages) if terms else np.zeros(0)
    return dict(zip(terms, (weights / weights.sum()).tolist(), strict=True))


def _searched(
    store: Store, claims: Sequence[Mapping[str, float]], filters: Filters
) -> list[Sentence]:
    """In the order of their documents."""
    repeated = Counter(term for terms in claims for term in terms).most_common(_STORY_TERMS)
    story = {term: _STORY_WEIGHT for term, count in repeated if count > 1}
    claims = [terms for terms in claims if terms]
    queries = [Terms(story | dict.fromkeys(terms, 1.0)) for terms in claims]
    found: dict[str, dict[int, Sentence]] = defaultdict(dict)
    cut: dict[str, list[tuple[Sentence, frozenset[str]]]] = {}
    for terms, hits in zip(claims, store.search(queries, _PASSAGES, filters), strict=True):
        for id, passage in store.passages(
            [h.passage for h in hits if h.passage not in cut]
        ).items():
            sentences = sentences_of(passage, store.language)
            cut[id] = [(s, frozenset(store.analyse(s.text))) for s in sentences]
        own = [entry for hit in hits for entry in cut.get(hit.passage, ())]
        for sentence, _ in sorted(own, key=lambda entry: -share(terms, entry[1]))[:_SENTENCES]:
            found[sentence.document][sentence.start] = sentence
    return [found[id][start] for id in sorted(found) for start in sorted(found[id])]


def _wording(sentence: Statement, claim: Statement) -> list[float]:
    words = set(re.findall(r"\w+", sentence.text.lower()))
    return [
        math.log1p(len(sentence.stems)),
        sentence.negated,
        sentence.negated != claim.negated,
        not words.isdisjoint(DENYING | REJECTING),
        not words.isdisjoint(SAYING),
        any(mark in sentence.text for mark in '"“”'),
        same_values(sentence, claim),
        bool(clashes(sentence.values, claim.values)),
        bool(claim.values) and not sentence.values,
    ]
