"""Which account each sentence is for, and whether it belongs in one at all.

A sentence is judged against the nearest seed of each account. For some rounds it then also takes
after its speaker, its neighbours and its likes, as far as a learned model finds that they count.
"""

from collections.abc import Mapping, Sequence

import numpy as np
from scipy.special import expit

from tellings.accounts.links import Links
from tellings.judge.read_pool import averaged
from tellings.models.arrays import Floats, softmax, unit
from tellings.models.learned import Learned

ROUNDS = 4
JUDGED = 80  # sentences at depth 1
_LEAST_SIDED = 0.12  # the chance that makes a sentence worth its calls
NEAR_A_CLAIM = 8  # sentences that are judged for being nearest a user's claim

Seeds = Sequence[Sequence[int]]


def pairs_to_judge(links: Links, seeds: Seeds, most: int) -> list[tuple[int, int]]:
    cosines, sentences = links.cosines, len(links.rows)
    starting = {node for own in seeds for node in own}
    claims = sorted(node for node in starting if node >= sentences)
    nearest = np.argsort(-cosines[claims, :sentences], kind="stable")[:, :NEAR_A_CLAIM]
    likely = np.flatnonzero(links.roles.sided[links.rows] >= _LEAST_SIDED)
    nodes = dict.fromkeys([*nearest.T.ravel().tolist(), *likely.tolist()])
    fit = cosines + 0.3 * links.of(links.roles.core) - links.among(links.event.same_speech)
    return [
        (node, max(own[:3], key=lambda seed: fit[node, seed]))
        for node in list(nodes)[:most]
        for own in seeds
        if node not in own
    ]


def sort(links: Links, seeds: Seeds, weights: Learned, pins: Mapping[int, int]) -> Floats:
    """For each node and account, the chance that it is that account's, if it takes a side."""
    fixed = {own[0]: account for account, own in enumerate(seeds)} | dict(pins)
    sides = first_sides(links, seeds)
    for round_ in range(ROUNDS):
        sides = pinned(sides, fixed)
        sides = softmax(weights.network(f"sorting{round_}")(side_features(links, seeds, sides)))
    return pinned(sides, fixed)


def first_sides(links: Links, seeds: Seeds) -> Floats:
    sides = np.zeros((len(links), len(seeds)), np.float32)
    for account, own in enumerate(seeds):
        sides[list(own), account] = 1
    return sides


def pinned(sides: Floats, fixed: Mapping[int, int]) -> Floats:
    sides = sides.astype(np.float32)
    sides[list(fixed)] = np.eye(sides.shape[1])[list(fixed.values())]
    return sides


def side_features(links: Links, seeds: Seeds, sides: Floats) -> Floats:
    """(node, account, feature), each less its mean over the accounts."""
    features = _draws(links, seeds, sides)
    return np.asarray(features - features.mean(axis=1, keepdims=True), np.float32)


def belonging(links: Links, seeds: Seeds, sides: Floats, weights: Learned) -> Floats:
    """The chance that each node tells or supports its likeliest account."""
    odds = weights.network("belonging")(belonging_features(links, seeds, sides))
    return np.asarray(expit(odds), np.float32)


def belonging_features(links: Links, seeds: Seeds, sides: Floats) -> Floats:
    event, readings = links.event, links.readings()
    draws = _draws(links, seeds, sides)
    own = draws[np.arange(len(links)), sides.argmax(axis=1)]
    judged, _, supports, contradicts = links.verdicts()
    read = readings[:, :1] - np.average(readings[:, 0], weights=readings[:, -1] + 1e-6)
    around = [links.among(m) for m in (event.near(1.5), event.same_speech, event.same_voice)]
    around.append(np.exp(12 * (links.cosines - 0.7)))
    columns = [
        sides.max(axis=1),
        np.log(1.01 - sides.max(axis=1)),
        (judged * expit(supports)).max(axis=1),
        (judged * expit(contradicts)).max(axis=1),
        np.full(len(links), len(seeds) == 1),
        np.full(len(links), len(links) > len(links.rows)),
        np.full(len(links), np.log(np.mean([len(s.text) for s in event.statements]))),
    ]
    parts = [links.of(links.roles.logits), readings, own, own - draws.mean(axis=1)]
    parts += [averaged(matrix * readings[:, -1], read) for matrix in around]
    return np.hstack([*parts, np.stack(columns, axis=1)], dtype=np.float32)


def _draws(links: Links, seeds: Seeds, sides: Floats) -> Floats:
    """What draws each node to each account."""
    event, cosines, affinity = links.event, links.cosines, links.affinity
    held = sides * links.of(links.roles.sided, claim=1)[:, None]
    judged, allied, supports, contradicts = links.verdicts()
    # Some seeds find allies everywhere, so a verdict also counts against the seed's usual one.
    usual = (allied @ links.of(links.roles.sided)) / (judged @ links.of(links.roles.sided) + 3)
    started = first_sides(links, seeds)
    of_claim = (np.arange(len(links)) >= len(links.rows)).astype(np.float32)
    planes = [
        (verdict * judged) @ sides / (judged @ sides + 0.3)
        for verdict in (
            allied,
            allied * of_claim,
            allied - usual,
            expit(supports),
            expit(contradicts),
        )
    ]
    near = [event.same_voice, event.same_speech, event.same_passage, event.same_document]
    near += [event.near(1), event.near(4), (event.word_cosines / 0.3) ** 2 * event.elsewhere]
    for matrix in [*map(links.among, near), np.exp(12 * (cosines - 0.7))]:
        planes.append(matrix @ held / (matrix @ held.sum(axis=1, keepdims=True) + 0.5))
    mass = held.sum(axis=0) + 1e-6
    mean = np.average(links.vectors, axis=0, weights=links.of(links.roles.sided) + 1e-6)
    centred = unit(links.vectors - mean)
    likeness = centred @ centred.T * (1 - np.eye(len(links)))
    stances = links.stances()
    spoken = links.among(event.same_voice + event.same_speech) * held.sum(axis=1)
    for stance in np.hstack([stances, averaged(spoken, stances)]).T:
        planes.append(np.outer(stance, stance @ held / mass))
    planes.append(np.outer(stances.sum(axis=1), stances[:, 0] @ started / started.sum(axis=0)))
    planes += [
        affinity @ held / mass,
        affinity @ started / started.sum(axis=0).clip(min=1),
        np.log1p(np.maximum(affinity, 0) ** 2 @ held),
        likeness @ held / mass,
        likeness @ (started * of_claim[:, None]),
        (cosines[:, :, None] * started).max(axis=1),
        np.broadcast_to(np.log(mass / mass.sum() + 0.05), sides.shape),
        started,
    ]
    return np.stack(planes, axis=-1, dtype=np.float32)
