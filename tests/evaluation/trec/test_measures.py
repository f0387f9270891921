import json
from importlib.util import find_spec

import numpy as np
import pytest
from scipy.stats import permutation_test
from support import require

from tellings.evaluation.trec.measures import evaluate, paired_p, parse_measure
from tellings.store.protocol import Hit

OURS = {"map": "MAP", "recip_rank": "MRR", "Rprec": "R-prec", "ndcg": "nDCG"}
for k in (5, 10, 20, 1000):
    OURS |= {f"P_{k}": f"P@{k}", f"ndcg_cut_{k}": f"nDCG@{k}", f"map_cut_{k}": f"MAP@{k}"}
    OURS |= {f"recall_{k}": f"recall@{k}"}


@pytest.fixture
def scored(cli):
    def run(*arguments):
        result = cli("trec", "eval", *arguments, "-q", "--format", "json")
        assert result.exit_code == 0, result.stderr
        return json.loads(result.stdout)["runs"]

    return run


@pytest.fixture
def write(tmp_path):
    def make(name, text):
        (tmp_path / name).write_text(text.replace("; ", "\n"))
        return tmp_path / name

    return make


@pytest.mark.parametrize(
    ("expected", "qrels", "run", "options"),
    [
        ("out.test", "qrels.test", "results.test", []),
        ("out.test.a", "qrels.test", "results.test", []),
        ("out.test.aq", "qrels.test", "results.test", []),
        ("out.test.aqc", "qrels.test", "results.trunc", ["-c"]),
        ("out.test.aql", "qrels.rel_level", "results.test", ["-l2"]),
    ],
)
def test_measures_match_trec_evals_own_outputs(data, scored, expected, qrels, run, options):
    folder = data / "trec_eval"
    [found] = scored(folder / qrels, folder / run, *options, *(f"-m{m}" for m in OURS.values()))
    rows = [line.split() for line in (folder / expected).read_text().splitlines()]
    rows = [(OURS[measure], topic, value) for measure, topic, value in rows if measure in OURS]
    assert len(rows) >= 7
    for measure, topic, value in rows:
        ours = found["means"][measure] if topic == "all" else found["per_topic"][measure][topic]
        assert f"{ours:.4f}" == value, (measure, topic)


@pytest.fixture
def pytrec_eval():
    require(find_spec("pytrec_eval"), "pytrec_eval has no wheel for this machine")
    return pytest.importorskip("pytrec_eval")


@pytest.mark.parametrize("level", [1, 2, 4])
def test_measures_match_trec_evals_code_on_random_runs(pytrec_eval, level):
    random, qrels, run = np.random.default_rng(level), {}, {}
    for topic in map(str, range(200)):
        judged, ranked = (random.permutation(40)[: random.integers(1, 40)] for _ in range(2))
        # trec_eval's code corrupts memory on a topic with only negative grades.
        qrels[topic] = {"zero": 0} | {str(n): int(random.integers(-2, 4)) for n in judged}
        run[topic] = {str(n): -float(rank) for rank, n in enumerate(ranked)}
    rankings = {topic: list(map(Hit._make, hits.items())) for topic, hits in run.items()}
    measures = list(map(parse_measure, OURS.values()))
    ours = evaluate(qrels, rankings, measures, topics=list(run), level=level)
    theirs = pytrec_eval.RelevanceEvaluator(qrels, set(OURS), relevance_level=level).evaluate(run)
    for name, our_name in OURS.items():
        assert ours[our_name] == pytest.approx({t: theirs[t][name] for t in run}), name


def test_scores_tie_in_single_precision_as_in_trec_eval_9(scored, write):
    run = write("r", "t Q0 a 1 1.00000002 r; t Q0 b 2 1.00000001 r")
    assert scored(write("q", "t 0 b 1"), run)[0]["means"]["MRR"] == 1


def test_ties_are_broken_as_trec_eval_breaks_them(scored, write, pytrec_eval):
    [found] = scored(write("q", "t 0 b 1"), write("r", "t Q0 a 1 5 r; t Q0 b 2 5 r; t Q0 c 3 5 r"))
    theirs = pytrec_eval.RelevanceEvaluator({"t": {"b": 1}}, {"map"})
    assert found["means"]["MAP"] == theirs.evaluate({"t": dict.fromkeys("abc", 5.0)})["t"]["map"]


def test_judged_counts_zero_grades_but_not_negative_ones(scored, write):
    qrels = write("q", "t 0 a 1; t 0 b 0; t 0 c -1")
    run = write("r", "t Q0 a 1 4 r; t Q0 b 2 3 r; t Q0 c 3 2 r; t Q0 d 4 1 r")
    [found] = scored(qrels, run, "-mjudged@2", "-mJUDGED@4")
    assert found["means"] == {"judged@2": 1.0, "judged@4": 0.5}


def test_an_unanswered_topic_scores_zero_unless_left_out(cli, scored, write):
    files = write("q", "t 0 a 1; u 0 b 1"), write("r", "t Q0 a 1 1 r")
    assert scored(*files)[0]["means"]["MAP"] == 0.5
    assert scored(*files, "--run-topics")[0]["means"]["MAP"] == 1.0
    assert "lacks 1 of 2 judged topics" in cli("trec", "eval", *files).stderr


def test_by_title_forgives_the_wrong_heading(scored, write):
    qrels = write("q", "p/x 0 a 1; p/y 0 b 1")
    run = write("r", "p/x Q0 b 1 3 r; p/x Q0 c 2 2 r; p/y Q0 a 1 1 r; p/y Q0 c 2 0.5 r")
    assert scored(qrels, run)[0]["means"]["MAP"] == 0
    by_title = scored(qrels, run, "--by-title")[0]["per_topic"]["MAP"]
    assert by_title == {"p": pytest.approx((1 / 1 + 2 / 3) / 2)}


def test_outlines_tell_titles_that_hold_a_slash(scored, write):
    page = {"title": "x", "query_facets": []}
    pages = [
        page | {"squid": s, "query_facets": [{"heading": "h", "heading_id": f"{s}/h"}]}
        for s in ("AC/DC", "AC/AC")
    ]
    files = write("q", "AC/DC/h 0 a 1; AC/AC/h 0 b 1"), write("r", "AC/DC/h Q0 a 1 1 r")
    outlines = write("o.jsonl", "\n".join(map(json.dumps, pages)))
    [found] = scored(*files, "--by-title", "--outlines", outlines)
    assert found["per_topic"]["MAP"] == {"AC/AC": 0, "AC/DC": 1}


def test_runs_stand_side_by_side_with_a_paired_test(cli, write):
    qrels = write("q", "; ".join(f"t{i} 0 a 1" for i in range(6)))
    good = write("g", "; ".join(f"t{i} Q0 a 1 1 good" for i in range(6)))
    poor = write("p", "; ".join(f"t{i} Q0 b 1 1 poor" for i in range(6)))
    rows = cli("trec", "eval", qrels, poor, good, "-m", "map").stdout.splitlines()
    assert rows[0].split() == ["measure", "topic", "poor", "good", "p"]
    assert rows[1].split() == ["MAP", "all", "0.0000", "1.0000", f"{2 / 64:.4f}"]


@pytest.mark.parametrize(("size", "slack"), [(9, 1e-9), (60, 0.02)])
def test_the_paired_test_agrees_with_scipy(size, slack):
    first, second = np.random.default_rng(1).random((2, size))
    reference = permutation_test(
        (second - first,), np.mean, permutation_type="samples", random_state=0
    )
    ours = paired_p(dict(enumerate(first)), dict(enumerate(second)))
    assert ours == pytest.approx(reference.pvalue, abs=slack)
    assert paired_p({"t": 1.0}, {"t": 1.0}) == 1


def test_no_topic_in_common_and_an_unknown_measure(cli, write):
    files = write("q", "enwiki:Radio 0 a 1"), write("r", "Radio Q0 a 1 1 r")
    result = cli("trec", "eval", *files)
    assert result.exit_code == 1
    assert "no topic in common" in result.stderr and "enwiki:Radio" in result.stderr
    assert cli("trec", "eval", *files, "-m", "P@0").exit_code == 2


def test_stats_gives_both_tables(cli, write):
    qrels = write(
        "q", "p/x 0 a 1; p/x 0 b 2; p/x 0 c 2; p/y 0 a 3; p/y 0 z 0; q/x 0 d 1; q/x 0 e 1"
    )
    outline = write("p.md", "# p; ## x; ## y; ## z")
    rows = [
        r.split() for r in cli("trec", "stats", qrels, "--outlines", outline).stdout.split("\n")
    ]
    assert rows[1] == ["3", "3", "6", "1", "3", "2", "1"]
    assert rows[4] == ["Heading", "3", "1", "3", "2", "2", "1"]
    assert rows[5] == ["Title", "2", "2", "3", "2.5", "2.5", "0.7"]


def test_page_measures_of_a_submission(scored, write):
    qrels = write("q", "p/x 0 a 3; p/x 0 b 2; p/y 0 b 1; p/y 0 c 1; p/z 0 d 1; q/x 0 e 1")
    origins = [("a", 3.0), ("a", 2.0), ("b", 1.0)]
    page = {
        "squid": "p",
        "paragraphs": [{"para_id": p} for p in "abnc"],
        "paragraph_origins": [
            {"para_id": p, "section_path": "p/x", "rank_score": s} for p, s in origins
        ],
    }
    found = scored(qrels, write("s.jsonl", json.dumps(page)))[0]["per_topic"]
    assert found["relevance"] == {"p": pytest.approx((3 + 2 + 0 + 1) / 3 / 4), "q": 0}
    assert found["facet-overlap"]["p"] == pytest.approx(1 / 3)
    assert found["coverage"]["p"] == pytest.approx(2 / 3)
    assert found["MAP"]["p/x"] == pytest.approx((1 / 1 + 2 / 3) / 2)  # the repeat is unjudged
