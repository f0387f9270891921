"""The pairs of sentences that the judge learns from."""

from collections.abc import Sequence
from itertools import combinations, combinations_with_replacement, product

import numpy as np

from tellings.accounts.answers import likely_answers
from tellings.accounts.links import Links
from tellings.accounts.rivals import SEEDS
from tellings.accounts.roles import Roles
from tellings.judge.evidence import Pair
from tellings.judge.read_pool import ReadPool
from tellings.judge.statements import read_claim
from tellings.models.runtime import Models
from tellings.training.accounts.labels import EventLabels, among

_NEAREST = 2  # sentences to a draft's line
_SIDED = 72  # pairs an event
_CLAIMED = 0.2  # the share of those that set a sentence against the labelled claims
_NEAR_PAIRS = 6  # an event, by meaning, and as many by wording
_ANSWERS = 24  # sentences an event that are read beside its question
_TIMES = 3  # that one sentence of a plan is taught


def draft_pairs(labels: EventLabels, event: ReadPool, models: Models) -> list[Pair]:
    """Each line of the draft with its nearest sentences, and its nearest evidence either way."""
    statements = event.statements
    pairs = []
    for line, vector in zip(
        labels.draft, models.encode([d.text for d in labels.draft]), strict=True
    ):
        nearest = np.argsort(-(event.pool.vectors @ vector), kind="stable")
        rows = nearest[:_NEAREST].tolist()
        for wanted in (line.supports, line.contradicts):
            rows += nearest[among(event.pool.texts, wanted)[nearest]][:1].tolist()
        pairs += [(statements[row], read_claim(line.text)) for row in dict.fromkeys(rows)]
    return pairs


def sided_pairs(labels: EventLabels, event: ReadPool) -> list[Pair]:
    """Sentences of each account against a core sentence of each, or against its claim."""
    sides, texts = labels.sides(event.pool.texts), event.pool.texts
    core, random = among(texts, labels.core), np.random.default_rng(0)
    fit = event.cosines - event.same_speech - 2 * np.eye(len(event))
    fit += random.gumbel(0, 0.15, fit.shape) - np.array([len(text) for text in texts]) / 800
    told = sorted(set(sides[core & (sides >= 0)]))
    pairs = []
    for side in told if len(told) > 1 else ():
        for row in random.permutation(np.flatnonzero(sides == side))[: _SIDED // len(told) ** 2]:
            if random.random() < _CLAIMED:
                claims = [read_claim(labels.claims[other]) for other in told]
            else:
                rows = (np.flatnonzero(core & (sides == other)).tolist() for other in told)
                claims = [event.statements[max(own, key=fit[row].item)] for own in rows]
            pairs += [(event.statements[row], claim) for claim in claims]
    return pairs


def point_pairs(labels: EventLabels, event: ReadPool) -> list[Pair]:
    """The nearest pairs across and within each point's sides, and pairs as near on no point."""
    cosines, statements, rows = event.cosines, event.statements, []
    for point in labels.points:
        sides = [np.flatnonzero(among(event.pool.texts, side)).tolist() for side in point]
        for ours, theirs in combinations_with_replacement(sides, 2):
            across = ours is not theirs
            pairs = product(ours, theirs) if across else combinations(ours, 2)
            rows += sorted(pairs, key=lambda pair: -cosines[pair])[: 1 + 2 * across]
    near = np.argwhere(np.triu((cosines > 0.55) & (cosines < 0.8), 1))
    rows += map(tuple, np.random.default_rng(0).permutation(near)[:_NEAR_PAIRS].tolist())
    alike = np.triu(event.word_cosines * (event.word_cosines < 0.9) * event.elsewhere, 1)
    rows += (divmod(int(n), len(event)) for n in np.argsort(-alike, None)[: 2 * _NEAR_PAIRS : 2])
    fuller = (sorted(pair, key=lambda row: -len(statements[row].claim)) for pair in rows)
    return [(statements[i], statements[j]) for i, j in fuller]


def answer_pairs(event: ReadPool, roles: Roles) -> list[Pair]:
    """The sentences that are likeliest to state an account, each with the question."""
    rows = likely_answers(roles, min(_ANSWERS, len(event) // 5))
    return [(event.statements[row], read_claim(event.question)) for row in rows]


def labelled_seeds(labels: EventLabels, links: Links, nodes: Sequence[int]) -> list[list[int]]:
    """The candidates of each account. One that takes no side joins its likes, as in use."""
    sides = labels.sides([links.statements[node].text for node in nodes])
    seeds = [np.array(nodes)[sides == side].tolist() for side in sorted(set(sides[sides >= 0]))]
    for node in np.array(nodes)[sides < 0].tolist() if seeds else ():
        max(seeds, key=lambda own: links.affinity[node, own].mean()).append(node)
    return [[own[0], *sorted(own[1:], key=nodes.index)][:SEEDS] for own in seeds]


def worth_teaching(
    labels: EventLabels,
    links: Links,
    planned: Sequence[tuple[int, int]],
    sorting: Sequence[tuple[int, int]],
) -> list[Pair]:
    """Planned pairs of two sided texts, each sentence a few times, and one for each that is not."""
    sided = labels.sides([statement.text for statement in links.statements]) >= 0
    sided[len(links.rows) :] = True
    random, seen, chosen = np.random.default_rng(0), np.zeros(len(links), int), []
    every = list(dict.fromkeys([*planned, *((i, j) for i, j in sorting if not sided[i])]))
    for i, j in (every[n] for n in random.permutation(len(every))):
        if sided[j] and seen[i] < (_TIMES if sided[i] else 1):
            seen[i] += 1
            chosen.append((links.statements[i], links.statements[j]))
    return chosen
