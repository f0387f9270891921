import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform

from tellings.events.clustering import average_link


@given(st.integers(2, 25), st.integers(0, 1000), st.sampled_from([0.15, 0.3, 0.6]))
def test_it_gives_the_groups_that_scipy_gives_for_the_full_matrix(size, seed, cut):
    rng = np.random.default_rng(seed)
    pairs = size * (size - 1) // 2
    links = rng.random(pairs) * (rng.random(pairs) < 0.4)
    labels = fcluster(linkage(1 - links, "average"), 1 - cut, "distance")
    expected = sorted(np.flatnonzero(labels == label).tolist() for label in set(labels))
    assert average_link(csr_array(squareform(links)), cut) == expected


def test_one_link_does_not_chain_two_groups():
    links = np.kron(np.eye(2), np.full((3, 3), 0.9))
    links[2, 3] = links[3, 2] = 0.8
    assert average_link(csr_array(links), 0.3) == [[0, 1, 2], [3, 4, 5]]


def test_identical_copies_make_one_group():
    assert average_link(csr_array(np.ones((301, 301))), 0.3) == [list(range(301))]
