"""The default model: the paper's insertion model, over a view of the whole mixture.

The paper scores a candidate against the scenario alone. Here every pair of sentences first gets
a link vector, refined by the links around it, so that a candidate is also judged by how well it
fits the rival camps. Insertion has a direction, which equation 2 lacks.
"""

from typing import NamedTuple

from tellings.scenario.array_ops import (
    Array,
    Weights,
    join,
    largest,
    linear,
    log_sigmoid,
    log_sum_exp,
    namespace,
    only,
    perceptron,
    relu,
    sigmoid,
    stack,
)
from tellings.scenario.paper import Inputs
from tellings.scenario.stance import MAX_READ
from tellings.scenario.state import Scores, State

HEADS = 8
ROUTES = 4


class PairLinks(NamedTuple):
    """Logits for each pair (i, j), shaped (B, N, N)."""

    together: Array  # they share a scenario
    precedes: Array  # i comes somewhere before j
    follows_on: Array  # j comes straight after i


def links(w: Weights, inputs: Inputs) -> PairLinks:
    meaning = join(inputs["vectors"], inputs["word_sums"])
    own = relu(linear(w, "meaning", meaning) + linear(w, "surface", inputs["surface"]))
    lateness = perceptron(w, "place", own)
    if own.shape[1] <= MAX_READ + 1:
        # Rival mixtures are short, and too few to learn from what each sentence says: it would be
        # learned by heart. Their links see only what kind of text the whole mixture is.
        own = 0 * own + own.mean(1)[:, None]
    traits = join(own, inputs["stance"])
    link = relu(
        linear(w, "cues", join(inputs["cues"], _agreement(w, own), _likeness(w, inputs, own)))
        + linear(w, "first", traits)[:, :, None]
        + linear(w, "second", traits)[:, None]
    )
    for layer in range(sum(name.endswith("update.bias") for name in w)):
        link = link + _camps(w, f"camps.{layer}", link)
    out = linear(w, "links", link)
    together, order = out[..., 0], out[..., 1] + lateness[:, None]
    return PairLinks(together + _flip(together), order - _flip(order), out[..., 2])


def _agreement(w: Weights, own: Array) -> Array:
    """Learned bilinear matches, such as of person and tense."""
    shape = (*own.shape[:2], HEADS, -1)
    left, right = (linear(w, side, own).reshape(shape).swapaxes(1, 2) for side in ("left", "right"))
    return namespace(own).moveaxis(left @ right.swapaxes(-1, -2), 1, -1)


def _likeness(w: Weights, inputs: Inputs, own: Array) -> Array:
    """The cosine after a learned correction, which stands in for fine-tuning the encoder."""
    moved = inputs["vectors"] + linear(w, "correction", own) / 30
    moved = moved / (moved * moved).sum(-1)[..., None] ** 0.5
    return (8 * moved @ moved.swapaxes(-1, -2) - 1)[..., None]


def _camps(w: Weights, layer: str, link: Array) -> Array:
    """Revise link (i, j) by the routes i -> k -> j, and by the other links of i and of j."""
    xp = namespace(link)
    routes = xp.moveaxis(linear(w, f"{layer}.routes", link), -1, 1)
    gate, value = sigmoid(routes[:, :ROUTES] - 1), routes[:, ROUTES:]
    through = xp.moveaxis(gate @ value / (gate.sum(-1)[..., None] + 0.5), 1, -1)
    around = join(link.mean(2), largest(link, 2))
    hidden = relu(
        linear(w, f"{layer}.hidden", join(link, through, _flip(through)))
        + linear(w, f"{layer}.first", around)[:, :, None]
        + linear(w, f"{layer}.second", around)[:, None]
    )
    return linear(w, f"{layer}.update", hidden)


def _flip(pairs: Array) -> Array:
    return pairs.swapaxes(1, 2)


def choose(w: Weights, found: PairLinks, state: State) -> Scores:
    """z(k <- j): how well j belongs, plus the log-chance of point k given that it does."""
    xp, member, rest = namespace(state.member), state.member, 1 - state.member
    together = found.together
    size = member.sum(-1)[..., None]
    with_scenario = member @ together / size
    with_query = together[:, :1]
    apart = 1 - xp.eye(together.shape[-1], dtype=together.dtype)
    chance = sigmoid(together) * apart
    belonging = sigmoid(with_scenario) * rest
    to_come = belonging.sum(-1)[..., None]
    evidence = stack(
        with_scenario,
        with_query,
        largest(only(together[:, None], member[..., None]), 2),
        xp.log(0.1 + belonging @ chance),
        xp.log(0.1 + (rest - belonging) @ chance),
        xp.log(size),
    )
    fit = with_scenario + with_query + perceptron(w, "fit", evidence)
    best = largest(only(fit, rest), -1)[..., None].clip(min=-20)
    signs = join(best, xp.log(size), xp.log(0.1 + to_come), xp.log(1 + rest.sum(-1))[..., None])
    return Scores(fit[:, :, None] + placement(w, found, state), perceptron(w, "end", signs))


def placement(w: Weights, found: PairLinks, state: State) -> Array:
    """The log-chance of each insertion point for each sentence, shaped (B, S, K, N)."""
    in_order, next_to = log_sigmoid(found.precedes)[:, None], found.follows_on[:, None]
    later = state.member[:, :, None] - state.earlier
    order = state.earlier @ in_order + later @ in_order.swapaxes(-1, -2)
    after_left = state.left @ next_to
    broken = (after_left * state.right).sum(-1)[..., None]
    flow = after_left + state.right @ next_to.swapaxes(-1, -2) - broken
    scores = only(w["order"] * order + flow, state.point[..., None])
    return scores - log_sum_exp(scores.swapaxes(-1, -2))[:, :, None]


def default(w: Weights, inputs: Inputs, state: State) -> Scores:
    return choose(w, links(w, inputs), state)
