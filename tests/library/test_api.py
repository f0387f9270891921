import json
import shutil
from dataclasses import FrozenInstanceError, fields, is_dataclass
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import EXAMPLES

import tellings
from tellings.core.filters import make_filters
from tellings.reports.rendering import render

ARTICLES = EXAMPLES / "bridge/articles"
OUTLINE = EXAMPLES / "bridge-outline.md"
GOLD = json.loads((EXAMPLES / "bridge/gold.json").read_text("utf-8"))
CLAIM = GOLD["accounts"][0]["claim"]


@pytest.fixture(scope="module")
def library():
    with tellings.open(ARTICLES) as opened:
        yield opened


def quotes_in(value):
    if isinstance(value, tellings.Quote):
        yield value
    elif is_dataclass(value):
        for field in fields(value):
            yield from quotes_in(getattr(value, field.name))
    elif isinstance(value, tuple):
        for item in value:
            yield from quotes_in(item)


def test_every_public_name_exists():
    assert all(getattr(tellings, name) for name in tellings.__all__)
    assert not hasattr(tellings, "Inquiry")


@pytest.mark.parametrize(
    ("question", "argument"),
    [("search", "barge"), ("scenario", CLAIM), ("accounts", GOLD["topic"]), ("outline", OUTLINE)],
)
def test_the_api_gives_what_the_command_prints(library, cli, question, argument):
    result = getattr(library, question)(argument)
    assert list(quotes_in(result))
    assert (
        render([result], "json").decode()
        == cli(question, ARTICLES, argument, "--format", "json").stdout
    )
    assert "<" in result._repr_html_()
    with pytest.raises(FrozenInstanceError):
        result.notes = ()


def test_cached_or_not_the_answer_is_the_same(tmp_path):
    folder = shutil.copytree(ARTICLES, tmp_path / "articles")
    with tellings.open(folder) as library:
        first, again = ((library.scenario(CLAIM), library.outline(OUTLINE)) for _ in range(2))
    assert first == again


SENTENCES = [
    "The dam failed because its gate jammed.",
    "“The gate of the dam jammed,” said Dr. O’Neill at 9:42 p.m.",
    "He said the dam’s café 🙂 was flooded by 212 m³ of water.",
    "The gate of the dam did not jam, e\u0301lite engineers said.",
    "The dam was holding 40 metres of water.",
    "The dam was holding 55 metres of water.",
]
GAPS = [" ", "  ", "\n", "\n\n", "\r\n", "\r\n\r\n", "\u00a0", " \t"]
TEXTS = st.lists(
    st.tuples(st.sampled_from(SENTENCES), st.sampled_from(GAPS)), min_size=2, max_size=6
)


@settings(max_examples=6)
@given(st.lists(TEXTS, min_size=2, max_size=3))
def test_every_quote_is_an_exact_slice_of_its_document(tmp_path_factory, documents):
    folder = tmp_path_factory.mktemp("dam")
    for number, parts in enumerate(documents):
        text = SENTENCES[0] + " " + "".join(sentence + gap for sentence, gap in parts)
        (folder / f"{number}.txt").write_bytes(text.encode())
    library = tellings.open(folder)
    root = tellings.parse_outline("# The dam\n## The gate\n## The water")
    results = (
        library.search("dam"),
        library.scenario(SENTENCES[0]),
        library.accounts("Why did the dam fail?"),
        library.outline(root, disputes=True),
    )
    quotes = list(quotes_in(results))
    assert len(quotes) > 1
    for quote in quotes:
        stored = library.document(quote.document).text
        assert quote.text == stored[quote.start : quote.end] != ""
        assert quote.before is None or quote.before in stored[: quote.start]
    library.close()


def test_filters_take_plain_values(library):
    outlet = library.search("bridge").passages[0].metadata["outlet"]
    found = library.search("bridge", where={"Outlet": [outlet.upper(), "none"]}, since="1990")
    assert {quote.metadata["outlet"] for quote in found.passages} == {outlet}
    assert found.settings["since"] == "1990-01-01"
    assert (
        "No document has the field 'colour'"
        in library.search("x", where={"colour": "red"}).notes[0]
    )


def test_a_year_or_a_month_stands_for_all_its_days():
    assert make_filters(until="2032-02").until == date(2032, 2, 29)
    assert make_filters(until=2031).until == date(2031, 12, 31)
    assert make_filters(since="2031-03").since == date(2031, 3, 1)


@pytest.mark.parametrize(
    "ask",
    [
        lambda library: library.search("x", since="03/04/2031"),
        lambda library: library.search("x", since="2031-13"),
        lambda library: library.search("x", since="2032", until="2031"),
        lambda library: library.search("x", where="party=Labour"),
        lambda library: library.search("x", limit=0),
        lambda library: library.scenario(" "),
        lambda library: library.accounts(claims="one claim"),
        lambda library: library.outline("# Title\n## Heading"),
    ],
)
def test_wrong_usage_is_a_usage_error(library, ask):
    with pytest.raises(tellings.UsageError):
        ask(library)


def test_an_answer_says_what_was_not_read_and_that_the_models_are_english(tmp_path):
    text = "De brug is ingestort omdat de kabels niet waren vervangen en het water te hoog stond."
    (tmp_path / "a.txt").write_text(f"{text} Er zijn geen mensen bij het ongeluk omgekomen.")
    (tmp_path / "b.pdf").write_bytes(b"%PDF-1.4 cut short")
    with tellings.open(tmp_path) as library:
        unread, undated = library.search("brug", since="2000").notes
        assert unread.startswith("1 file was not read")
        assert "1 undated document" in undated
        assert "not in English" in library.scenario("De brug is ingestort").notes[-1]
