"""`accounts` with the real models."""

import json
from contextlib import closing
from dataclasses import asdict
from datetime import date

import pytest
from support import EXAMPLES, ROOT

from tellings.accounts.finding import CALLS, find_accounts
from tellings.core.errors import UsageError
from tellings.core.filters import Filters
from tellings.evaluation.folder_scores import LabelledFolder, score_accounts
from tellings.models.catalogue import INFERENCE
from tellings.models.runtime import Models
from tellings.retrieval.pool import BUDGET
from tellings.store.sources import open_store

GOLD = json.loads((EXAMPLES / "bridge/gold.json").read_text("utf-8"))
RUST, BARGE = (set(account["sentences"]) for account in GOLD["accounts"])
BASELINE, TOLERANCE = 0.8, 0.05  # F1, which int8 moves a little from one processor to another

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


def leanings(found):
    """For each account, whether most of its sided sentences blame rust."""
    told = [texts(account.sentences) for account in found.accounts]
    return sorted(len(own & RUST) > len(own & BARGE) for own in told)


@pytest.fixture(scope="module")
def found(bridge):
    return ask(bridge)


@pytest.mark.parametrize("name", ["museum", "strike"])
@pytest.mark.parametrize("aided", [False, True])
def test_a_folder_that_was_never_trained_on_is_sorted_by_its_claims_or_without(name, aided):
    folder = ROOT / "benchmarks/folders" / name
    gold = json.loads((folder / "gold.json").read_text("utf-8"))
    claims = [account["claim"] for account in gold["accounts"]]
    with closing(open_store(folder / "articles")) as store:
        found = ask(store, gold["topic"], claims=claims if aided else ())
    figures = score_accounts(LabelledFolder(folder), asdict(found))
    assert len(found.accounts) == len(claims)
    assert figures["account_f1"] >= BASELINE - TOLERANCE
    assert figures["false_alarms"] <= 0.1
    assert (figures["misquotes"], figures["off_topic_quotes"]) == (0, 0)


def test_a_denial_goes_with_its_speaker_and_not_with_what_it_denies(found):
    denial = "She denied that rust had played any part in the collapse."
    (account,) = [account for account in found.accounts if denial in texts(account.sentences)]
    assert account.claim in BARGE


def test_a_wire_copy_is_not_an_independent_source(found):
    (account,) = [account for account in found.accounts if account.claim in RUST]
    carriers = {q.document for q in account.sentences}
    reprints = {copy.document for q in account.sentences for copy in q.copies} - carriers
    assert reprints
    assert 2 <= account.independent_sources <= len(carriers)
    assert account.first_seen == "2029-11-03"


def test_undisputed_facts_take_no_side_and_are_not_stale(found):
    facts = texts(found.undisputed)
    assert facts
    assert not facts & (RUST | BARGE | {text for pair in GOLD["conflicts"] for text in pair})
    assert "The number of injured rose to 31 on Sunday." not in facts


def test_every_quote_is_a_slice_of_its_document(bridge, found):
    quotes = [*found.undisputed, *(q for account in found.accounts for q in account.sentences)]
    quotes += [q for dispute in found.disputes for side in dispute.sides for q in side]
    documents = bridge.documents([quote.document for quote in quotes])
    assert all(documents[q.document].text[q.start : q.end] == q.text for q in quotes)


def test_work_is_bounded_and_a_repeated_question_runs_from_the_cache(bridge, found):
    models, pairs = Models(bridge.cache), set()
    tuned = models.tuned

    def noting(model, tuning, asked):
        pairs.update(asked if model is INFERENCE else ())
        return tuned(model, tuning, asked)

    models.tuned = noting
    assert find_accounts(bridge, models, GOLD["topic"]) == found
    assert not models.computed
    assert 0 < len(pairs) <= CALLS
    assert 0 < models.asked["encoder"] <= BUDGET


def test_a_filter_does_not_merge_the_accounts(bridge):
    found = ask(bridge, filters=Filters(since=date(2029, 11, 5), until=date(2029, 11, 7)))
    assert leanings(found) == [False, True]


def test_a_question_that_names_no_event_is_asked_of_the_main_one(bridge):
    found = ask(bridge, "What happened?")
    assert (found.topic, leanings(found)) == ("What happened?", [False, True])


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
    assert account.claim in texts(account.sentences)


def test_one_sentence_is_one_account(library):
    found = ask(library(("2030-03-01", "The Orlen dam burst on Monday.")), "the Orlen dam")
    assert [account.claim for account in found.accounts] == ["The Orlen dam burst on Monday."]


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


def test_the_command(cli, found):
    folder = EXAMPLES / "bridge/articles"
    report = json.loads(cli("accounts", folder, GOLD["topic"], "--format", "json").stdout)
    assert [a["claim"] for a in report["accounts"]] == [a.claim for a in found.accounts]
    nothing = cli("accounts", folder, "Who won the tennis final?", "--format", "json")
    assert (nothing.exit_code, json.loads(nothing.stdout)["accounts"]) == (0, [])
    assert cli("accounts", folder, "--claim", "Rust").exit_code == 2
