import numpy as np
import pytest

from tellings.scenario import ordering
from tellings.scenario.ordering import (
    MOST_READ,
    Order,
    insertion_chances,
    likeliest_order,
    read_order,
)
from tellings.scenario.scorers import select
from tellings.scenario.weights import load_model

STORY = [
    "Nadia wanted to bake a cake for her brother's birthday.",
    "She went to the shop and bought flour and eggs.",
    "Then she mixed the batter and put it in the oven.",
    "In the end, he said it was the best cake he had ever eaten.",
]


class Numbers:
    """Knows that "1" comes before "2", and leans towards whichever it is shown first."""

    asked = 0

    def uses(self, role, version):
        pass

    def tuned(self, model, tuning, pairs):
        self.asked += len(pairs)
        return np.float32([[5 + 2 * np.sign(int(b) - int(a)), 0] for a, b in pairs])


def test_reading_both_ways_cancels_a_leaning():
    texts = ["3", "1", "4", "2"]
    odds = read_order(Numbers(), texts, texts)
    assert np.array_equal(odds.before, -odds.before.T)
    assert [texts[n] for n in likeliest_order(odds)] == ["1", "2", "3", "4"]


def test_no_sentence_is_read_against_itself():
    models = Numbers()
    assert not read_order(models, ["1", "2"], ["1", "2"]).before.diagonal().any()
    assert models.asked == 4


def test_neighbours_settle_what_the_rest_leaves_open():
    before, just_before = np.zeros((2, 3, 3))
    just_before[2, 0] = just_before[0, 1] = 2
    assert likeliest_order(Order(before, just_before)) == [2, 0, 1]


@pytest.mark.parametrize(("new", "point"), [("1", 0), ("3", 1), ("5", 2), ("7", 3)])
def test_a_sentence_is_inserted_between_those_before_and_after_it(new, point):
    assert insertion_chances(Numbers(), ["2", "4", "6"], new).argmax() == point


def test_too_many_sentences_are_not_read():
    models, texts = Numbers(), [str(n) for n in range(MOST_READ + 1)]
    assert not read_order(models, texts, texts).before.any()
    assert (models.asked, np.ptp(insertion_chances(models, texts, "5"))) == (0, 0)
    assert len(ordering.shortened("word " * 500)) < 200


@pytest.mark.parametrize("kind", ["default", "comp-ins", "comp-ins-rn"])
def test_the_real_models_put_a_story_in_order(models, kind):
    shuffled = [STORY[3], STORY[0], STORY[2]]
    assert select(load_model(kind), models, STORY[1], shuffled, 3) == [1, 2, 0]
