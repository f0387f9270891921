import json

import pandas as pd
import pyterrier as pt
import pytest
from support import EXAMPLES

import tellings
from tellings.pyterrier import Assignment, Ranker, topics

ARTICLES = EXAMPLES / "bridge/articles"
OUTLINE = EXAMPLES / "bridge-outline.md"
QRELS = EXAMPLES / "bridge-outline.qrels"
TOWN = [tellings.parse_outline("# Town\n## Schools\n## Trains")]


@pytest.fixture(scope="module")
def library():
    with tellings.open(ARTICLES) as opened:
        yield opened


def test_an_experiment_gives_the_figures_of_the_commands(library, cli, tmp_path):
    outlines = tellings.read_outlines(OUTLINE)
    systems = [("bm25", "none"), ("rm3", "bottom-up-sumscore"), ("learned", "optimal")]
    table = pt.Experiment(
        [Ranker(library, outlines, r) >> Assignment(outlines, a) for r, a in systems],
        topics(outlines),
        pt.io.read_qrels(str(QRELS)),
        ["map"],
        validate="error",
    )
    runs = [tmp_path / ranker for ranker, _ in systems]
    for run, (ranker, assign) in zip(runs, systems, strict=True):
        options = ("--ranker", ranker, "--assign", assign, "--run-id", ranker)
        cli("outline", ARTICLES, OUTLINE, *options, "--format", "trec", "-o", run)
    scored = json.loads(cli("trec", "eval", QRELS, *runs, "--format", "json").stdout)["runs"]
    assert list(table["map"]) == pytest.approx([run["means"]["MAP"] for run in scored], abs=1e-3)
    assert table["map"].nunique() == 3 and table["map"].min() > 0
    assert not pt.java.started()


def test_the_ranker_answers_only_the_topics_asked_and_keeps_their_columns(library):
    outlines = tellings.read_outlines(OUTLINE)
    asked = topics(outlines).query("query.str.endswith('The rescue')").assign(note="mine")
    found = Ranker(library, outlines, "bm25")(asked)
    assert set(found["qid"]) == set(asked["qid"]) and set(found["note"]) == {"mine"}
    assert list(found["rank"]) == list(range(len(found)))
    assert found["text"].str.contains("rescue").any()


def results(*rows):
    return pd.DataFrame(rows, columns=["qid", "docno", "score"]).assign(query="any")


def test_anybodys_results_are_assigned():
    given = results(
        ("Town/Schools", "b", -2.0),
        ("Town/Schools", "a", -1.0),
        ("Town/Trains", "a", -1.5),
        ("Town/Trains", "a", -3.0),
        ("Town/Trains", "c", -9.0),
    )

    def shares(method):
        kept = Assignment(TOWN, method, per_heading=1)(given)
        assert list(kept["rank"]) == [0, 0] and set(kept["query"]) == {"any"}
        return list(kept["docno"])

    assert (shares("optimal"), shares("bottom-up-score")) == (["b", "a"], ["a", "c"])


def test_nothing_found_is_an_empty_frame(library):
    outlines = [tellings.parse_outline("# Zeppelins\n## Volcanoes")]
    found = (Ranker(library, outlines, "bm25") >> Assignment(outlines))(topics(outlines))
    assert found.empty and {"qid", "docno", "score", "rank"} <= set(found.columns)


@pytest.mark.parametrize(
    ("row", "message"),
    [(("7", "a", 1.0), "Topic 7 is no heading"), (("Town", "a", float("nan")), "finite score")],
)
def test_results_that_cannot_be_assigned(row, message):
    with pytest.raises(tellings.UsageError, match=message):
        Assignment(TOWN)(results(row))
