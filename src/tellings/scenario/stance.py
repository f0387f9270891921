"""How each candidate of a mixture stands towards the query, by the stock inference model.

Its three classes say little about evidence: that a cable was rusty neither entails nor
contradicts that it snapped. So linear probes, trained on rival mixtures, read its hidden state too.
Weights files that users have trained hold such probes. The tuned judge has its say in `camps`.
"""

from collections.abc import Sequence

import numpy as np

from tellings.models.arrays import Floats, softmax
from tellings.models.runtime import Models

# Rivals that share a topic come in short lists. In longer mixtures the calls would cost twenty
# times the rest of the work.
MAX_READ = 11


def readings(models: Models, query: str, candidates: Sequence[str]) -> Floats:
    return models.read([(candidate, query) for candidate in candidates])


def probe(read: Floats, probes: Floats) -> Floats:
    """Each probe's verdict on each candidate, relative to the other candidates."""
    return np.asarray((read - read.mean(0)) @ probes, np.float32)


def stance_cues(read: Floats, verdicts: Floats) -> Floats:
    """A row for the query, all zeros, and one for each candidate, relative to the others."""
    rows = np.hstack([2 * softmax(read[:, :3]), read[:, :3] / 2, 2 * verdicts])
    rows -= rows.mean(0)
    return np.vstack([np.zeros(rows.shape[1]), rows]).astype(np.float32)


def stance_width(probes: int) -> int:
    return 6 + probes
