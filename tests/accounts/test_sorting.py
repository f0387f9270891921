"""The sorting, headings, edits and disputes, with a judge that knows the answers."""

import numpy as np
import pytest

from tellings.accounts.links import Links
from tellings.accounts.quarrel import parted
from tellings.accounts.reporting import report_on
from tellings.accounts.rivals import SEEDS, Rivals, pairs_among
from tellings.accounts.roles import find_roles
from tellings.accounts.telling import Telling, judge_against, trial, with_sure_sentences
from tellings.core.edits import NO_EDITS, Edits, Pin
from tellings.disputes.points import Point
from tellings.judge.read_pool import ReadPool
from tellings.judge.statements import read_sentences
from tellings.judge.verdicts import ROLES, Verdicts
from tellings.models.learned import shipped
from tellings.retrieval.pool import gather

QUESTION = "Why did the Orlen dam burst?"
RAIN = [
    "Engineers said the Orlen dam burst because record rain had overfilled the reservoir.",
    "Gauges at Orlen showed that a month of rain had fallen in one night.",
    "The water board blamed the burst of the Orlen dam on extreme rainfall.",
    "Its chairman, Ivo Brandt, said that water had poured over the crest for six hours.",
    "An inquiry concluded that the Orlen dam was overwhelmed by the storm.",
]
CRACKS = [
    "Residents say the Orlen dam burst because cracks in its wall were never repaired.",
    "A former keeper, Lena Voss, said she had reported leaks in the wall three times.",
    "The union blamed the burst of the Orlen dam on years of neglect.",
    "A leaked survey found that the concrete at Orlen was crumbling.",
    "Lena Voss said that the Orlen dam failed because its wall was rotten.",
]
BACKGROUND = [
    "The dam above Orlen burst on Monday and flooded the lower town.",
    "The dam at Orlen was built in 1931.",
    "A relief fund has opened at the town hall in Orlen.",
    "Schools in Orlen reopened on Thursday.",
    "The Orlen dam is 40 metres high.",
]
CLAIMS = ["Heavy rain overfilled the reservoir", "The wall was cracked and neglected"]


class ScriptedJudge:
    def __init__(self, *sides, calls=600):
        self.side_of = {text: number for number, side in enumerate(sides) for text in side}
        self.budget, self.asked = calls, set()

    @property
    def calls(self):
        return max(self.budget - len(self.asked), 0)

    def compare(self, pairs):
        self.asked.update(pairs)
        sides = [[self.side_of.get(s.text, np.nan) for s in pair] for pair in pairs]
        sides = np.array(sides, np.float32).reshape(len(pairs), 2)
        allied, rival = sides[:, 0] == sides[:, 1], np.abs(sides[:, 0] - sides[:, 1]) > 0
        roles = np.zeros((len(pairs), 2, ROLES), np.float32)
        roles[:, :, 0] = np.where(np.isnan(sides), -2, 2)
        stating = np.array([["Orlen dam" in s.text for s in pair] for pair in pairs], bool)
        stating = stating.reshape(len(pairs), 2) & ~np.isnan(sides)
        roles[:, :, 1], roles[:, :, 2] = np.where(stating, 2, -3), -3
        roles[:, :, 3] = np.nan_to_num(2 - 4 * sides)  # The first side defends.
        answers = stating[:, 0] & np.array([claim.text == QUESTION for _, claim in pairs], bool)
        chances = (np.float32(0.01 + 0.8 * own) for own in (allied | answers, rival))
        return Verdicts(*chances, np.float32(4.0 * allied - 4.0 * rival), roles)

    def read_untuned(self, pairs):
        found = self.compare(pairs)
        return np.log(np.stack([found.contradicts, found.supports, np.full(len(pairs), 0.2)], 1))


@pytest.fixture
def event(library, models):
    reports = zip(BACKGROUND, RAIN, CRACKS, strict=True)
    store = library(*((f"2030-03-0{n}", "\n\n".join(own)) for n, own in enumerate(reports, 1)))
    pool = gather(store, models, QUESTION)
    event = ReadPool(QUESTION, pool, read_sentences(pool.sentences, "en"))
    return event, find_roles(event, models, shipped("accounts"))


@pytest.fixture
def ask(event, models):
    def ask(judge=None, claims=(), edits=NO_EDITS):
        names = [*claims, *(pin.under for pin in edits.pins)]
        judge = judge or ScriptedJudge([*RAIN, CLAIMS[0]], [*CRACKS, CLAIMS[1]])
        vectors = dict(zip(names, models.encode(names), strict=True))
        weights = shipped("accounts"), shipped("judge")
        return report_on(*event, judge, *weights, claims=claims, vectors=vectors, edits=edits)

    return ask


def texts(quotes):
    return {quote.text for quote in quotes}


def told(found):
    return {frozenset(texts(account.sentences)) for account in found.accounts}


def account_with(found, sentence):
    (account,) = [account for account in found.accounts if sentence in texts(account.sentences)]
    return account


def quote_of(found, sentence):
    return next(q for q in account_with(found, sentence).sentences if q.text == sentence)


def test_rivals_are_sorted_apart_and_headed_by_their_own_sentences(ask):
    found = ask()
    assert told(found) == {frozenset(RAIN), frozenset(CRACKS)}
    assert all(account.claim in texts(account.sentences) for account in found.accounts)
    assert {side[0].text in RAIN for side in found.disputes[0].sides} == {True, False}
    assert texts(found.undisputed) and texts(found.undisputed) <= set(BACKGROUND)


def test_a_third_account_that_is_a_facet_of_another_fails_its_trial(event):
    def odds(*sides):
        judge, weights = ScriptedJudge(*sides), shipped("accounts")
        links = Links(*event, weights)
        node = {event[0].pool.texts[row]: n for n, row in enumerate(links.rows)}
        seeds = [[node[text]] for text in (RAIN[0], CRACKS[0], CRACKS[2])]
        links.ask(judge, pairs_among(links, list(node.values())))
        return weights.network("third")(trial(links, Rivals(seeds, seeds[:2]), weights))[0]

    assert odds(RAIN, CRACKS) < 0 < odds(RAIN, CRACKS[:2], CRACKS[2:])


def test_a_claim_is_seeded_with_its_own_sentences_and_one_without_any_stays_alone(event, models):
    claims, weights = [*CLAIMS, "Saboteurs blew it up"], shipped("accounts")
    links = Links(*event, weights)
    nodes = [[links.add_claim(*own)] for own in zip(claims, models.encode(claims), strict=True)]
    judge_against(links, nodes, ScriptedJudge([*RAIN, claims[0]], [*CRACKS, claims[1]], claims[2:]))
    seeds = with_sure_sentences(links, nodes, weights)
    rain, cracks, sabotage = ([links.statements[node].text for node in own] for own in seeds)
    assert [rain[0], cracks[0], *sabotage] == claims
    assert {*rain[1:]} < {*RAIN} and {*cracks[1:]} < {*CRACKS}
    assert len(rain) == len(cracks) == SEEDS


def test_the_judge_decides_and_not_the_wording(ask):
    found = ask(ScriptedJudge([*RAIN, *CRACKS]))
    assert told(found) == {frozenset(RAIN + CRACKS)}
    assert found.disputes == ()


def test_an_account_says_who_tells_it_and_counts_a_witness_once(ask):
    found = ask()
    assert quote_of(found, CRACKS[4]).speaker == "Lena Voss"
    speakers = account_with(found, CRACKS[4]).speakers
    assert (speakers[0], speakers.count("Lena Voss")) == ("Lena Voss", 1)


@pytest.mark.parametrize("step", [1, -1])
def test_claims_keep_their_order(ask, step):
    found = ask(claims=CLAIMS[::step])
    assert [account.claim for account in found.accounts] == CLAIMS[::step]
    assert [texts(a.sentences) for a in found.accounts] == [set(RAIN), set(CRACKS)][::step]


def test_the_judge_is_never_asked_more_than_its_calls(ask):
    judge = ScriptedJudge(RAIN, CRACKS, calls=70)
    assert len(ask(judge).accounts) == 2
    assert len(judge.asked) <= 70


def test_moving_a_heading_leaves_the_accounts_in_their_places(ask):
    found = ask()
    first, second = found.accounts
    kept = next(quote for quote in first.sentences if quote.text != first.claim)
    pins = (Pin(kept, first.claim), Pin(quote_of(found, first.claim), second.claim))
    moved = ask(edits=Edits(pins))
    assert moved.accounts[1].claim == second.claim
    assert first.claim in texts(moved.accounts[1].sentences)
    assert moved.accounts[0].claim in texts(first.sentences) - {first.claim}
    assert kept.text in texts(moved.accounts[0].sentences)


def test_pins_and_drops_are_obeyed(ask):
    found = ask()
    rain = account_with(found, RAIN[0])
    dropped, fact = quote_of(found, rain.claim), found.undisputed[0]
    settled = quote_of(found, CRACKS[3])
    again = ask(edits=Edits((Pin(fact, "A new theory"), Pin(settled)), (dropped,)))
    assert again.accounts[2].claim == "A new theory"
    assert fact.text in texts(again.accounts[2].sentences)
    assert again.undisputed[0].text == settled.text
    sided = [quote for account in again.accounts for quote in account.sentences]
    sided += [quote for dispute in again.disputes for side in dispute.sides for quote in side]
    assert not {dropped.text, settled.text} & texts(sided)
    assert dropped.text not in [account.claim for account in again.accounts]


def test_the_two_sides_of_a_dispute_are_never_in_one_account():
    belongs = np.float32([0.9, 0.6, 0.8, 1.0])
    telling = Telling(np.ones((4, 1), np.float32), belongs, belongs)
    assert parted(telling, [0, 1, 2], [Point("negation", [[1], [0]], 0.9)]) == [0, 2]
    assert parted(telling, [0, 1, 3], [Point("negation", [[0, 1], [3]], 0.9)]) == [0, 1, 3]
