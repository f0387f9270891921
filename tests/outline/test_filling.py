import json
from contextlib import closing

import pytest

from tellings.core.edits import Edits, Pin
from tellings.core.errors import UsageError
from tellings.core.filters import Filters
from tellings.outline import groups
from tellings.outline.filling import fill_outline
from tellings.outline.settings import ASSIGNMENTS, RANKERS, OutlineSettings
from tellings.readers.outlines.outline_files import parse_outline
from tellings.retrieval.quotes import quote_passage
from tellings.store.sources import open_store

ROOT = parse_outline("# The town\n## Schools\n## Railway trains\n## Volcanoes")
TOWN, SCHOOLS, TRAINS, VOLCANOES = (heading.id for heading in ROOT.walk())


@pytest.fixture(params=RANKERS)
def ranker(request):
    return request.param


@pytest.fixture
def fill(debate, models):
    def run(ranker="bm25", root=ROOT, filters=Filters(), edits=Edits(), **chosen):  # noqa: B008
        settings = OutlineSettings(ranker=ranker, **chosen)
        sections = fill_outline(debate, models, root, settings, filters=filters, edits=edits)
        return {section.id: section for section in sections}

    return run


@pytest.fixture
def quote(debate):
    return lambda key: quote_passage(debate.passages([key])[key])


def ids(part):
    return {quote.passage for quote in part.passages}


def test_a_report_sorts_passages_and_leaves_a_heading_with_nothing_empty(fill, ranker):
    found = fill(ranker)
    assert list(found) == [TOWN, SCHOOLS, TRAINS, VOLCANOES]
    assert {"s1", "s2"} <= ids(found[SCHOOLS]) <= {"s0", "s1", "s2", "s5"}
    assert {"s4"} < ids(found[TRAINS]) <= {"s3", "s4", "s8", "copy"}
    assert found[VOLCANOES].passages == ()


def test_near_copies_are_one_passage_for_people_and_two_in_a_run(fill, ranker):
    [kept] = [q for q in fill(ranker)[TRAINS].passages if q.passage in {"s3", "copy"}]
    assert {kept.document, *(copy.document for copy in kept.copies)} == {"s3", "copy"}
    assert {"s3", "copy"} <= ids(fill(ranker, selective=False, assign="none")[TRAINS])


@pytest.mark.parametrize("assign", ASSIGNMENTS[1:])
def test_every_ranker_goes_with_every_assignment(fill, debate, ranker, assign):
    found = fill(ranker, assign=assign, per_heading=2, selective=False)
    quotes = [quote for section in found.values() for quote in section.passages]
    assert len(quotes) == len({quote.passage for quote in quotes}) >= 4
    assert all(len(section.passages) <= 2 for section in found.values())
    documents = debate.documents([quote.document for quote in quotes])
    assert all(q.text == documents[q.document].text[q.start : q.end] for q in quotes)


def test_filters_hold_for_every_passage(fill, ranker):
    found = fill(ranker, filters=Filters(where=(("party", "green"),)), selective=False)
    assert set().union(*map(ids, found.values())) == {"s5", "s6"}
    found = fill(ranker, filters=Filters(where=(("party", "nobody"),)))
    assert not any(section.passages for section in found.values())


def test_each_group_gets_its_own_best(fill, ranker):
    found = fill(ranker, by="Party", per_heading=1)
    schools = {group.value.lower(): ids(group) for group in found[SCHOOLS].groups}
    assert schools["green"] == {"s5"} and len(schools["blue"]) == 1 and schools["grey"] == set()
    assert ids(found[SCHOOLS]) == schools["green"] | schools["blue"]
    trains = {group.value.lower(): ids(group) for group in found[TRAINS].groups}
    assert trains["(no party)"] == {"s8"} and len(trains["blue"]) == 1
    assert found[VOLCANOES].groups == ()


def test_a_filter_on_the_field_chooses_the_groups(fill):
    found = fill(by="party", filters=Filters(where=(("party", "green"),)))
    assert [(group.value, ids(group)) for group in found[SCHOOLS].groups] == [("Green", {"s5"})]


def test_groups_past_those_searched_still_appear(fill, monkeypatch):
    monkeypatch.setattr(groups, "MAX_SEARCHED_GROUPS", 1)
    assert [group.value for group in fill(by="party")[SCHOOLS].groups] == ["Blue", "Green"]


def test_an_unknown_field_lists_the_known_ones(fill):
    with pytest.raises(UsageError, match=r'"ward".*party.*speaker'):
        fill(by="ward")


def test_news_is_split_by_whom_it_reports(tmp_path, models, ranker):
    paragraphs = {
        "Ann Voss": "Mayor Ann Voss said that the town's schools would get more teachers.",
        "Peter Lind": "“The schools of this town are falling down,” said Peter Lind, a teacher.",
        "(unnamed source)": "A senior official said that two town schools would close.",
        "(no speaker)": "The town has eleven schools, the oldest built in 1931.",
    }
    rows = [json.dumps({"text": text}) for text in paragraphs.values()]
    (tmp_path / "news.jsonl").write_text("\n".join(rows), "utf-8")
    with closing(open_store(tmp_path / "news.jsonl")) as store:
        settings = OutlineSettings(ranker=ranker, by="speaker", selective=False)
        sections = fill_outline(store, models, ROOT, settings)
    assert {g.value: g.passages[0].text for s in sections for g in s.groups} == paragraphs


def test_a_pin_moves_a_passage_and_uses_the_budget(fill, quote, ranker):
    found = fill(ranker, per_heading=2, edits=Edits(pins=(Pin(quote("s2"), TRAINS),)))
    assert found[TRAINS].passages[0].passage == "s2" and len(ids(found[TRAINS])) == 2
    assert "s2" not in ids(found[SCHOOLS]) and len(ids(found[SCHOOLS])) == 2


def test_a_drop_takes_its_copies_with_it(fill, quote, ranker):
    found = fill(ranker, edits=Edits(drops=(quote("s3"),)))
    assert "s4" in ids(found[TRAINS])
    assert not {"s3", "copy"} & set().union(*map(ids, found.values()))


def test_pins_outlast_the_budget_the_heading_and_the_split(fill, quote):
    pins = (Pin(quote("s6"), VOLCANOES), Pin(quote("s7"), VOLCANOES), Pin(quote("s0"), "gone"))
    found = fill(per_heading=1, edits=Edits(pins=pins))
    assert (ids(found[VOLCANOES]), ids(found[TOWN])) == ({"s6", "s7"}, {"s0"})
    found = fill(by="party", edits=Edits(pins=pins))
    assert {g.value: ids(g) for g in found[VOLCANOES].groups if g.passages} == {
        "Green": {"s6"},
        "Grey": {"s7"},
    }


@pytest.mark.parametrize("text", ["# Schools", "# The\n## Schools\n## Of the", "# ???\n## Schools"])
def test_outlines_with_few_words(fill, ranker, text):
    found = fill(ranker, root=parse_outline(text))
    [schools] = [section for section in found.values() if section.path[-1] == "Schools"]
    assert ids(schools) and ids(schools) <= {"s0", "s1", "s2", "s5"}


@pytest.mark.parametrize(
    "chosen",
    [
        {"per_heading": 0},
        {"per_heading": "3"},
        {"per_heading": 2.5},
        {"dirichlet_mu": None},
        {"ranker": "best"},
        {"assign": "any"},
        {"query_weight": float("nan")},
        {"ranker": "bm25", "weights": "mine.safetensors"},
    ],
)
def test_settings_are_checked(chosen):
    with pytest.raises(UsageError):
        OutlineSettings(**chosen)
