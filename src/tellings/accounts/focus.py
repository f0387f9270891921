"""Narrowing the roles to the question at hand.

Long reports hold many positions on other matters, which the role models cannot tell from answers.
"""

import numpy as np

from tellings.accounts.roles import Roles
from tellings.models.arrays import Floats
from tellings.retrieval.pool import Pool
from tellings.retrieval.voices import neighbourhood

_FOCUSED = 150  # sentences: a pool this small is taken to be all on the question


def focus(pool: Pool, roles: Roles, claims: Floats) -> Roles:
    """`claims` are the vectors of the user's claims, near which any sentence may take a side."""
    thesis, sided = roles
    relevance = np.vstack([pool.question, claims]) @ pool.vectors.T
    if len(pool.sentences) > _FOCUSED:
        own = relevance.max(axis=0)
        carried = np.maximum(own, (neighbourhood(pool.sentences) ** 0.15 * own).max(axis=1))
        strictness = min(float(np.log2(len(own) / _FOCUSED)), 1.0)
        bar = np.sort(own)[-_FOCUSED // 3]
        thesis = thesis + 25 * strictness * np.minimum(own - bar, 0.04)
        sided = sided + 25 * strictness * np.minimum(carried - bar, 0.0)
    if len(claims):
        sided = np.maximum(sided, 20 * (relevance[1:].max(axis=0) - 0.66))
    return Roles(thesis, sided)
