"""Inverse document frequency, in BM25's form."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def idf(holding: ArrayLike, total: float) -> NDArray[np.float64]:
    """For terms that `holding` of `total` texts hold. One that none holds is as rare as any."""
    holding = np.asarray(holding)
    return np.asarray(np.log1p((np.maximum(total - holding, 0) + 0.5) / (holding.clip(1) + 0.5)))
