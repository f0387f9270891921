import json
from pathlib import Path

import pytest
from support import EXAMPLES

from tellings.accounts.finding import CALLS, find_accounts
from tellings.core.edits import Edits, Pin
from tellings.core.errors import UsageError
from tellings.models.runtime import Models
from tellings.retrieval.pool import BUDGET

GOLD = json.loads((EXAMPLES / "bridge/gold.json").read_text("utf-8"))
RUST, BARGE = (set(account["sentences"]) for account in GOLD["accounts"])

DAM = [
    (
        "2030-03-01",
        "The dam above Orlen burst on Monday, flooding the lower town.\n\n"
        "Engineers said the dam failed because record rain had filled the reservoir past its brim. "
        "Water had poured over the crest for six hours.\n\nA relief fund will open next week.",
    ),
    (
        "2030-03-09",
        "An inquiry has concluded that the Orlen dam burst was caused by extreme rainfall. "
        "Gauges showed that a month of rain had fallen in one night.\n\n"
        "The dam at Orlen was built in 1931 and is 40 metres high.",
    ),
]


def ask(store, topic=GOLD["topic"], **options):
    return find_accounts(store, Models(store.cache), topic, **options)


def texts(quotes):
    return {quote.text for quote in quotes}


def account_on(found, word):
    (account,) = [account for account in found.accounts if word in account.claim]
    return account


@pytest.fixture(scope="module")
def found(bridge):
    return ask(bridge)


def test_the_rival_accounts_are_found_and_named_by_their_own_sentences(found):
    assert len(found.accounts) == 2
    for word, own, other in (("cable", RUST, BARGE), ("barge", BARGE, RUST)):
        account = account_on(found, word)
        told = texts(account.sentences)
        assert account.claim in told & own
        assert len(told & own) >= 14
        assert len(told & other) <= 3


def test_a_denial_goes_with_its_speaker_and_not_with_what_it_denies(found):
    denial = "She denied that rust had played any part in the collapse."
    assert denial in texts(account_on(found, "barge").sentences)


def test_a_wire_copy_is_not_an_independent_source(found):
    account = account_on(found, "cable")
    assert (account.independent_sources, account.first_seen) == (5, "2029-11-03")
    assert any(quote.copies for quote in account.sentences)


def test_disputes_lead_with_the_cause_and_leave_updates_out(found):
    flagged = {
        frozenset((a.text, b.text))
        for dispute in found.disputes
        for side in dispute.sides
        for other in dispute.sides
        if side is not other
        for a in side
        for b in other
    }
    assert found.disputes[0].kind == "cause"
    assert sum(frozenset(pair) in flagged for pair in GOLD["conflicts"]) >= 9
    assert not any(frozenset(pair) in flagged for pair in GOLD["not_conflicts"])


def test_undisputed_facts_take_no_side_and_are_not_stale(found):
    facts = texts(found.undisputed)
    assert len(facts) >= 5
    assert not facts & (RUST | BARGE | {text for pair in GOLD["conflicts"] for text in pair})
    assert "The number of injured rose to 31 on Sunday." not in facts


def test_every_quote_is_a_slice_of_a_document_on_the_event(bridge, found):
    quotes = [*found.undisputed, *(q for account in found.accounts for q in account.sentences)]
    quotes += [q for dispute in found.disputes for side in dispute.sides for q in side]
    documents = bridge.documents([quote.document for quote in quotes])
    assert all(documents[q.document].text[q.start : q.end] == q.text for q in quotes)
    assert not {Path(quote.source).name for quote in quotes} & set(GOLD["off_topic"])


def test_work_is_bounded_and_a_repeated_question_runs_from_the_cache(bridge, found):
    models = Models(bridge.cache)
    assert find_accounts(bridge, models, GOLD["topic"]) == found
    assert not models.computed
    assert 0 < models.asked["inference"] <= CALLS
    assert 0 < models.asked["encoder"] <= BUDGET


def test_sources_that_agree_give_one_account_with_or_without_a_topic(library):
    store = library(*DAM)
    for topic in ("Why did the Orlen dam burst?", None):
        found = ask(store, topic)
        assert (len(found.accounts), found.disputes) == (1, ())
        assert "rain" in found.accounts[0].claim


def test_an_event_that_nobody_explains_still_has_its_one_account(library):
    store = library(
        ("2030-06-01", "The Orlen flower show opened on Saturday. It will run for a week."),
        ("2030-06-02", "Some 900 people visited the flower show in Orlen. Tickets cost £4."),
    )
    (account,) = ask(store, "the Orlen flower show").accounts
    assert "flower show" in account.claim


def test_claims_sort_the_evidence_in_the_order_given(bridge):
    claims = [account["claim"] for account in reversed(GOLD["accounts"])]
    barge, rust = ask(bridge, claims=claims).accounts
    assert [barge.claim, rust.claim] == claims
    assert len(texts(barge.sentences) & BARGE) >= 14
    assert len(texts(rust.sentences) & RUST) >= 14


def test_a_claim_with_no_evidence_stays_empty(library):
    claims = ["Heavy rain overfilled the reservoir", "Saboteurs blew up the dam with explosives"]
    rain, sabotage = ask(library(*DAM), "the Orlen dam burst", claims=claims).accounts
    assert len(rain.sentences) >= 3
    assert (sabotage.sentences, sabotage.independent_sources, sabotage.first_seen) == ((), 0, None)


@pytest.mark.parametrize(
    "options", [{"claims": ["Rust"]}, {"claims": ["Rust", "Rust "]}, {"depth": 99}]
)
def test_unusable_options_are_refused(bridge, options):
    with pytest.raises(UsageError, match="Give"):
        ask(bridge, **options)


def test_pins_and_drops_are_obeyed(bridge, found):
    rust, barge = account_on(found, "cable"), account_on(found, "barge")
    moved = next(quote for quote in barge.sentences if quote.text != barge.claim)
    disputed, fact = found.disputes[1].sides[0][0], found.undisputed[0]
    name = next(quote for quote in barge.sentences if quote.text == barge.claim)
    edits = Edits((Pin(moved, rust.claim), Pin(fact, "A new theory")), (disputed, name))
    again = ask(bridge, edits=edits)
    told = {account.claim: texts(account.sentences) for account in again.accounts}
    assert moved.text in told[rust.claim]
    assert fact.text in told["A new theory"]
    assert len(told) == 3
    shown = [q for d in again.disputes for side in d.sides for q in side] + list(again.undisputed)
    assert not {disputed.text, name.text} & texts(shown).union(*told.values(), told)


def test_the_command(cli, found):
    folder = EXAMPLES / "bridge/articles"
    report = json.loads(cli("accounts", folder, GOLD["topic"], "--format", "json").stdout)
    assert [a["claim"] for a in report["accounts"]] == [a.claim for a in found.accounts]
    nothing = cli("accounts", folder, "Who won the tennis final?", "--format", "json")
    assert (nothing.exit_code, json.loads(nothing.stdout)["accounts"]) == (0, [])
    assert cli("accounts", folder, "--claim", "Rust").exit_code == 2
