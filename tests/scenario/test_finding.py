import json
from contextlib import closing
from pathlib import Path

import pytest
from support import EXAMPLES

from tellings.library.api import Library
from tellings.store.sources import open_store

GOLD = json.loads((EXAMPLES / "bridge/gold.json").read_text("utf-8"))
CABLES, BARGE = GOLD["accounts"]


@pytest.fixture(scope="module")
def library():
    with closing(open_store(EXAMPLES / "bridge/articles")) as store:
        yield Library(store)


def texts(quotes):
    return [quote.text for quote in quotes]


@pytest.mark.parametrize(("own", "rival"), [(CABLES, BARGE), (BARGE, CABLES)])
def test_a_scenario_keeps_to_its_side_and_lists_the_other_apart(library, own, rival):
    found = library.scenario(own["claim"])
    told, opposed = set(texts(found.sentences)), set(texts(found.opposed))
    assert len(told & set(own["sentences"])) >= 5
    assert not told & set(rival["sentences"])
    assert len(opposed) >= 3
    # Rounding differs between processors, and can move a doubtful sentence across the line.
    assert len(opposed - set(rival["sentences"])) <= 1
    sources = {Path(quote.source).name for quote in found.sentences}
    assert len(sources) >= 2
    assert not sources & set(GOLD["off_topic"])


def test_a_paragraphs_sentences_stay_together_and_in_order(library):
    quotes = library.scenario(CABLES["claim"], sentences=12).sentences
    assert len(quotes) == len(set(texts(quotes))) == 12
    for passage in {quote.passage for quote in quotes}:
        places = [n for n, quote in enumerate(quotes) if quote.passage == passage]
        assert places == list(range(places[0], places[-1] + 1))
        assert sorted(places, key=lambda n: quotes[n].start) == places


@pytest.mark.parametrize("claim", ["An earthquake brought the footbridge down", "Cats can fly"])
def test_a_claim_without_support_finds_nothing(cli, library, claim):
    assert library.scenario(claim, sentences=5).sentences == ()
    result = cli("scenario", EXAMPLES / "bridge/articles", claim)
    assert (result.exit_code, "nothing found" in result.stdout.lower()) == (0, True)


def test_a_repeat_is_skipped(tmp_path):
    wordings = [
        "The Orrin dam failed because its steel gate jammed shut.",
        "Because its steel gate had jammed shut, the Orrin dam failed.",
    ]
    for name, text in zip("ab", wordings, strict=True):
        (tmp_path / f"{name}.txt").write_text(text)
    with closing(open_store(tmp_path)) as store:
        assert len(Library(store).scenario("The dam's gate jammed", sentences=2).sentences) == 1


@pytest.mark.parametrize("model", ["default", "avg"])
def test_pins_and_drops_are_kept_to(library, model):
    dropped = library.scenario(CABLES["claim"], sentences=4, model=model).sentences[0]
    pinned = library.scenario(BARGE["claim"]).sentences[0]
    edits = {"pins": [pinned], "drops": [dropped]}
    found = texts(library.scenario(CABLES["claim"], sentences=4, model=model, **edits).sentences)
    assert (len(found), pinned.text in found, dropped.text in found) == (4, True, False)


def test_a_report_names_the_models_that_chose_and_ordered_it(library):
    assert {"default scenario", "order"} <= library.scenario(CABLES["claim"]).models.keys()
