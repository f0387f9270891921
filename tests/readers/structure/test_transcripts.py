import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from read_back import PARAGRAPHS, passages

from tellings.core.errors import InputError
from tellings.readers.structure.drafts import Draft, compose
from tellings.readers.structure.unwrapping import unwrap

TURNS = [
    "Ms SMITH (Labour): " + PARAGRAPHS[0],
    "I ask the minister: why?",
    "Mr VOSS (Tarn North) (Con) (10:42):",
    PARAGRAPHS[1],
    "The SPEAKER: Order!",
    "Ms Smith: Thank you.",
]


def voices(document):
    return [(span.metadata.get("speaker"), span.metadata.get("party")) for span in document.spans]


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
@pytest.mark.parametrize("width", [72, 1000])
def test_a_label_gives_the_following_passages_a_speaker_and_party(read, gap, width):
    lines = [textwrap.fill(line, width) for line in ["Bridge debate", *TURNS]]
    document = read.one("a.txt", gap.join(lines))
    said = {}
    for voice, text in zip(voices(document), passages(document), strict=True):
        said.setdefault(voice, []).extend(text.split())
    assert {voice: " ".join(words) for voice, words in said.items()} == {
        ("Ms SMITH", "Labour"): f"{PARAGRAPHS[0]} I ask the minister: why? Thank you.",
        ("Mr VOSS", "Con"): PARAGRAPHS[1],
        ("The SPEAKER", None): "Order!",
    }
    assert document.metadata == {"title": "Bridge debate"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ms SMITH (Labour): It jammed", [("Ms SMITH", "Labour")]),
        ("Q: Why?\nA: Rust.\nQ: When?", [("Q", None), ("A", None), ("Q", None)]),
        (
            "Mevrouw De Wit (SP):\nWaarom?\nDe voorzitter:\nDank.",
            [("Mevrouw De Wit", "SP"), ("De voorzitter", None)],
        ),
        (
            "The President. Thank you.\n\nAudience members. Boo!",
            [("The President", None), ("Audience members", None)],
        ),
        (
            "[00:01] Speaker 1: Why?\n[00:04] Speaker 2: Rust.\n[00:09] Speaker 1: Oh.",
            [("Speaker 1", None), ("Speaker 2", None), ("Speaker 1", None)],
        ),
    ],
)
def test_other_styles(read, text, expected):
    assert voices(read.one("a.txt", text)) == expected


@pytest.mark.parametrize(
    "labelled",
    [
        ["Note: It rained.", "Update: It stopped."],
        ["Police said: It rained.", "Police said: It stopped."],
        ["THE ECONOMY: It grew.", "PEACE AT HOME: It held."],
        ["In 1978: It grew.", "In 1979: It fell.", "In 1978: It grew."],
        ["Mr. President:"],
        ["MR. SPEAKER AND MEMBERS OF THE HOUSE: I thank you."],
    ],
)
def test_an_article_with_colons_has_no_speakers(read, labelled):
    document = read.one("a.txt", "\n\n".join([*labelled, *PARAGRAPHS]))
    assert passages(document) == [*labelled, *PARAGRAPHS]
    assert set(voices(document)) == {(None, None)}


PIECES = [
    *"\n\n\n :().-[]\xa0",
    "Ms ",
    "SMITH",
    "Voss",
    " (Labour)",
    ": ",
    "The President. ",
    "de ",
    "2",
    "By ",
    "1 May 2031",
    "it",
]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join) | st.text())
def test_fuzzed_transcripts_give_sound_passages_or_a_refusal(text):
    try:
        document = compose(Draft(unwrap(text, "en")), "id", "source", "en")
    except InputError:
        assert not text.strip()
        return
    assert "".join(document.text.split()) == "".join(text.split())
    edges = [edge for span in document.spans for edge in (span.start, span.end)]
    assert edges and edges == sorted(edges)
    assert all(passage and passage == passage.strip() for passage in passages(document))
    assert all(value.strip() for span in document.spans for value in span.metadata.values())


def test_the_holder_of_an_office_is_its_speaker_and_no_party(read):
    text = "The Minister for Ports (Mr Voss): We acted.\n\nMs LEE (Labour): You did not."
    assert [dict(span.metadata) for span in read.one("d.txt", text).spans] == [
        {"speaker": "Mr Voss", "role": "The Minister for Ports"},
        {"speaker": "Ms LEE", "party": "Labour"},
    ]


@pytest.mark.parametrize(
    ("opening", "speakers"),
    [
        ("Bridges fell in Tarn and in North Quay.", {None}),
        ("Two engineers spoke to us.", {None, "Tarn", "North Quay"}),
    ],
)
def test_places_compared_in_turn_are_not_speakers(read, opening, speakers):
    compared = [f"{name}: {text}" for text in PARAGRAPHS[:2] for name in ("Tarn", "North Quay")]
    document = read.one("a.txt", "\n\n".join([opening, *compared]))
    assert {speaker for speaker, _ in voices(document)} == speakers
