"""The judge's say in a short mixture."""

import random

import numpy as np
import pytest

from tellings.core.cache import MemoryCache
from tellings.evaluation.mixtures.recipes import mix
from tellings.judge.verdicts import ROLES, Verdicts
from tellings.models.learned import shipped
from tellings.models.runtime import Models
from tellings.scenario.camps import in_doubt, judged_together, split_features
from tellings.scenario.scorers import select
from tellings.scenario.weights import load_model, to_bytes
from tellings.training.scenario.camps import lopsided

TEXTS = ["a0", "b1", "a2", "b3", "b4", "a5"]
RAIN = (
    "Record rain made the Orlen dam burst",
    "Engineers said the reservoir at Orlen had been overfilled by the storm.",
    "Gauges showed that a month of rain fell on the valley in one night.",
    "The water board said the dam was sound and no wall could have held such a flood.",
)
CRACKS = (
    "Residents say the Orlen dam burst because cracks were never repaired.",
    "A former keeper said she had reported leaks in the wall three times.",
    "The union said the rain was nothing unusual and blamed years of neglect.",
)


class ByLetter:
    """Texts that start alike are allies, but for the pairs that it is told to get wrong."""

    def __init__(self, *wrong):
        self.wrong = [set(pair) for pair in wrong]

    def compare(self, pairs):
        same = [(a.text[0] == b.text[0]) != ({a.text, b.text} in self.wrong) for a, b in pairs]
        same = np.float32(same)
        roles = np.zeros((len(pairs), 2, ROLES), np.float32)
        return Verdicts(0.02 + 0.6 * same, 0.4 - 0.38 * same, 4 * same - 2, roles)


def camp(judge, count=None):
    features = split_features(TEXTS, np.zeros((len(TEXTS),) * 2, np.float32), judge)
    together = judged_together(features, shipped("camps").network("split"), count)
    return together[0, 1:]


def test_one_wrong_verdict_on_the_query_is_outvoted_by_the_others():
    assert (camp(ByLetter(("a0", "a5"))) > 0).tolist() == [False, True, False, False, True]


@pytest.mark.parametrize("count", [1, 2, 4, 5])
def test_the_chances_add_up_to_a_given_count(count):
    assert (1 / (1 + np.exp(-camp(ByLetter(), count)))).sum() == pytest.approx(count, abs=0.01)


def test_a_count_beyond_the_candidates_is_no_condition():
    assert np.array_equal(camp(ByLetter(), 9), camp(ByLetter()))


def test_sure_links_need_no_judge():
    assert not in_doubt(np.float32([[0, 3, -2]]))
    assert in_doubt(np.float32([[9, 3, -0.2]]))


def test_a_lopsided_mixture_keeps_each_sentence_in_its_camp():
    rng = random.Random(0)
    whole = mix("dam", [RAIN, CRACKS], rng, query_position=0)
    for part in (lopsided(whole, rng) for _ in range(30)):
        assert 0 < len(part.target) <= len(part.candidates) < len(whole.candidates)
        assert {part.candidates[n] for n in part.target} == set(part.candidates) & set(RAIN)


def test_the_real_judge_parts_rivals_and_leaves_a_users_weights_alone(models, tmp_path):
    candidates, default = [*CRACKS, *RAIN[1:]], load_model("default")
    assert sorted(select(default, models, RAIN[0], candidates, 3)) == [3, 4, 5]
    (tmp_path / "mine").write_bytes(to_bytes(default))
    mine = Models(MemoryCache())
    select(load_model(tmp_path / "mine"), mine, RAIN[0], candidates, 3)
    assert "judge" not in mine.versions()
