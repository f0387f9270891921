import gzip
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tellings.core.errors import InputError, TellingsError, UsageError
from tellings.core.progress import Progress
from tellings.evaluation.trec import lines
from tellings.evaluation.trec.measures import DEFAULT_MEASURES, evaluate, parse_measure
from tellings.evaluation.trec.qrels import read_qrels
from tellings.evaluation.trec.runs import format_run, read_run, run_token
from tellings.evaluation.trec.topics import read_topics


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    path = tmp_path_factory.mktemp("trec") / "sample"

    def write(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


def order(run, topic):
    return [hit.passage for hit in run.rankings[topic]]


def test_a_passage_twice_for_a_topic_is_named_by_line(file):
    with pytest.raises(InputError, match="a for t on lines 1 and 4"):
        read_run(file("t Q0 a 1 3 r\nu Q0 a 1 3 r\n\nt Q0 a 2 1 r\n"))


def test_ties_fall_by_id_and_ranks_are_ignored(file):
    run = read_run(file("t Q0 a 1 1 r\nt Q0 c 2 1.0 r\nt Q0 b 3 1.00000000001 r\nt Q0 0 9 2 r\n"))
    assert order(run, "t") == ["0", "c", "b", "a"]


def test_tabs_hashes_comments_and_extra_columns(file):
    run = read_run(file("# made on Monday\n#1\tQ0\tnews.txt#2\t1\t 2e0\tr later use\r\n"))
    assert (run.name, run.rankings) == ("r", {"#1": [("news.txt#2", 2.0)]})
    assert read_qrels(file("# judged\n#1\t0\tnews.txt#2\t1\n")) == {"#1": {"news.txt#2": 1}}


@pytest.mark.parametrize(
    "pack", [gzip.compress, lambda b: b"\xef\xbb\xbf" + b, lambda b: b.decode().encode("utf-16")]
)
def test_compressed_and_marked_files_read_alike(file, pack):
    assert read_qrels(file(pack("t 0 café 1\n".encode()))) == {"t": {"café": 1}}


@pytest.mark.parametrize(
    ("read", "content", "message"),
    [
        (read_run, "t 0 a 1\n", "line 1, has 4 of the 6 columns"),
        (read_run, "t Q0 a 1 2 r\nt Q0 b 2 nan r\n", "line 2, has a score"),
        (read_run, "t Q0 a 1 1e300 r\n", "line 1, has a score"),
        (read_run, "\n\n", "no rankings"),
        (read_qrels, "t Q0 a 1 2 r\n", "line 1, has 6 columns"),
        (read_qrels, "t 0 a high\n", "line 1, has a grade"),
        (read_qrels, "t 0 a 99999999999\n", "line 1, has a grade"),
        (read_qrels, "t 0 a 1\nt 0 b 1\nt 0 a 2\n", "two grades: a for t on lines 1 and 3"),
        (read_qrels, "", "empty"),
        (read_topics, "1\tferries\n1\tbridges\n", "line 2, gives topic 1 a second query"),
        (read_topics, "ferries\n", "line 1, lacks an id or a query"),
        (read_topics, "tqa2:L_1/T_2\n", "line 1, lacks an id or a query"),
    ],
)
def test_faults_name_the_file_and_the_line(file, read, content, message):
    with pytest.raises(InputError, match=f"(?s)sample.*{message}"):
        read(file(content))


def test_a_file_past_the_limit_is_refused(file, monkeypatch):
    monkeypatch.setattr(lines, "MAX_LINES", 2)
    with pytest.raises(InputError, match="past the limit"):
        read_qrels(file("t 0 a 1\nt 0 b 1\nt 0 c 1\n"))


def test_identical_rows_merge_with_a_notice_and_negative_grades_stay(file):
    notices = []
    progress = Progress()
    progress.notice = notices.append
    assert read_qrels(file("t 0 a 1\nt 0 b -2\nt 0 a 1\n"), progress) == {"t": {"a": 1, "b": -2}}
    assert "line 3 repeats line 1" in notices[0]


@pytest.mark.parametrize(
    "content",
    [
        "7\tradio  waves\n",
        "7 radio waves\n",
        '{"id": 7, "query": "radio waves"}\n',
        "<top>\n<num> Number: 7\n<title> radio\nwaves\n<desc> Description:\nMore.\n</top>\n",
    ],
)
def test_topics_in_each_form(file, content):
    assert read_topics(file(content)) == {"7": "radio waves"}


def test_a_car_topic_spells_out_its_query(file):
    topic = "enwiki:C++/Early%20years"
    assert read_topics(file(topic)) == {topic: "C++ Early years"}


@given(
    st.dictionaries(
        st.text("ab #\t\n\u2028é", min_size=1), st.sampled_from([0, 1e-9, 1, 1 + 1e-9, 2e7, -3.5])
    ).filter(bool)
)
def test_written_runs_fall_strictly_and_read_back_in_order(file, scores):
    run = read_run(file(format_run([("a topic", list(scores.items()))], "r")))
    expected = sorted(scores, key=lambda passage: -scores[passage])
    assert order(run, "a%20topic") == [run_token(passage) for passage in expected]
    written = np.float32([hit.score for hit in run.rankings["a%20topic"]])
    assert all(a > b for a, b in pairwise(written))


@pytest.mark.parametrize("run_id", ["", "two words", ".hidden", "new\n"])
def test_a_run_id_is_one_plain_word(run_id):
    with pytest.raises(UsageError, match="run id"):
        format_run([], run_id)


WORDS = st.sampled_from(
    [
        *[
            "t",
            "u",
            "0",
            "1",
            "-1",
            "127",
            "1.5",
            "nan",
            "1e39",
            "#",
            "Q0",
            "٣",
            "é",
            "\x00",
            "\x1b",
            "{",
            "<top>",
            "<num>",
            "<title>",
        ],
        "9" * 5000,
    ]
)
ROWS = st.lists(st.lists(WORDS, max_size=7).map(" ".join), max_size=6).map("\n".join)
NOISE = ROWS.map(str.encode) | st.binary() | st.binary().map(lambda b: b"\x1f\x8b" + b)


@pytest.mark.parametrize("read", [read_run, read_qrels, read_topics])
@given(content=NOISE)
def test_any_file_gives_a_result_or_a_tellings_error(file, read, content):
    try:
        assert read(file(content))
    except TellingsError as error:
        assert "sample" in str(error)


PAIRS = st.tuples(st.sampled_from("tu"), st.sampled_from(["a", "b#1", "é"]))


@given(
    st.dictionaries(PAIRS, st.sampled_from([-127, -2, -1, 0, 1, 3, 127]), min_size=1),
    st.dictionaries(PAIRS, st.floats(-1e37, 1e37), min_size=1),
)
def test_whatever_is_read_can_be_scored(file, grades, scores):
    qrels = read_qrels(file("".join(f"{t} 0 {p} {g}\n" for (t, p), g in grades.items())))
    run = read_run(file("".join(f"{t} Q0 {p} 1 {s} r\n" for (t, p), s in scores.items())))
    measures = [parse_measure(name) for name in DEFAULT_MEASURES]
    values = evaluate(qrels, run.rankings, measures, topics=list(qrels))
    assert all(0 <= value <= 1 for found in values.values() for value in found.values())
