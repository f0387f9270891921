import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tellings.evaluation.mixtures.corpus import read_scenarios, without_repeats
from tellings.evaluation.mixtures.files import read_mixtures
from tellings.evaluation.mixtures.recipes import RECIPES, make_mixtures, make_splits
from tellings.scenario.option_names import RECIPE_NAMES

STORIES = [tuple(f"Story {n} has line {k}." for k in range(5)) for n in range(200)]


def story_of(sentence):
    return int(sentence.split()[1])


@given(st.sampled_from(RECIPE_NAMES), st.integers(0, 1000))
def test_a_mixture_holds_its_recipe(recipe, seed):
    (mixture,) = make_mixtures(STORIES, recipe, 1, seed=seed)
    told = [mixture.candidates[i] for i in mixture.target]
    told.insert(mixture.query_position, mixture.query)
    others = [tuple(mixture.candidates[i] for i in other) for other in mixture.others]
    assert all(scenario in STORIES for scenario in [tuple(told), *others])
    assert len(others) == RECIPES[recipe].scenarios - 1
    assert len(set(mixture.candidates)) == len(mixture.candidates) == (9 if recipe == "w18" else 24)
    lone = len(mixture.candidates) - 4 - 5 * len(others)
    assert len({story_of(s) for s in mixture.candidates}) == 1 + len(others) + lone


def test_documents_are_split_before_mixing():
    splits = make_splits(STORIES, "4", 2000, seed=1)
    used = {
        name: {story_of(s) for mixture in mixtures for s in mixture.candidates}
        for name, mixtures in splits.items()
    }
    sizes = {name: len(stories) for name, stories in used.items()}
    assert sizes == {"train": 170, "dev": 10, "test": 20}
    assert len(set().union(*used.values())) == 200


def test_a_wire_copy_cannot_straddle_a_split():
    copy = (*STORIES[0][:4], "It adds one line.")
    assert without_repeats([STORIES[0], copy, STORIES[1]]) == STORIES[:2]


def test_a_scenario_is_the_opening_of_a_document(tmp_path):
    lines = [f"The fair lasted {n} days." for n in range(30)]
    (tmp_path / "a.txt").write_text("\n\n".join([lines[0], "Photo of the fair", *lines[1:]]))
    (scenario,) = read_scenarios([tmp_path])
    assert 7 <= len(scenario) <= 12
    assert list(scenario) == lines[: len(scenario)]


@pytest.mark.parametrize("field", ["sentences", "text"])
def test_the_command_is_seeded_and_reports_statistics(cli, tmp_path, field):
    records = [{field: story if field == "sentences" else " ".join(story)} for story in STORIES]
    (tmp_path / "s.jsonl").write_text("\n".join(map(json.dumps, records)))
    made = {}
    for name, seed in [("a", 1), ("b", 1), ("c", 2)]:
        result = cli(
            "mixtures", "make", tmp_path / "s.jsonl", "--seed", seed, "-o", tmp_path / name
        )
        made[name] = read_mixtures(tmp_path / name / "test.jsonl")
    assert made["a"] == made["b"] != made["c"]
    report = json.loads(result.stdout)
    assert 0.8 < report.pop("topic_similarity") < 1
    assert report == {
        "scenarios": 200,
        "vocabulary": 203,
        "words_per_scenario": 25,
        "sentences_per_scenario": 5,
        "mixtures": {"train": 200, "dev": 10, "test": 20},
    }


def test_too_few_documents_are_refused(cli, tmp_path):
    (tmp_path / "a.txt").write_text(" ".join(STORIES[0]))
    result = cli("mixtures", "make", tmp_path, "-o", tmp_path / "out")
    assert (result.exit_code, "Add documents" in result.stderr) == (1, True)
    assert not (tmp_path / "out").exists()
