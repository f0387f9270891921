"""A closer look at the sentences that may state an account: the judge reads each beside the
question. It tells an answer from its evidence, or from both sides at once, better than the roles.
"""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from tellings.accounts.roles import Roles
from tellings.judge.read_pool import ReadPool
from tellings.judge.statements import read_claim
from tellings.judge.verdicts import Judge
from tellings.models.arrays import Floats
from tellings.models.learned import Learned

ANSWERS = 30  # sentences at depth 1
REREAD = ("sided", "core", "mixed")


def reread(event: ReadPool, roles: Roles, judge: Judge, weights: Learned, depth: int = 1) -> Roles:
    rows = likely_answers(roles, depth * ANSWERS)
    features, better = answer_features(event, roles, rows, judge), {}
    for role in REREAD:
        better[role] = getattr(roles, role).copy()
        better[role][rows] = expit(weights.network(f"answer_{role}")(features))
    return replace(roles, **better)


def likely_answers(roles: Roles, count: int = ANSWERS) -> list[int]:
    return [int(row) for row in np.argsort(-roles.core, kind="stable")[:count]]


def answer_features(event: ReadPool, roles: Roles, rows: list[int], judge: Judge) -> Floats:
    question = read_claim(event.question)
    found = judge.compare([(event.statements[row], question) for row in rows])
    read = np.column_stack([found.logits[:, 0], found.roles[:, 0, :3]])
    # Some questions find answers everywhere.
    relative = read - np.average(read, axis=0, weights=roles.core[rows] + 1e-6)
    length = np.full(len(rows), np.log(np.mean([len(text) for text in event.pool.texts])))
    return np.column_stack([roles.logits[rows], read, relative, length]).astype(np.float32)
