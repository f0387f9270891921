"""The models of Wang, Durrett and Erk (2019), section 4.1, and their PAIRWISE baseline.

`c` holds a vector for each sentence, shaped (B, 1, N, d). The scenario's sentences, the paper's
t, are those rows of it that `state.member` marks. The last row is the <end> token.
"""

from collections.abc import Mapping

from tellings.scenario.array_ops import (
    Array,
    Weights,
    join,
    linear,
    only,
    perceptron,
    sigmoid,
    softmax,
)
from tellings.scenario.state import Scores, State

Inputs = Mapping[str, Array]


def attended(w: Weights, c: Array, member: Array) -> Array:
    """α(j,k) = softmax_k(c_jᵀ U t_k), and a_j = Σ_k α(j,k) t_k."""
    alpha = softmax(only(c @ w["U"] @ c.swapaxes(-1, -2), member[..., None, :]))
    return alpha @ c


def insertion_points(state: State, t: Array) -> Array:
    """Equation 2: m_k is the average of the sentences on either side, or the only one there."""
    beside = state.left + state.right
    return beside @ t / beside.sum(-1)[..., None].clip(min=1)


def ease_of_insertion(w: Weights, m: Array, a: Array, c: Array) -> Array:
    """Equation 3: z(k <- j) = m_kᵀ W [a_j; c_j], taken half by half."""
    left, d = m @ w["W"], c.shape[-1]
    return left[..., :d] @ a.swapaxes(-1, -2) + left[..., d:] @ c.swapaxes(-1, -2)


def relation(w: Weights, word_sums: Array, member: Array) -> Array:
    """r_j = linear(p_j), where p_j averages v(j,k) = Σ_a Σ_b w_aᵀ V w_b over the scenario.

    The double sum factorises to (Σ w_a)ᵀ V (Σ w_b), and V has low rank: V[:, l, :] is
    P diag(G[:, l]) Pᵀ. Averaging before the product changes nothing, since it is linear.
    """
    words = word_sums @ w["P"]
    scenario = member @ words / member.sum(-1)[..., None]
    p = (words[:, None] * scenario[:, :, None]) @ w["G"]
    return linear(w, "relation", p)[..., 0]


def comp(w: Weights, inputs: Inputs, state: State) -> Scores:
    """Equation 1, on [a; c; a⊙c]: from a alone, every candidate would tie at the first step."""
    c, member = _with_end(w, inputs["vectors"], state)
    a = attended(w, c, member)
    on_a, on_c, on_both = w["compatibility"]
    return _apart_from_end(w, (a @ on_a + c @ on_c + (a * c) @ on_both)[:, :, None], state)


def comp_ins(w: Weights, inputs: Inputs, state: State) -> Scores:
    """Equations 4 and 5. The maximum over k is taken in `growing`."""
    c, member = _with_end(w, inputs["vectors"], state)
    m = insertion_points(state, inputs["vectors"][:, None])
    return _apart_from_end(w, ease_of_insertion(w, m, attended(w, c, member), c), state)


def comp_ins_rn(w: Weights, inputs: Inputs, state: State) -> Scores:
    """Equations 6 and 7: z(k <- j) + r_j."""
    z = comp_ins(w, inputs, state)
    # As in ELMo, a word has a vector in context and one without. The first kind's sum is, but
    # for its length, the sentence vector.
    word_sums = join(inputs["vectors"], inputs["word_sums"])
    return Scores(z.insert + relation(w, word_sums, state.member)[:, :, None], z.end)


def same_scenario(w: Weights, u: Array, v: Array) -> Array:
    """PAIRWISE's logit, from [u; v; u⊙v; |u−v|]. The factor brings products to the others' size."""
    return perceptron(w, "pair", join(u, v, u * v * u.shape[-1] ** 0.5, abs(u - v)))


def pairwise_chances(w: Weights, vectors: Array, sentence: int) -> Array:
    """The chance that each sentence shares a scenario with the given one."""
    return sigmoid(same_scenario(w, vectors[[sentence] * len(vectors)], vectors))


def _with_end(w: Weights, vectors: Array, state: State) -> tuple[Array, Array]:
    c = join(vectors, 0 * vectors[:, :1] + w["end"], axis=1)
    return c[:, None], join(state.member, 0 * state.member[..., :1])


def _apart_from_end(w: Weights, z: Array, state: State) -> Scores:
    """The <end> token goes after the last sentence only."""
    last = 1 if z.shape[2] == 1 else state.point * (1 - state.right.sum(-1))
    return Scores(z[..., :-1], (z[..., -1] * last).sum(-1) + w["end.bias"])
