"""How many accounts there are, and which sentences start each.

The likeliest core sentences are judged against each other. One learned model says whether they
have any quarrel. Another scores every set of one to three of them as the accounts' headings, by
how they clash and what each draws.
"""

from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from tellings.accounts.links import Links
from tellings.accounts.sorting import Seeds
from tellings.disputes.kinds import kind_asked
from tellings.models.arrays import Floats, softmax
from tellings.models.learned import Learned

CANDIDATES = 12  # at depth 1, which costs 66 calls
MOST_ACCOUNTS = 3
SEEDS = 4  # for each account
# The chance of a third account that is worth its calls. Nine in ten fictional ones pass it.
_WORTH_TRYING = 0.2


class Rivals(NamedTuple):
    """For each account, the nodes that start it, its likeliest heading first.

    Three accounts are on trial: they come with the best two, and the log-odds for three.
    """

    seeds: Seeds
    fewer: Seeds = ()
    odds: float = 0.0


def candidates(links: Links, count: int = CANDIDATES) -> list[int]:
    """Likely core sentences. Each that is taken makes its allies less wanted, so that an account
    that few outlets tell is among them too."""
    worth = links.roles.core[links.rows] ** 0.5
    allied, cosines = expit(2 * links.affinity), links.cosines
    chosen: list[int] = []
    for _ in range(min(count, len(worth))):
        told = allied[:, chosen].mean(axis=1) if chosen else 0.0
        repeated = cosines[:, chosen].max(axis=1, initial=0).clip(0.6, 0.95) - 0.6
        scores = worth * (1.25 - told) * (1 - 2 * repeated)
        scores[chosen] = -1
        chosen.append(int(scores.argmax()))
    return chosen


def pairs_among(links: Links, nodes: list[int]) -> list[tuple[int, int]]:
    """The fuller sentence of two is the better premise."""
    longest = sorted(nodes, key=lambda node: -len(links.statements[node].claim))
    return list(combinations(longest, 2))


def agreement_features(links: Links, nodes: list[int]) -> Floats:
    block = np.ix_(nodes, nodes)
    _, allied, supports, contradicts = (plane[block] for plane in links.verdicts())
    planes = [allied, supports, contradicts, links.affinity[block], links.cosines[block]]
    for stance in links.stances()[nodes].T:
        planes += [np.outer(stance, stance), np.abs(stance[:, None] - stance)]
    others = 1 - np.eye(len(nodes), dtype=np.float32)
    for plane in (allied, allied + planes[3]):
        # Allies agree in what they make of every third sentence.
        centred = (plane - plane.sum() / max(others.sum(), 1)) * others
        planes += [centred, np.tanh(centred) @ np.tanh(centred).T / len(nodes)]
        planes.append(np.tanh(plane / 2) @ np.tanh(plane / 2).T / len(nodes))
    return np.stack(planes, axis=-1, dtype=np.float32)


def agreement(links: Links, nodes: list[int], weights: Learned) -> Floats:
    """For each two candidates, from -1 for rivals to 1 for allies."""
    odds = weights.network("agreement")(agreement_features(links, nodes))
    return np.asarray(np.tanh(odds / 2) * (1 - np.eye(len(nodes))), np.float32)


def quarrel_features(links: Links, nodes: list[int]) -> Floats:
    """One row for the event, from two or more candidates."""
    i, j = (np.array(nodes)[own] for own in np.triu_indices(len(nodes), 1))
    _, allied, supports, contradicts = (plane[i, j] for plane in links.verdicts())
    readings = links.readings()
    sided = links.of(links.roles.sided) * expit(readings[:, 0])
    both, clearest = sided[i] * sided[j] + 1e-6, max(len(i) // 16, 1)
    features = [
        np.sort(allied)[:clearest].mean(),
        np.sort(contradicts)[-clearest:].mean(),
        *(np.average(own, weights=both) for own in (allied, expit(supports), expit(contradicts))),
        links.cosines[i, j].mean(),
        readings[nodes, -2].std(),  # of defending
        np.sort(links.roles.core)[-CANDIDATES:].mean(),
        np.clip(np.mean([len(text) for text in links.event.pool.texts]), 60, 160),
    ]
    return np.array([features], np.float32)


def options(count: int) -> list[tuple[int, ...]]:
    return [own for size in range(MOST_ACCOUNTS) for own in combinations(range(count), size + 1)]


def option_features(links: Links, nodes: list[int], agree: Floats) -> Floats:
    core, sided = (links.of(chance)[nodes] for chance in (links.roles.core, links.roles.sided))
    readings = links.readings()[nodes]
    own = np.stack([np.log(core + 1e-3), *(readings - readings.mean(axis=0)).T[:3]], axis=1)
    contradicts = expit(links.verdicts()[3][np.ix_(nodes, nodes)])
    weight = sided * core**0.5 / max(float((sided * core**0.5).sum()), 1e-6)
    both = np.outer(weight, weight) * (1 - np.eye(len(nodes)))
    both /= max(float(both.sum()), 1e-6)
    # Each bears on how many accounts there are. Causes have more rival answers than charges do.
    contexts = [
        (both * np.minimum(agree, 0)).sum(),
        (both * contradicts).sum(),
        np.clip(np.mean([len(text) for text in links.event.pool.texts]), 60, 160) / 50 - 2.2,
        float(kind_asked(links.event.question) == "cause") - 0.5,
        np.mean([links.statements[n].negated or links.statements[n].denies for n in nodes]) - 0.3,
    ]
    drawn, blocks = agree + np.eye(len(nodes)), []
    for size in range(1, min(MOST_ACCOUNTS, len(nodes)) + 1):
        heads = np.array(list(combinations(range(len(nodes)), size)))
        pulls = drawn[heads]  # (option, heading, candidate)
        members = (pulls.argmax(axis=1)[:, None] == np.arange(size)[:, None]).astype(np.float32)
        best, mass = pulls.max(axis=1), members @ weight
        shares = members / members.sum(axis=2, keepdims=True).clip(min=1)
        i, j = np.triu_indices(size, int(size > 1))
        between = [plane[heads[:, i], heads[:, j]] * (size > 1) for plane in (agree, contradicts)]
        apart = (shares @ agree @ shares.transpose(0, 2, 1))[:, i, j] * (size > 1)
        within = np.einsum("oai,ij,oaj->o", members, both * agree, members)
        kind = np.tile(np.eye(MOST_ACCOUNTS)[size - 1], (len(heads), 1))
        columns = [
            kind,
            *(kind * context for context in contexts),
            own[heads].mean(axis=1),
            own[heads, 0].min(axis=1),
            between[0].max(axis=1),
            *(plane.mean(axis=1) for plane in between),
            apart.max(axis=1),
            best @ weight,
            np.minimum(best, 0) @ weight,
            2 * within - (both * agree).sum(),
            np.log(mass.min(axis=1) + 0.02),
            ((members * pulls) @ weight / (mass + 1e-6)).min(axis=1),
        ]
        blocks.append(np.column_stack(columns))
    return np.vstack(blocks, dtype=np.float32)


def find_rivals(links: Links, nodes: list[int], weights: Learned) -> Rivals:
    agree, sets = agreement(links, nodes, weights), options(len(nodes))
    scores = weights.network("rivals")(option_features(links, nodes, agree))
    sizes = np.array(list(map(len, sets)))

    def best(size: int) -> Seeds:
        heads = sets[int(np.where(sizes == size, scores, -np.inf).argmax())]
        return _seeds(links, nodes, agree, list(heads))

    chances = np.bincount(sizes, softmax(scores), MOST_ACCOUNTS + 1) + 1e-6
    # Merging rivals is the worse error, so only the odds against a lone heading count here.
    doubt = min(float(np.log(chances[1] / chances[2:].sum())), 0)
    if len(nodes) < 2 or weights.network("agreed")(quarrel_features(links, nodes))[0] + doubt > 0:
        return Rivals(best(1))
    odds = float(np.log(chances[3] / chances[2]))
    if len(nodes) < 3 or expit(odds) < _WORTH_TRYING:
        return Rivals(best(2))
    return Rivals(best(3), best(2), odds)


def _seeds(links: Links, nodes: list[int], agree: Floats, heads: list[int]) -> Seeds:
    drawn = (agree + np.eye(len(nodes)))[:, heads]
    worth = links.of(links.roles.core)[nodes] ** 0.5
    seeds = []
    for number, head in enumerate(heads):
        lead = drawn[:, number] - np.delete(drawn, number, axis=1).max(axis=1, initial=-0.2)
        sure = [i for i in np.argsort(-lead * worth) if lead[i] > 0.4 and i not in heads]
        seeds.append([nodes[i] for i in (head, *sure)][:SEEDS])
    return seeds
