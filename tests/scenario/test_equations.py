"""The vectorised models against the paper's equations, written out as loops."""

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from tellings.scenario import paper
from tellings.scenario.growing import Step, grow
from tellings.scenario.state import Scores, State, state_of
from tellings.training.scenario.examples import MixtureExample, pair_labels, right_moves
from tellings.training.scenario.losses import marginal_log_likelihood

RNG = np.random.default_rng(0)
D, N, SCENARIO = 4, 6, [3, 0, 5]
SHAPES = {"U": (D, D), "W": (D, 2 * D), "end": D, "end.bias": 1, "compatibility": (3, D)}
SHAPES |= {"P": (2 * D, 3), "G": (3, 2), "relation.weight": (2, 1), "relation.bias": 1}
W = {name: RNG.normal(size=shape) for name, shape in SHAPES.items()}
WORDS = [RNG.normal(size=(length, 2 * D)) for length in (2, 3, 1, 4, 2, 3)]
SUMS = np.array([words.sum(0) for words in WORDS])
C = SUMS[:, :D]
INPUTS = {"vectors": C[None], "word_sums": SUMS[None, :, D:]}
STATE = state_of([[SCENARIO]], N)
T = C[SCENARIO]
POINTS = [T[0], (T[0] + T[1]) / 2, (T[1] + T[2]) / 2, T[2]]


def attended(c):
    alpha = np.exp([c @ W["U"] @ t for t in T])
    return alpha / alpha.sum() @ T


def z(m, c):
    return m @ W["W"] @ np.concatenate([attended(c), c])


def test_comp():
    wanted = [W["compatibility"].ravel() @ np.r_[attended(c), c, attended(c) * c] for c in C]
    assert paper.comp(W, INPUTS, STATE).insert[0, 0, 0] == pytest.approx(wanted)


def test_comp_ins():
    scores = paper.comp_ins(W, INPUTS, STATE)
    assert scores.insert[0, 0] == pytest.approx(np.array([[z(m, c) for c in C] for m in POINTS]))
    assert scores.end[0] == pytest.approx(z(POINTS[-1], W["end"]) + W["end.bias"])


def test_the_relation_network_equals_its_sum_over_word_pairs():
    v = np.einsum("ar,rl,br->alb", W["P"], W["G"], W["P"])

    def r(j):
        sums = [sum(a @ (v @ b) for a in WORDS[j] for b in WORDS[k]) for k in SCENARIO]
        return (np.mean(sums, axis=0) @ W["relation.weight"] + W["relation.bias"])[0]

    wanted = [[z(m, C[j]) + r(j) for j in range(N)] for m in POINTS]
    assert paper.comp_ins_rn(W, INPUTS, STATE).insert[0, 0] == pytest.approx(np.array(wanted))


def test_the_loss_sums_over_every_right_pair_and_ends_when_none_is_left():
    example = MixtureExample([None] * 5, [[2, 0, 4]], ordered=True)
    partials = [[[0], [0, 4], [2, 0, 4]]]
    right = right_moves([example], partials, 4)
    assert np.argwhere(right[0]).tolist() == [[0, 0, 2], [0, 1, 4], [1, 0, 2]]
    state = State(*map(torch.from_numpy, state_of(partials, 5)))
    even = Scores(torch.zeros(1, 3, 4, 5), torch.zeros(1, 3))
    loss = marginal_log_likelihood(even, state, torch.from_numpy(right))
    # Points times candidates, and <end>: 2 * 4 + 1, then 3 * 3 + 1, then 4 * 2 + 1.
    assert loss.item() == pytest.approx(-np.log([2 / 9, 1 / 10, 1 / 9]).mean())


def test_unlisted_distractors_are_not_taught_as_strangers():
    listed, unlisted = (MixtureExample([None] * 4, s, True) for s in ([[0, 1], [2, 3]], [[0, 1]]))
    together, known, order = pair_labels([listed, unlisted])
    assert (together[0, 2, 3], known[0, 2, 3], order[0, 2, 3], order[0, 3, 2]) == (1, 1, 1, -1)
    assert (known[1, 2, 3], known[1, 0, 3]) == (0, 1)


def test_growth_takes_the_best_pair_and_stops_at_the_end_token():
    def scorer(scenario):
        insert = np.zeros((len(scenario) + 1, 4), np.float32)
        insert[0, 2], insert[-1, 3] = 5, 3
        return Step(insert, end=1.0)

    assert grow(scorer, 4, None) == [2, 0, 3]
    assert grow(scorer, 4, 1) == [2, 0]
    assert sorted(grow(scorer, 4, 9)) == [0, 1, 2, 3]


@given(st.permutations(range(6)), st.integers(1, 6))
def test_state_marks_what_stands_around_each_point(order, length):
    scenario = order[:length]
    state = state_of([[scenario, order]], 6)
    assert state.point[0, 0].sum() == length + 1
    for k in range(length + 1):
        marked = [set(np.flatnonzero(mask[0, 0, k])) for mask in state[2:]]
        assert marked == [set(scenario[:k][-1:]), set(scenario[k : k + 1]), set(scenario[:k])]
