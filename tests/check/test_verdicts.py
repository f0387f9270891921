"""What surrounds the judge, with one that passes everything, and then the real one."""

import json
from contextlib import closing

import numpy as np
import pytest
from support import EXAMPLES

from tellings.check.drafts import parse_draft, read_draft
from tellings.check.finding import check_draft
from tellings.check.verdicts import held_to_the_judge, held_to_the_letter
from tellings.core.filters import make_filters
from tellings.store.sources import open_store

SPOKEN = "“The wiring was as old as the mill, and nobody ever looked at it,” Ann Voss said."
BURNED = "The Holm mill burned down on Friday, and 12 workers were hurt."
RECORDS = [
    {"id": "a", "date": "2031-03-15", "text": f"{BURNED}\n\n{SPOKEN}"},
    {"id": "wire", "date": "2031-03-16", "text": f"{BURNED}\n\n{SPOKEN}"},
    {
        "id": "b",
        "date": "2031-03-16",
        "text": "Peter Lind said that the insurer would pay in full.",
    },
]


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    path = tmp_path_factory.mktemp("check") / "rows.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in RECORDS))
    with closing(open_store(path)) as opened:
        yield opened


def credulous(claims):
    """The sentence with most of a claim's words supports it."""
    findings = []
    for evidence in claims:
        chances = np.zeros((len(evidence.statements), 2), np.float32)
        chances[evidence.near.features[:, 2].argmax(), 0] = 1
        findings.append(held_to_the_letter("supported", evidence, chances))
    return findings


@pytest.fixture
def line(store, models):
    return lambda text: check_draft(store, models, parse_draft(text), weigher=credulous).lines[-1]


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("Twelve workers were hurt at the Holm mill.", "supported"),
        ("The Holm mill burned down in 2031.", "supported"),
        ("Twenty workers were hurt at the Holm mill.", "contradicted"),
        ("The Holm mill burned down on Tuesday.", "contradicted"),
        ("The Holm mill burned down at 9 p.m.", "unsourced"),
        ("The Garvey mill burned down on Friday.", "unsourced"),
        ("Peter Lind said that the insurer would pay in full.", "supported"),
        ("Ann Voss said that the insurer would pay in full.", "unsourced"),
    ],
)
def test_no_judge_passes_a_wrong_figure_day_name_or_speaker(line, text, verdict):
    assert line(text).verdict == verdict


@pytest.mark.parametrize(
    ("first", "contradicts", "theirs", "verdict", "against"),
    [
        ("disputed", 0.04, True, "supported", 0.04),
        ("disputed", 0.04, False, "disputed", 0.5),
        ("disputed", 0.6, True, "disputed", 0.5),
        ("supported", 0.04, False, "supported", 0.04),
        ("supported", 0.9, False, "disputed", 0.9),
    ],
)
def test_a_sentence_counts_against_a_line_as_far_as_the_judge_agrees(
    first, contradicts, theirs, verdict, against
):
    chances = np.array([[0.9, 0.01], [0.1, 0.5]])
    found = held_to_the_judge(first, chances, np.array([0, contradicts]), np.full(2, theirs))
    assert (found.verdict, found.chances[1, 1]) == (verdict, against)


def test_a_wire_copy_is_no_second_source(line):
    found = line("Twelve workers were hurt.")
    [quote] = found.supports
    assert (quote.text, quote.document, found.independent_sources) == (BURNED, "a", 1)
    assert [copy.document for copy in quote.copies] == ["wire"]


def test_the_worst_claim_stands_and_is_named(line):
    found = line("The Holm mill burned down, and twenty workers were hurt.")
    assert (found.verdict, found.part) == ("contradicted", "Twenty workers were hurt.")
    assert line("The Holm mill burned down, and twelve workers were hurt.").part is None


@pytest.mark.parametrize(
    ("words", "exact"),
    [
        ("The wiring was as old as the mill", True),
        ("The wiring was as old … nobody ever looked at it", True),
        ("nobody ever looked at [the wiring]", True),
        ("The wiring was older than the mill", False),
        ("Nobody ever looked … the wiring was as old", False),
    ],
)
def test_a_quotation_must_be_exact(line, words, exact):
    found = line(f"“{words},” Ann Voss said.")
    [quotation] = found.quotations
    assert (quotation.text, quotation.found, quotation.nearest.text) == (words, exact, SPOKEN)
    assert (found.verdict == "supported") == exact
    assert quotation.warning is None


def test_a_quotation_given_to_the_wrong_person_is_contradicted(line):
    found = line("“The wiring was as old as the mill,” Peter Lind said.")
    assert (found.verdict, found.contradicts[0].speaker) == ("contradicted", "Ann Voss")
    assert "to Ann Voss, not to Peter Lind" in found.quotations[0].warning


def test_a_quotation_given_to_a_vague_source_is_not_passed(line):
    found = line("“The wiring was as old as the mill,” the report said.")
    assert found.verdict == "unsourced" and "to Ann Voss" in found.quotations[0].warning


def test_a_paraphrase_put_in_quotation_marks_is_warned_of(line):
    [quotation] = line("“The insurer would pay in full,” Peter Lind said.").quotations
    assert quotation.found and "quotation marks" in quotation.warning


def test_a_quotation_cut_off_from_its_negation_is_warned_of(line):
    [quotation] = line("Ann Voss said that people “ever looked at it”.").quotations
    assert quotation.found and "negation" in quotation.warning


def test_filters_narrow_the_evidence_but_not_the_quotations(store, models):
    draft = parse_draft("Ann Voss called the wiring “as old as the mill”.")
    found = check_draft(store, models, draft, filters=make_filters(since="2040"))
    assert (found.lines[0].verdict, found.lines[0].supports) == ("unsourced", ())
    assert found.lines[0].quotations[0].found
    assert "passes the filters" in found.notes[0]


def test_in_a_large_library_the_draft_finds_its_own_story(tmp_path, models):
    """More passages have the second claim's words than a search returns."""
    others = [
        {"id": f"o{n}", "text": f"Workers were hurt, as workers are hurt, at depot {n + 100}."}
        for n in range(300)
    ]
    path = tmp_path / "rows.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in [*others, *RECORDS]))
    draft = parse_draft(
        "The Holm mill burned down. Twelve workers were hurt. "
        "“The wiring was as old as the mill,” Peter Lind said of the Holm fire."
    )
    with closing(open_store(path)) as store:
        burned, hurt, quoted = check_draft(store, models, draft, weigher=credulous).lines
    for line in (burned, hurt):
        assert (line.verdict, line.supports[0].text) == ("supported", BURNED)
    assert (quoted.verdict, quoted.contradicts[0].speaker) == ("contradicted", "Ann Voss")


def test_the_sample_draft(models):
    with closing(open_store(EXAMPLES / "bridge/articles")) as store:
        found = check_draft(store, models, read_draft(EXAMPLES / "bridge-draft.txt"))
    assert [line.verdict for line in found.lines] == [
        *("supported", "supported", "contradicted", "disputed"),
        *("supported", "unsourced", "unsourced", "unsourced"),
    ]
    assert "60 metres" in found.lines[2].contradicts[0].text
    assert "in the country" in found.lines[5].quotations[0].nearest.text
    assert "Wilf Garrity" in found.lines[6].quotations[0].warning
