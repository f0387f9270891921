import json
from contextlib import closing
from hashlib import sha1

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tellings.core.documents import Heading
from tellings.core.errors import TellingsError
from tellings.evaluation.trec.submissions import read_submission
from tellings.evaluation.trec.validation import validate
from tellings.store.sources import open_store

TEXTS = [f"Paragraph number {i}." for i in range(41)]
IDS = [sha1(text.encode()).hexdigest() for text in TEXTS]
FACETS = ["tqa2:L/a", "tqa2:L/b"]
OUTLINES = [
    Heading("tqa2:L", ("Rocks",), tuple(Heading(f, ("Rocks", f)) for f in FACETS)),
    Heading("tqa2:bare", ("No headings",)),
]
GONE = object()


def good_page():
    return {
        "squid": "tqa2:L",
        "title": "Rocks",
        "run_id": "run-1.a_b",
        "query_facets": [{"heading": f, "heading_id": f} for f in FACETS],
        "paragraphs": [{"para_id": key} for key in IDS[10:30]],
        "paragraph_origins": [
            {"para_id": k, "section_path": FACETS[i // 20], "rank_score": -1.0 * i, "rank": i + 1}
            for i, k in enumerate(IDS[:40])
        ],
    }


def changed(path, value):
    page = place = good_page()
    *steps, last = (int(step) if step.isdigit() else step for step in path.split("."))
    for step in steps:
        place = place[step]
    if value is GONE:
        del place[last]
    elif last == "+":
        place.append(value)
    else:
        place[last] = value
    return page


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("y3") / "run.jsonl"

    def write(*pages):
        path.write_text("".join(f"{p if isinstance(p, str) else json.dumps(p)}\n" for p in pages))
        return path

    return write


def rules(path, severity="error", outlines=OUTLINES, **options):
    return {f.rule for f in validate(path, outlines, **options) if f.severity == severity}


def test_a_good_page_has_no_finding(file):
    assert validate(file(good_page()), OUTLINES, strict=True) == []


EXTRA = {"para_id": IDS[40], "section_path": FACETS[1], "rank_score": -99.0, "rank": 99}


@pytest.mark.parametrize(
    ("path", "value", "rule"),
    [
        ("title", GONE, "fields"),
        ("paragraphs", GONE, "fields"),
        ("paragraphs", {}, "fields"),
        ("paragraphs.0.para_id", GONE, "fields"),
        ("query_facets.0.heading", GONE, "fields"),
        ("paragraph_origins.0.rank_score", GONE, "fields"),
        ("notes", "more", "fields"),
        ("run_id", "", "run-id"),
        ("run_id", ".run", "run-id"),
        ("run_id", "a run", "run-id"),
        ("paragraphs", [], "no-paragraphs"),
        ("paragraphs.0.para_id", IDS[0].upper(), "paragraph-id"),
        ("paragraph_origins.0.para_id", IDS[0][1:], "paragraph-id"),
        ("paragraphs.0.para_body", [], "body"),
        ("paragraphs.0.para_body", [{"text": ""}], "body"),
        ("paragraph_origins", [], "empty-origins"),
        ("paragraph_origins.0.rank_score", 3, "score"),
        ("paragraph_origins.0.rank_score", float("nan"), "score"),
        ("paragraph_origins.0.rank", 0, "rank"),
        ("paragraph_origins.0.rank", 1.0, "rank"),
        ("paragraph_origins.0.rank", 2, "rank"),
        ("paragraph_origins.0.rank_score", -5.5, "rank"),
        ("paragraph_origins.0.section_path", "tqa2:L/c", "section-path"),
        ("query_facets.0", GONE, "section-path"),
        ("paragraph_origins.+", EXTRA, "many-origins"),
        ("paragraphs.0.para_id", IDS[11], "repeated-passage"),
        ("paragraph_origins.0.para_id", IDS[1], "repeated-passage"),
    ],
)
def test_each_error(file, path, value, rule):
    assert rules(file(changed(path, value))) == {rule}


@pytest.mark.parametrize(
    ("path", "value", "rule"),
    [
        ("squid", "enwiki:L", "tqa2-id"),
        ("squid", "tqa2:L%20M", "tqa2-id"),
        ("run_id", "r" * 16, "run-id-length"),
        ("paragraphs.+", {"para_id": IDS[40]}, "many-paragraphs"),
    ],
)
def test_each_error_of_strict_mode(file, path, value, rule):
    page = file(changed(path, value))
    assert (rules(page, outlines=()), rules(page, outlines=(), strict=True)) == (set(), {rule})


@pytest.mark.parametrize(
    ("path", "value", "rule"),
    [
        ("paragraphs.0", GONE, "few-paragraphs"),
        ("paragraph_origins.0", GONE, "few-origins"),
        ("paragraph_origins", GONE, "no-origins"),
        ("query_facets", GONE, "facets"),
        ("paragraph_origins.0.rank", GONE, "some-ranks"),
        ("paragraph_origins.0.para_id", IDS[39], "shared-passage"),
    ],
)
def test_each_warning(file, path, value, rule):
    page = file(changed(path, value))
    assert (rules(page, strict=True), rules(page, "warning", strict=True)) == (set(), {rule})


def test_tied_scores_pass_in_rank_order(file):
    assert rules(file(changed("paragraph_origins.1.rank_score", 0.0))) == set()


def test_pages_and_their_ids(file):
    assert rules(file(good_page(), good_page())) == {"repeated-page"}
    assert rules(file(good_page(), "{broken")) == {"json"}
    assert rules(file(changed("squid", "tqa2:é")), outlines=()) == {"ascii-id"}
    findings = validate(file(changed("squid", "tqa2:bare")), OUTLINES)
    assert [(f.line, f.rule) for f in findings] == [(1, "pages"), (None, "pages")]


def test_paragraphs_against_the_corpus(file, tmp_path):
    rows = (json.dumps({"id": k, "text": t}) for k, t in zip(IDS[:40], TEXTS, strict=False))
    (tmp_path / "corpus.jsonl").write_text("\n".join(rows))
    page = good_page()
    for paragraph, text in zip(page["paragraphs"], TEXTS[10:], strict=False):
        paragraph["para_body"] = [{"text": text[:9], "entity": "enwiki:P"}, {"text": text[9:]}]
    with closing(open_store(tmp_path / "corpus.jsonl")) as store:
        assert rules(file(page), store=store) == set()
        assert rules(file(changed("paragraph_origins.0.para_id", IDS[40])), store=store) == {
            "corpus"
        }
        assert rules(file(changed("paragraphs.0", page["paragraphs"][0])), store=store) == {"body"}
        page["paragraphs"][3]["para_body"][1]["text"] = " altered."
        assert rules(file(page), store=store) == {"body"}


def test_the_command_fails_on_errors_alone(cli, file):
    result = cli("trec", "validate", file(changed("paragraph_origins.0", GONE)))
    assert (result.exit_code, "line 1: warning: few-origins" in result.stdout) == (0, True)
    result = cli("trec", "validate", file(changed("run_id", "\x1b[2J")))
    assert (result.exit_code, "\x1b" in result.stdout) == (1, False)


VALUES = st.sampled_from([None, True, 10**400, 1.5, "", "\ud800", [], [None], [[]], {}, [{}]])
PLACES = [*good_page(), "paragraphs.0", "paragraphs.0.para_id", "paragraphs.0.para_body"]
PLACES += [f"paragraph_origins.0.{key}" for key in EXTRA] + ["query_facets.0.heading_id"]


@given(st.sampled_from(PLACES), VALUES)
def test_any_value_anywhere_gives_findings_or_a_tellings_error(file, place, value):
    path = file(changed(place, value))
    errors = rules(path, strict=True)
    try:
        read_submission(path)
    except TellingsError:
        assert errors
