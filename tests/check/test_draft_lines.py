"""From a fictional draft to its claims."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tellings.check import drafts
from tellings.check.clauses import claims_of
from tellings.check.drafts import parse_draft, read_draft
from tellings.check.lines import read_lines
from tellings.check.speakers import same_speaker
from tellings.core.errors import InputError, UsageError


def lines_of(text):
    return read_lines(parse_draft(text), "en")[0]


@pytest.mark.parametrize(
    ("sentence", "claims"),
    [
        ("The mill burned, and the roof fell in.", "The mill burned.|The roof fell in."),
        ("The mill burned; no one was hurt.", "The mill burned.|No one was hurt."),
        ("Voss took notes and later lost the file.", "Voss took notes.|Voss later lost the file."),
        ("Voss, who owned it, has resigned.", "Voss owned it.|Voss has resigned."),
        (
            "Police say the mill burned down and that a lamp was lit.",
            "Police say the mill burned down.|Police say a lamp was lit.",
        ),
        (
            "The mill burned but the barn was saved, police said.",
            "The mill burned, police said.|The barn was saved, police said.",
        ),
    ],
)
def test_each_claim_keeps_its_subject_and_its_tag(sentence, claims):
    assert claims_of(sentence) == claims.split("|")


@pytest.mark.parametrize(
    "sentence",
    [
        "Voss, Lind and Marsh were at the mill.",
        "Police arrested and charged the old miller.",
        "The fire destroyed the mill and the barn that stood by it.",
        "Voss hit him while they were both students.",
        "“The mill burned, and we were not told,” Voss said.",
    ],
)
def test_one_claim_stays_whole(sentence):
    assert claims_of(sentence) == [sentence]


@pytest.mark.parametrize(
    ("draft", "last"),
    [
        ("Ann Voss owns the mill. She is 60.", "Ann Voss is 60."),
        ("Mr Peter Lind met Mrs Ann Voss. She is 60.", "Ann Voss is 60."),
        ("In Aldermouth, Ann Voss spoke. Her mill burned.", "Ann Voss's mill burned."),
        ("The mill was old. It burned on Friday.", "The mill burned on Friday."),
        ("The mill was old. It is unclear whether it burned.", "It is unclear whether it burned."),
        ("Ann Voss spoke. Peter Lind sold his barn.", "Peter Lind sold his barn."),
        ("Ann Voss spoke. “He lit it,” she said.", "“He lit it,” Ann Voss said."),
        ("She is 60.", "She is 60."),
    ],
)
def test_a_pronoun_takes_its_subject_from_the_draft(draft, last):
    assert lines_of(draft)[-1].claims == (last,)


def test_a_headline_is_checked_and_a_byline_is_not():
    draft = "Mill burns down in the night\n\nBy Ann Marie Voss\n\nIt fell."
    lines, labels = read_lines(parse_draft(draft), "en")
    assert [line.text for line in lines] == ["Mill burns down in the night", "It fell."]
    assert labels == ["By Ann Marie Voss"]


def test_a_quotation_that_runs_on_is_read_in_each_sentence():
    lines = lines_of("“It was old,” Ann Voss said. “We knew. We all did.” It's the miller's.")
    assert [line.quotations for line in lines] == [
        ("It was old",),
        ("We knew.",),
        ("We all did.",),
        (),
    ]


@given(st.lists(st.sampled_from([*'“”".,;\n', "\n\n", "She", "it", "and", "was", "Voss", "said"])))
def test_lines_are_the_drafts_own_words_in_order(words):
    draft = " ".join(["Mill", *words])
    lines = lines_of(draft)
    assert lines and all(draft[line.start : line.end] == line.text for line in lines)
    assert all(line.claims and all(line.claims) for line in lines)
    assert [line.start for line in lines] == sorted({line.start for line in lines})


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Mrs Voss", "Ann Voss", True),
        ("Bill Voss", "William Voss", True),
        ("Police", "a police spokesman", True),
        ("RSB", "River Safety Board", True),
        ("Peter Voss", "Ann Voss", False),
        ("Ann Voss", "a lawyer for Ann Voss", False),
        ("Voss", None, False),
    ],
)
def test_who_counts_as_the_same_speaker(one, other, same):
    assert same_speaker(one, other) == same_speaker(other, one) == same


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("empty.txt", b"", "empty"),
        ("marks.txt", b"... --- ...", "no words|no text"),
        ("broken.docx", b"PK\x03\x04 not a document", "broken.docx"),
        ("absent.txt", None, "no such file"),
    ],
)
def test_a_draft_that_cannot_be_checked_is_refused(tmp_path, name, content, cause):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_draft(tmp_path / name)


def test_a_draft_past_the_limit_is_refused():
    with pytest.raises(UsageError, match="Check it in parts"):
        parse_draft("a" * (drafts.CHARACTERS + 1))
    with pytest.raises(UsageError, match="1,000 sentences"):
        lines_of("Go.\n\n" * 1001)
