"""Which of the ranker's choices are good enough to show to a reader."""

import numpy as np

from tellings.outline.learned.pool import Pool
from tellings.outline.learned.shortlist import Shortlist


def convincing(pool: Pool, shortlist: Shortlist, chances: np.ndarray) -> np.ndarray:
    return chances
