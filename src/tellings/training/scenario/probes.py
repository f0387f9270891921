"""Linear probes on the inference model's hidden state, one for each family of rival mixtures."""

from collections.abc import Sequence
from zlib import crc32

import numpy as np

from tellings.evaluation.mixtures.mixture import Mixture
from tellings.models.arrays import Floats
from tellings.models.runtime import READING, Models
from tellings.scenario.stance import readings, stance_cues

FOLDS = 5
RIDGE = 6000.0
# What every family has in common counts for this much in each one's probe.
SHARED = 0.15


def fit_probes(
    families: Sequence[Sequence[Mixture]], models: Models
) -> tuple[Floats, list[list[Floats]]]:
    """The probes, and each mixture's stance cues.

    Those cues come from probes that never saw the mixture, or the network would learn to trust
    the probes more than they deserve.
    """
    if not families:
        return np.zeros((3 + READING, 0), np.float32), []
    mixtures = [mixture for family in families for mixture in family]
    models.read([(candidate, m.query) for m in mixtures for candidate in m.candidates])
    read = [readings(models, m.query, m.candidates) for m in mixtures]
    sizes = [len(rows) for rows in read]
    x = np.vstack([rows - rows.mean(0) for rows in read])
    scale = x.std(0) + 1e-3
    x /= scale
    y = np.concatenate([_centred_labels(mixture) for mixture in mixtures])
    family = np.repeat(np.repeat(range(len(families)), [len(f) for f in families]), sizes)
    fold = np.repeat([_fold(mixture) for mixture in mixtures], sizes)

    cells = [[(family == f) & (fold == k) for k in range(FOLDS)] for f in range(len(families))]
    grams = np.array([[x[cell].T @ x[cell] for cell in row] for row in cells])
    moments = np.array([[x[cell].T @ y[cell] for cell in row] for row in cells])
    shares = np.maximum(np.eye(len(families), dtype=np.float32), SHARED)

    def solve(folds: list[int]) -> Floats:
        gram = np.tensordot(shares, grams[:, folds].sum(1), 1)
        gram += RIDGE * np.eye(x.shape[1], dtype=np.float32)
        moment = shares @ moments[:, folds].sum(1)
        return np.asarray(np.linalg.solve(gram, moment[..., None])[..., 0].T, np.float32)

    verdicts = np.zeros((len(x), len(families)), np.float32)
    for k in range(FOLDS):
        verdicts[fold == k] = x[fold == k] @ solve([f for f in range(FOLDS) if f != k])
    cues = map(stance_cues, read, np.split(verdicts, np.cumsum(sizes)[:-1]))
    return solve(list(range(FOLDS))) / scale[:, None], [[next(cues) for _ in f] for f in families]


def _centred_labels(mixture: Mixture) -> Floats:
    labels = np.where(np.isin(range(len(mixture.candidates)), mixture.target), 1.0, -1.0)
    return np.asarray(labels - labels.mean(), np.float32)


def _fold(mixture: Mixture) -> int:
    """By a sentence that both sides' mixtures of one topic hold."""
    return crc32(ascii(max(mixture.query, *mixture.candidates, key=len)).encode()) % FOLDS
