"""Whether a third account stands once the sentences are sorted, or is a facet of another.

Twelve candidates say little of that. Two whole accounts that are one do not contradict each other,
are as allied across as within, and share paragraphs.
"""

import numpy as np
from scipy.special import expit

from tellings.accounts.links import Links
from tellings.models.arrays import Floats


def third_features(
    links: Links, sides: Floats, belongs: Floats, heads: Floats, odds: float
) -> Floats:
    """One row, on the two accounts that are most alike. `odds` are those before the sorting."""
    members = np.eye(sides.shape[1], dtype=np.float32)[sides.argmax(axis=1)]
    held, stating = members * belongs[:, None], members * heads[:, None]
    judged, allied, supports, contradicts = links.verdicts()
    others = 1 - np.eye(len(links), dtype=np.float32)
    pairs = np.triu_indices(sides.shape[1], 1)

    def means(values: Floats, over: Floats, known: Floats, prior: float) -> tuple[Floats, Floats]:
        """Across each two accounts, and within either."""
        total = over.T @ (values * known) @ over
        mean: Floats = (total / (over.T @ known @ over + prior)).astype(np.float32)
        return mean[pairs], np.diag(mean)[np.array(pairs)]

    alliance, own_alliance = means(allied, held, judged, 0.3)
    support, own_support = means(expit(supports), stating, judged, 0.1)
    clash, own_clash = means(expit(contradicts), stating, judged, 0.1)
    beside, _ = means(links.among(links.event.same_passage), held, others, 0.3)
    features = [
        (alliance - own_alliance.min(axis=0)).max(),
        (support - own_support.min(axis=0)).max(),
        (clash - own_clash.mean(axis=0)).min(),
        np.log(beside.max() + 0.003),
        held.sum(axis=0).min() / (held.sum() + 1e-6),
        np.clip(np.mean([len(text) for text in links.event.pool.texts]), 60, 160),
        odds,
    ]
    return np.array([features], np.float32)
