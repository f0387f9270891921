"""Whether two sided sentences are on one side, from all but the judge, and so for every pair."""

from collections.abc import Sequence

import numpy as np

from tellings.accounts.roles import Roles
from tellings.judge.read_pool import ReadPool, averaged, same
from tellings.models.arrays import Floats, unit
from tellings.models.learned import Learned


def affinity(event: ReadPool, roles: Roles, rows: Sequence[int], weights: Learned) -> Floats:
    """The log-odds for each two of the rows, and zero for a row with itself."""
    odds = weights.network("affinity")(affinity_features(event, roles, rows))
    return np.asarray(odds * (1 - np.eye(len(rows))), np.float32)


def affinity_features(event: ReadPool, roles: Roles, rows: Sequence[int]) -> Floats:
    block, sided = np.ix_(rows, rows), roles.sided
    statements = [event.statements[row] for row in rows]
    around = (event.same_speech + event.same_voice + 0.3 * event.near(1.5)) * sided

    def product(values: np.ndarray) -> Floats:
        """Above zero where two rows depart from the sided sentences' mean in one direction."""
        centred: np.ndarray = (values - np.average(values, axis=0, weights=sided))[rows]
        centred = unit(centred) if centred.ndim > 1 else centred[:, None]
        return np.asarray(centred @ centred.T, np.float32)

    vectors: np.ndarray = event.pool.vectors - np.average(event.pool.vectors, axis=0, weights=sided)
    defends: np.ndarray = roles.defends - np.average(roles.defends, weights=sided)
    speaking = np.array([statement.voice is not None for statement in statements])
    names = [set((s.speaker or "").casefold().split()[-1:]) for s in statements]
    words = [set(s.text.casefold().replace("’", "'").replace("'", " ").split()) for s in statements]
    named = np.array([[bool(name & own) for own in words] for name in names])
    denying = np.array([statement.negated or statement.denies for statement in statements])
    opposite = denying[:, None] != denying
    outlets = [event.pool.sentences[row].passage.metadata for row in rows]
    planes = [
        event.cosines[block],
        event.word_cosines[block],
        product(vectors),
        product(vectors + averaged(around, vectors)),
        product(defends),
        product(defends + averaged(around, defends)),
        product(averaged(event.same_document * sided, defends)),
        np.abs(defends[rows, None] - defends[rows]),
        event.same_voice[block],
        event.same_speech[block],
        event.same_passage[block],
        event.same_document[block],
        event.near(1)[block],
        event.near(5)[block],
        same([fields.get("outlet") or fields.get("source") for fields in outlets]),
        same([statement.date for statement in statements]),
        same([" ".join(name) or None for name in names]),
        speaking[:, None] & speaking,
        speaking[:, None] != speaking,
        (named | named.T) & (event.same_voice[block] == 0),
        opposite,
        opposite * event.cosines[block],
        denying[:, None] & denying,
        np.full(opposite.shape, np.log(np.mean([len(text) for text in event.pool.texts]))),
    ]
    return np.stack(planes, axis=-1, dtype=np.float32)
