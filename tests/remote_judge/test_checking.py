"""`check --judge`, with a mock that weighs by a word."""

import json

import mill_fire as mill
import pytest
from chat_server import chat_server, numbered, says


def weighing(supports, contradicts="no sentence has this"):
    def reply(body):
        sides = {"supports": supports, "contradicts": contradicts}
        lines = numbered(body).items()
        chosen = {side: [n for n, line in lines if word in line] for side, word in sides.items()}
        return says(f"The mayor did it. {json.dumps(chosen)}")

    return reply


@pytest.fixture
def check(cli, tmp_path):
    source, draft = mill.write_articles(tmp_path) / "articles.jsonl", tmp_path / "draft.txt"

    def run(text, server):
        draft.write_text(text)
        judge = ["--judge", server.url, "--judge-model", "small"]
        return cli("check", source, draft, *judge, "--format", "json")

    return run


@pytest.mark.parametrize(
    ("words", "verdict", "supports", "contradicts"),
    [
        (["straw"], "supported", [mill.STRAW], []),
        (["straw", "storm"], "disputed", [mill.STRAW], [mill.STORM]),
        (["unicorn", "storm"], "contradicted", [], [mill.STORM]),
        (["unicorn"], "unsourced", [], []),
    ],
)
def test_the_verdict_follows_the_numbers(check, words, verdict, supports, contradicts):
    with chat_server(weighing(*words)) as server:
        done = check("A broken lantern lay in the mill.", server)
    (line,) = json.loads(done.stdout)["lines"]
    quoted = [[quote["text"] for quote in line[side]] for side in ("supports", "contradicts")]
    assert (line["verdict"], *quoted) == (verdict, supports, contradicts)
    assert "mayor did it" not in done.output


@pytest.mark.parametrize(
    "text",
    [
        "The mill fire destroyed 2,100 sacks of flour.",
        'The mill fire "ruined 1,200 sacks of flour".',
    ],
)
def test_the_judge_cannot_pass_a_wrong_figure_or_a_misquote(check, text):
    with chat_server(weighing("sacks")) as server:
        (line,) = json.loads(check(text, server).stdout)["lines"]
    assert line["verdict"] != "supported"


def test_what_was_sent_is_told_and_is_not_sent_twice(check):
    with chat_server(weighing("timber")) as server:
        first, again = check(mill.BUILT, server), check(mill.BUILT, server)
    (body,) = server.bodies
    judge, count = f"small at {server.host}", len(numbered(body))
    assert f"Sent {count} sentences to {judge}." in first.stderr
    assert f"Sent 0 sentences to {judge}." in again.stderr and again.stdout == first.stdout
    note = json.loads(first.stdout)["notes"][-1]
    assert judge in note and f"{count} sentences" in note


def test_an_unknown_number_fails_the_question(check):
    with chat_server(says({"supports": [99], "contradicts": []})) as server:
        done = check(mill.BUILT, server)
    assert (done.exit_code, done.stdout) == (1, "") and "no sentence has" in done.stderr
