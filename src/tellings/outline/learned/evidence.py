"""Which of the ranker's choices are good enough to show to a reader.

The ranker's chances are relative: it assumes that every heading has some passage. A reader is
better served by an empty heading than by the least bad guess.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from tellings.core.documents import Passage
from tellings.models.runtime import Models
from tellings.outline.learned.candidates import CONTEXT_CHARACTERS, CandidatePool
from tellings.outline.learned.shortlist import EncodedShortlist
from tellings.retrieval.proper_names import count_names

LEAST_CHANCE = 0.08
# The chance, the cosine to the heading alone, and a little for using the heading's words.
LEAST_EVIDENCE = 0.6
# At this cosine, a passage that has all of the heading's words needs only a slight chance.
PLAIN_COSINE = 0.3
# A heading that names a subject needs one passage at the first cosine, and shows none below the
# second, unless the passage has all of its words.
BEST_COSINE, LEAST_COSINE = 0.22, 0.15
# These name a part of any story, and their passages seldom resemble them.
GENERIC = (
    *("History", "Background", "Overview", "Description", "Characteristics", "Introduction"),
    *("Early life", "Personal life", "Career", "Biography", "Plot", "Production", "Design"),
    *("Development", "Reception", "Reaction", "Criticism", "Causes", "Aftermath", "Consequences"),
    *("Legacy", "Uses", "Examples", "Types", "Geography", "Organization", "Timeline"),
)
GENERIC_COSINE = 0.65


def convincing(
    models: Models, pool: CandidatePool, shortlist: EncodedShortlist, chances: np.ndarray
) -> np.ndarray:
    """The chances, with 0 for each pair of passage and heading that a reader should not see."""
    bags = pool.bags.only(shortlist.rows)
    cosines = shortlist.passages @ shortlist.headings.T
    covered = bags.coverage([pool.wording.title, *pool.wording.own[1:]])
    likely = (chances >= LEAST_CHANCE) & (chances + cosines + 0.2 * covered**2 >= LEAST_EVIDENCE)
    plain = (covered > 0.99) & (cosines >= PLAIN_COSINE) & (chances >= LEAST_CHANCE / 4)
    outline_terms = set().union(*pool.wording.paths)
    passages = [pool.passages[row] for row in shortlist.rows]
    fit = np.array([_says_something(terms, outline_terms) for terms in bags.terms])
    fit &= ~_on_another_subject(passages, pool.headings[0].path[0])
    shown = (likely | plain) & fit[:, None]
    attested = (shown & ((cosines >= BEST_COSINE) | (covered > 0.99))).any(axis=0)
    generic = (shortlist.headings @ models.encode(GENERIC).T).max(axis=1) >= GENERIC_COSINE
    shown &= generic | attested & ((cosines >= LEAST_COSINE) | (covered > 0.99))
    return np.asarray(chances * shown)


def _says_something(terms: Sequence[str], outline_terms: set[str]) -> bool:
    """Not a mere echo of a heading, nor the repeating captions of a photo gallery."""
    pairs = list(pairwise(terms[:600]))
    return len(set(terms) - outline_terms) >= 2 and len(set(pairs)) >= 0.66 * len(pairs)


def _on_another_subject(passages: Sequence[Passage], title: str) -> np.ndarray:
    """Marks the passages of look-alike articles, where the title holds a name.

    Such an article has names of its own, and none in common with any article that has the title's.
    """
    articles = {p.document.id: p.document for p in passages if len(p.document.spans) > 1}
    names = {
        key: set(count_names([document.text[:CONTEXT_CHARACTERS]]))
        for key, document in articles.items()
    }
    title_words = {"".join(filter(str.isalpha, word)) for word in title.lower().split()}
    known = set().union(*(own for own in names.values() if own & title_words))
    others = {key for key, own in names.items() if known and len(own) > 1 and not own & known}
    return np.array([passage.document.id in others for passage in passages], dtype=bool)
