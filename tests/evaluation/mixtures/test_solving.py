import json

import pytest

from tellings.evaluation.mixtures.mixture import Mixture
from tellings.evaluation.mixtures.scoring import score
from tellings.scenario.option_names import BASELINES, MODELS

BAKING = {
    "id": "baking",
    "query": "Nora decided to bake a cake for her father.",
    "candidates": [
        "The goalkeeper dived the wrong way.",
        "Her father loved the cake and ate two slices.",
        "The referee gave a penalty in the last minute of the match.",
        "Nora mixed flour, eggs and sugar for the cake.",
        "The striker scored, and the football fans cheered.",
    ],
    "count": 2,
    "target": [3, 1],
}


def write(path, *rows):
    path.write_text("".join((r if isinstance(r, str) else json.dumps(r)) + "\n" for r in rows))
    return path


def solve(cli, path, *options):
    result = cli("mixtures", "solve", path, *options)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line)["selected"] for line in result.stdout.splitlines()]


@pytest.mark.parametrize("model", [name for name in MODELS if name != "unif"])
def test_every_shipped_model_separates_two_plain_stories(cli, tmp_path, model):
    (selected,) = solve(cli, write(tmp_path / "m.jsonl", BAKING), "--model", model)
    assert sorted(selected) == [1, 3]


def test_the_default_model_stops_and_orders_by_itself(cli, tmp_path):
    problem = {key: BAKING[key] for key in ("id", "query", "candidates")}
    assert solve(cli, write(tmp_path / "m.jsonl", problem), "--stop", "dynamic") == [[3, 1]]


@pytest.mark.parametrize("model", ["unif", "default"])
def test_a_line_is_solved_alone_and_without_its_answers(cli, tmp_path, model):
    other = {"id": 2, "query": "It rained.", "candidates": ["So it did.", ""], "count": 2}
    empty = {"id": 3, "query": "It rained.", "candidates": [], "count": 0}
    crowded = write(tmp_path / "a.jsonl", other, empty, BAKING | {"target": "hidden"})
    first, second, third = solve(cli, crowded, "--model", model)
    assert (sorted(first), second) == ([0, 1], [])
    assert [third] == solve(cli, write(tmp_path / "b.jsonl", BAKING), "--model", model)


@pytest.mark.parametrize("model", BASELINES)
def test_baselines_say_that_they_have_no_dynamic_stop(cli, tmp_path, model):
    path = write(tmp_path / "m.jsonl", BAKING)
    result = cli("mixtures", "solve", path, "--model", model, "--stop", "dynamic")
    assert (result.exit_code, "no dynamic stop" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("{broken", "not a JSON object"),
        ("[1]", "not a JSON object"),
        (BAKING, '"id" is not new'),
        (BAKING | {"id": "x", "query": 3}, '"query"'),
        (BAKING | {"id": "x", "candidates": ["a", None]}, '"candidates"'),
        (BAKING | {"id": "x", "candidates": ["a"] * 501}, "limit of 500"),
        (BAKING | {"id": "x", "count": 6}, '"count"'),
        ({"id": "x", "query": "q", "candidates": ["a"]}, '"count" is missing'),
    ],
)
def test_a_malformed_line_is_named(cli, tmp_path, line, named):
    result = cli("mixtures", "solve", write(tmp_path / "m.jsonl", BAKING, "", line))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "m.jsonl, line 3" in result.stderr
    assert named in result.stderr


def test_measures_on_a_case_worked_by_hand():
    mixtures = [Mixture(n, "q", tuple("abcdef"), (0, 1, 2)) for n in range(4)]
    figures = score(mixtures, {0: [0, 1, 2], 1: [1, 0, 5], 2: [0, 2, 1, 5]})
    assert figures == pytest.approx(
        {
            "mixtures": 4,
            "f1": (1 + 2 / 3 + 6 / 7 + 0) / 4,
            "tau": (1 - 1 + 1 / 3) / 3,
            "rho": 1,
            "f1_selecting_all": 2 / 3,
            "unanswered": 1,
        }
    )
