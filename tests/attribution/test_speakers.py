"""The shipped model on fictional reports."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tellings.attribution.speakers import attribute
from tellings.core.documents import Document, Span
from tellings.evaluation.attribution import document_of
from tellings.text.sentences import split_sentences

LEAD = "The Harbour Bridge closed on Monday after a barge struck one of its piers.\n"


def article(text, id="a"):
    return document_of({"id": id, "text": text})


def attributions(*texts):
    documents = [article(text, f"d{n}") for n, text in enumerate(texts)]
    speakers = attribute(documents)
    return [s.attribution for d in documents for s in speakers.statements[d.id]]


def test_surnames_pronouns_and_run_on_quotations_lead_to_the_full_name():
    found = attributions(
        LEAD + "Mayor Ann Voss said that the bridge would reopen in June.\n"
        "“We will not rush this,” Ms. Voss said. “Safety comes first. It always has.\n"
        "“The repairs begin next week.”\n"
        "She added that the city would pay for them.\n"
        "Voss was elected in 2027.\n"
        "“Who let that barge through?” asked Peter Lind, a harbour pilot. “Nobody will tell us.”"
    )
    voss, lind = "Ann Voss", "Peter Lind"
    assert [a.speaker for a in found] == [None, *[voss] * 6, None, lind, lind]
    assert [a.continues for a in found[1:7]] == [False, False, True, True, True, False]
    assert [a.quoted for a in found[:3]] == [False, False, True]
    assert found[0].chance < 0.2 < 0.8 < found[1].chance


def test_a_named_voice_spans_documents_and_an_unnamed_one_does_not():
    official = "A senior official said that the pier had been rusting for years."
    _, one, first, _, other, second = attributions(
        f"{LEAD}Mayor William J. Voss said that the bridge was safe.\n{official}",
        f"{LEAD}Bill Voss, the mayor, said that nobody was hurt.\n{official}",
    )
    assert one.named and one.voice == other.voice and one.speaker == other.speaker
    assert (first.speaker, first.named) == ("a senior official", False)
    assert first.voice != second.voice


def test_a_spokesman_is_not_the_one_he_speaks_for():
    said = "A lawyer for Peter Lind said that the barge had lost power. “It drifted,” he said."
    found = attributions(LEAD + said)
    assert (found[1].speaker, found[1].named) == ("a lawyer for Peter Lind", False)
    assert not found[2].named


VOSS = "Mayor Peter Voss said that the bridge was safe. He said it twice.\n"


@pytest.mark.parametrize(
    ("sentence", "speaker"),
    [
        ("The pier was rusting, at least two newspapers reported.", "at least two newspapers"),
        ("A spokesman for Mr. Voss said that it had rusted.", "a spokesman for Mr. Voss"),
        ("An official briefed on the case said it had rusted.", "an official briefed on the case"),
        ("One of the engineers said that the pier was rusting.", "one of the engineers"),
        ("Officials said that the pier was rusting.", "officials"),
        ("The pier was rusting, a police report said.", "a police report"),
        ("“We will rebuild it,” the hospital said.", "the hospital"),
        ("U.S. Ambassador to Ukraine Ann Lind said that the pier was rusting.", "Ann Lind"),
        ("A statement from Ann Lind said that the pier was rusting.", "Ann Lind"),
        ("The pier was rusting, the report said.", None),
        ("Some say that the pier was rusting.", None),
        ("“The pier was rusting,” she said.", None),
        ("“We will rebuild it,” it said.", None),
        ("Voss drove home at noon.", None),
        ("SEE ALSO: Voss says the pier is sound", None),
        ("Ann Lind contributed to this report.", None),
    ],
)
def test_a_speaker_is_someone_and_not_just_the_last_one_named(sentence, speaker):
    assert attributions(LEAD + VOSS + sentence)[-1].speaker == speaker


def test_a_vague_source_is_still_speech():
    text = f"{LEAD}The report said that the pier was rusting."
    [_, found] = attribute([article(text)]).statements["a"]
    assert (found.attribution.speaker, found.source) == (None, "the report")
    assert text[slice(*found.attribution.claim)] == "the pier was rusting."


def test_a_quotation_is_not_the_outlets_that_passes_it_on():
    text = "“It is sound,” Lind said upon signing the bill, according to the Associated Press."
    [*_, found] = attribute([article(LEAD + text)]).statements["a"]
    assert "Associated Press" not in [voice.name for voice in found.voices]


def test_a_tweet_is_not_the_last_speakers():
    tweet = "“I heard it fall. It shook the house” — Ann Lind (@lind) March 3, 2031"
    assert "Peter Voss" not in {a.speaker for a in attributions(LEAD + VOSS + tweet)[3:]}


def test_link_text_after_a_name_is_not_read():
    found = attributions(
        f"{LEAD}Mayor Ann Voss Annabel (Ann) Marie VossLind slams port budget Peter Lind "
        "quits MORE said on Monday that the bridge was safe."
    )
    assert found[1].speaker == "Ann Voss"


@pytest.mark.parametrize(
    ("sentence", "claim", "polarity"),
    [
        (
            "Ann Voss said on Monday that the pier was not damaged.",
            "the pier was not damaged.",
            "asserted",
        ),
        ("“The pier is sound,” Mayor Ann Voss said.", "The pier is sound", "asserted"),
        (
            "The pier had been rusting for years, according to Ann Voss.",
            "The pier had been rusting for years",
            "asserted",
        ),
        ("Ann Voss denied that the pier was rusting.", "the pier was rusting.", "denied"),
        ("Ann Voss rejected claims that the pier was rusting.", "the pier was rusting.", "denied"),
        (
            "Ann Voss denied the pier was rusting, but Lind said it was.",
            "the pier was rusting",
            "denied",
        ),
        (
            "The minister never claimed that the pier was rusting.",
            "the pier was rusting.",
            "reported",
        ),
        ("Ann Voss did not deny that the pier was rusting.", "the pier was rusting.", "reported"),
        (
            "Ann Voss declined to say whether the pier was rusting.",
            "whether the pier was rusting.",
            "reported",
        ),
        ("Ann Voss blamed the pilot for the collision.", None, "asserted"),
        ("Judge Ann Voss dismissed a lawsuit that sought damages.", None, "asserted"),
        ("The pier, Ann Voss said, was not damaged by the barge.", None, "asserted"),
        ("Mayor Ann Voss has rejected that demand.", None, "asserted"),
        (
            "Ann Voss told the BBC's “Today” that the pier was sound.",
            "the pier was sound.",
            "asserted",
        ),
        ("The barge was not carrying any cargo.", None, "asserted"),
    ],
)
def test_claims_and_polarity(sentence, claim, polarity):
    found = attributions(LEAD + sentence)[1]
    assert ((LEAD + sentence)[slice(*found.claim)], found.polarity) == (claim or sentence, polarity)


@pytest.mark.parametrize(
    "opening", ["The minister never claimed", "Nobody said", "It is not true that Ann Voss said"]
)
def test_what_was_not_said_is_never_asserted_bare(opening):
    text = f"{LEAD}{opening} that the pier was rusting."
    found = attributions(text)[1]
    assert found.polarity == "reported" or found.claim[0] == len(LEAD)


def test_a_speech_or_a_mail_is_its_speakers_even_where_it_quotes():
    text = "Lind said that it sank. He is wrong.\nI saw it sink.\nWhy?"
    spans = (
        Span(0, 36),
        Span(37, 51, {"quoted": "true", "author": "Peter Lind"}),
        Span(52, 56, {"speaker": "Q"}),
    )
    mail = Document("m", "m", text, spans, {"author": "Ann Voss", "from": "voss@example.org"})
    found = [s.attribution for s in attribute([mail]).statements["m"]]
    assert [(a.speaker, a.named) for a in found] == [
        *[("Ann Voss", True)] * 2,
        ("Peter Lind", True),
        ("Q", False),
    ]


def test_an_articles_author_is_no_speaker_and_other_languages_are_not_guessed():
    text = "Burgemeester Ann Voss zei dat de brug veilig is."
    document = Document("a", "a", text, (Span(0, len(text)),), {"author": "Peter Lind"})
    assert attribute([document], "nl").of(document, 0, len(text)).speaker is None


WORDS = [
    "Ann",
    "Voss",
    "Mr",
    "Jr",
    "of",
    "the",
    "The",
    "Secretary",
    "House",
    "said",
    "denied",
    "that",
    "never",
    "he",
    "de",
    "MORE",
    "’s",
    "U.S.",
    "al-",
    *".,:?\"“”'\n(@",
]


@given(st.lists(st.sampled_from(WORDS), max_size=40).map(" ".join) | st.text(max_size=60))
def test_any_text_has_a_claim_within_each_sentence(text):
    document = article(text)
    speakers = attribute([document])
    for span in document.spans:
        for a, b in split_sentences(text[span.start : span.end]):
            start, end = span.start + a, span.start + b
            first, last = speakers.of(document, start, end).claim
            assert start <= first < last <= end


@pytest.mark.parametrize(
    ("tag", "speaker"),
    [
        ("Mayor Ann Voss said of Lind", "Ann Voss"),
        ("She said of Mr. Lind", None),
        ("A lawyer for Peter Lind said", "a lawyer for Peter Lind"),
    ],
)
def test_a_quotation_keeps_the_tag_that_opened_it(monkeypatch, tag, speaker):
    def sure_of_everyone(features, _weights):
        return np.full(features.slots.shape[:2], 0.9)

    monkeypatch.setattr("tellings.attribution.choosing.resolve", sure_of_everyone)
    found = attributions(
        f"{LEAD}Mr. Peter Lind, a harbour pilot, said that he had kept to the channel.\n"
        f"{tag}: “The barge was far too fast. Nobody could have stopped it. Nobody tried.”"
    )
    assert [a.speaker for a in found[2:]] == [speaker] * 3
