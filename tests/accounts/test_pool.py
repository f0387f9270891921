from datetime import date
from pathlib import Path

import pytest

from tellings.core.cache import MemoryCache
from tellings.core.errors import UsageError
from tellings.core.filters import NO_FILTERS, Filters
from tellings.models.runtime import Models
from tellings.retrieval.coverage import SMALL_FOLDER, main_event
from tellings.retrieval.pool import gather

TOPIC = "Why did the Tanners' Footbridge collapse?"


def files(pool):
    sources = {s.passage.document.source for s in pool.sentences}
    sources |= {copy.source for s in pool.sentences for copy in s.copies}
    return sorted(int(Path(source).name[:2]) for source in sources)


@pytest.mark.parametrize(
    "question", [TOPIC, "A rusted cable snapped", "the bridge collapse", "aldermouth footbridge"]
)
def test_a_look_alike_event_and_other_local_news_are_kept_out(bridge, models, question):
    assert files(gather(bridge, models, question)) == [1, 2, 3, 4, 5, 6, 7, 8]


def test_the_look_alike_can_itself_be_asked_about(bridge, models):
    assert files(gather(bridge, models, "Why did the Corrie Gorge walkway collapse?")) == [9]


@pytest.mark.parametrize(
    "question",
    ["Who won the tennis final?", "Why did the Tacoma Narrows bridge collapse?", "the", ""],
)
def test_a_question_that_the_documents_do_not_touch_finds_nothing(bridge, models, question):
    pool = gather(bridge, models, question)
    assert (pool.sentences, pool.vectors.shape) == ((), (0, 384))


@pytest.mark.parametrize(
    ("written", "asked", "found"),
    [
        ("Norvia", "Norvian", True),
        ("Alabama", "Alabamians'", True),
        ("Iraq", "Iraqi", True),
        ("Ukrainian", "Ukraine", True),
        ("Norvia", "Norwegian", False),
        ("Austria", "Australian", False),
    ],
)
def test_a_place_and_its_people_are_one_name(library, models, written, asked, found):
    store = library(
        ("2030-03-01", f"The biggest {written} dam burst on Monday after days of rain."),
        ("2030-03-02", f"Engineers say the {written} dam burst because its spillway was blocked."),
    )
    assert bool(gather(store, models, f"Why did the {asked} dam burst?").texts) == found


def test_a_wire_copy_is_folded_into_its_original_even_where_reworded(bridge, models):
    pool = gather(bridge, models, TOPIC)
    for words in ("7:45 p.m.", "crumbled in his glove"):
        (row,) = [row for row, text in enumerate(pool.texts) if words in text]
        quote = pool.quote(row)
        assert Path(quote.source).name.startswith("01")
        assert [Path(copy.source).name[:2] for copy in quote.copies] == ["08"]
    assert sum("7:20 p.m." in text for text in pool.texts) == 1


def test_a_copy_that_changes_a_figure_keeps_that_sentence(library, models):
    story = (
        "The dam above Orlen burst on Monday. Water reached the school in Orlen within an hour. "
        "Soldiers were sent to the town. The flood swept away {} houses in Orlen."
    )
    store = library(("2030-01-01", story.format(12)), ("2030-01-01", story.format(21)))
    pool = gather(store, models, "the Orlen dam burst")
    assert len(pool.sentences) == 5
    assert {sentence.origin for sentence in pool.sentences} == {"d0"}


def test_filters_hold_for_every_sentence(bridge, models):
    pool = gather(bridge, models, TOPIC, filters=Filters(since=date(2029, 11, 8)))
    assert files(pool) == [6, 7]


def test_work_is_bounded_in_a_large_library(library):
    text = "The dam above Orlen burst, witness {0} said. Street {0} in Orlen was flooded."
    store = library(*({"text": text.format(n)} for n in range(SMALL_FOLDER + 1)))
    models = Models(MemoryCache())
    assert len(gather(store, models, "the Orlen dam burst", budget=100).sentences) > 40
    assert models.asked["encoder"] <= 100
    with pytest.raises(UsageError, match="Give a topic"):
        main_event(store, NO_FILTERS)


def test_a_long_report_on_something_else_gives_only_its_passage_on_the_event(library, models):
    filler = "\n\n".join(
        f"Item {n} of the farm budget was passed without a vote." for n in range(60)
    )
    mention = "The council in Harby also heard that the Orlen dam had burst in the spring rains."
    store = library(
        (
            "2030-03-01",
            "The dam above Orlen burst on Monday after rains. Much of Orlen is flooded.",
        ),
        ("2030-03-02", "Engineers say the Orlen dam burst because its spillway was blocked."),
        ("2030-03-09", f"{filler}\n\n{mention}"),
    )
    texts = gather(store, models, "Why did the Orlen dam burst?").texts
    assert len(texts) >= 3
    assert not any("farm budget" in text for text in texts)


def test_the_main_event_is_the_one_with_most_documents(bridge):
    assert "Tanners' Footbridge" in main_event(bridge, NO_FILTERS)


@pytest.mark.parametrize("words", [("three men", "seven men"), ("Alan Reed", "Alan Shaw")])
def test_a_copy_that_changes_a_name_or_a_number_word_keeps_that_sentence(library, models, words):
    story = (
        "The dam above Orlen burst on Monday. Water reached the school in Orlen within an hour. "
        "Soldiers were sent to the town. Police in Orlen said that {} had been swept away by it."
    )
    store = library(*(("2030-01-01", story.format(who)) for who in words))
    assert len(gather(store, models, "the Orlen dam burst").sentences) == 5
