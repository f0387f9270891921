"""What headings such as "History" or "Reception" tend to hold, whatever the subject."""

import numpy as np

from tellings.models.arrays import unit
from tellings.outline.learned.candidates import CandidatePool
from tellings.outline.learned.shortlist import EncodedShortlist


def heading_inputs(pool: CandidatePool, shortlist: EncodedShortlist) -> np.ndarray:
    """Each heading and its parent with the title's meaning taken out, and a mark for the title.

    A prior is a matrix that maps these to where the heading's passages lie among the page's.
    """
    title = shortlist.headings[0]
    bare = shortlist.headings - np.outer(shortlist.headings @ title, title)
    is_title = np.arange(len(bare)) == 0
    return np.column_stack([bare + 0.4 * bare[pool.wording.parents], is_title])


def centred(vectors: np.ndarray, belief: np.ndarray) -> np.ndarray:
    """How each passage differs from the typical passage of its page."""
    return unit(vectors - belief @ vectors / (belief.sum() + 0.5))
