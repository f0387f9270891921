"""Which of an account's sentences state it alone: not a doubt of it, nor both sides at once."""

import numpy as np
from scipy.special import expit, logit

from tellings.accounts.links import Links
from tellings.accounts.roles import form_features
from tellings.accounts.sorting import Seeds, first_sides
from tellings.models.arrays import Floats, unit
from tellings.models.learned import Learned


def heading_chances(
    links: Links, seeds: Seeds, sides: Floats, belongs: Floats, weights: Learned
) -> Floats:
    """For each sentence node, the chance that it could head its account."""
    odds = weights.network("heading")(heading_features(links, seeds, sides, belongs))
    return np.asarray(expit(odds), np.float32)


def heading_features(links: Links, seeds: Seeds, sides: Floats, belongs: Floats) -> Floats:
    count, account = len(links.rows), sides.argmax(axis=1)
    allies = (account[:, None] == account) & ~np.eye(len(links), dtype=bool)
    rivals = account[:, None] != account
    core = links.of(links.roles.core, claim=1) * belongs
    judged, allied, supports, contradicts = links.verdicts()
    centred = unit(links.vectors - links.vectors.mean(axis=0))

    def mean(values: Floats, over: Floats) -> Floats:
        return np.asarray((values * over).sum(axis=1) / (over.sum(axis=1) + 0.3), np.float32)

    own_core = (allies * core).max(axis=1)
    columns = [
        logit(belongs.clip(1e-3, 1 - 1e-3)),
        np.log(1.01 - sides.max(axis=1)),
        np.log((core + 1e-3) / (np.maximum(own_core, core) + 1e-3)),
        first_sides(links, seeds).max(axis=1),
        np.isin(np.arange(len(links)), [own[0] for own in seeds]),
        links.of(links.event.pool.relevance),
        *(mean(centred @ centred.T, group * core) for group in (allies, rivals)),
        *(mean(allied, group * judged) for group in (allies, rivals)),
        mean(expit(supports), allies * judged),
        *(mean(expit(contradicts), group * judged) for group in (allies, rivals)),
        (expit(contradicts) * rivals * judged).max(axis=1),
    ]
    parts = [links.of(links.roles.logits), links.readings(), np.stack(columns, axis=1)]
    forms = [form_features(statement) for statement in links.statements[:count]]
    return np.hstack([np.hstack(parts)[:count], forms], dtype=np.float32)
