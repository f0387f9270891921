"""Which sentences of a library a claim's scenario is chosen from, and how each stands to it."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from tellings.judge.evidence import shared_words
from tellings.judge.read_pool import ReadPool, averaged
from tellings.judge.statements import read_claim
from tellings.judge.verdicts import Judge, Verdicts
from tellings.models.arrays import Floats, unit
from tellings.models.learned import Learned
from tellings.store.analysis import analyse

SHORTLIST = 48
STANDINGS = ("tells", "opposes")
_BACKERS = 4


@dataclass(frozen=True, slots=True, eq=False)
class Shortlist:
    """Rows of an event, in its order, and what is known of each against the claim.

    `backing` is one row, on the sentences that best bear the claim out.
    """

    rows: list[int]
    features: Floats
    backing: Floats

    def has_story(self, weights: Learned) -> bool:
        return bool(weights.network("judge_backed")(self.backing)[0] > 0)

    def odds(self, standing: str, weights: Learned) -> Floats:
        """The log-odds that each row tells the claim's story, or that it opposes it."""
        return np.asarray(weights.network(f"judge_{standing}")(self.features), np.float32)


def shortlist(
    event: ReadPool,
    judge: Judge,
    *,
    size: int = SHORTLIST,
    pinned: Collection[int] = (),
    dropped: Collection[int] = (),
) -> Shortlist:
    """The claim is the event's question. Half are chosen by likeness to it, and the rest also by
    likeness or nearness to those that take a side, since evidence seldom has the claim's words.
    """
    claim, pool = read_claim(event.question), event.pool

    def best(scores: Floats, kept: Collection[int], most: int) -> list[int]:
        ranked = [*kept, *np.argsort(-scores, kind="stable").tolist()]
        return sorted([row for row in dict.fromkeys(ranked) if row not in dropped][:most])

    def judged(rows: list[int]) -> Verdicts:
        return judge.compare([(event.statements[row], claim) for row in rows])

    first = best(pool.relevance, pinned, max(size // 2, len(pinned)))
    found = judged(first)
    wanted = expit(found.roles[:, 0, 0]) * (0.3 + expit(found.allied))
    likeness = (pool.vectors - pool.vectors.mean(0)) @ (wanted @ pool.vectors[first]) / wanted.sum()
    voices = event.same_speech + 0.5 * event.same_voice + 0.3 * event.near(1)
    beside = (voices[:, first].clip(max=1) * wanted).max(axis=1)
    rows = best(pool.relevance + likeness + 0.3 * beside, first, max(size, len(first)))
    found = judged(rows)
    return Shortlist(rows, _features(event, rows, found), _backing(event, rows, found))


def _backing(event: ReadPool, rows: list[int], found: Verdicts) -> Floats:
    """The judge passes over one wrong word, so the claim's words that they lack count too."""
    best = np.argsort(-found.supports, kind="stable")[:_BACKERS]
    odds, stems = logit(found.supports[best].clip(1e-3, 1 - 1e-3)), read_claim(event.question).stems
    unheld = stems.difference(*(analyse(event.statements[rows[n]].text, "en") for n in best))
    return np.array([[odds.max(), odds.mean(), len(unheld) / max(len(stems), 1)]], np.float32)


def _features(event: ReadPool, rows: list[int], found: Verdicts) -> Floats:
    claim, block = read_claim(event.question), np.ix_(rows, rows)
    sided, relevance = expit(found.roles[:, 0, 0]), event.pool.relevance[rows]
    chances = np.stack([found.supports, found.contradicts], axis=1).clip(1e-3, 1 - 1e-3)
    # Some claims find allies everywhere, so a verdict also counts against the claim's usual one.
    lean = found.allied - np.average(found.allied, weights=sided)
    own = np.column_stack([sided, sided * np.tanh(found.allied / 2), sided * np.tanh(lean / 2)])
    centred = unit(event.pool.vectors[rows] - event.pool.vectors[rows].mean(axis=0))
    likes = np.exp(6 * (centred @ centred.T - 0.5)) * (1 - np.eye(len(rows), dtype=np.float32))
    near = [m[block] for m in (event.same_voice, event.same_speech, event.near(1.5))]
    columns = [
        logit(chances),
        found.allied,
        lean,
        found.roles[:, 0],
        own,
        *(averaged(links, own) for links in (*near, likes)),
        relevance,
        relevance - relevance.max(),
        [shared_words(event.statements[row], claim) for row in rows],
        # Whether anything bears the claim out, and whether anything contests it.
        np.tile(logit(chances).max(axis=0), (len(rows), 1)),
    ]
    return np.column_stack(columns).astype(np.float32)
