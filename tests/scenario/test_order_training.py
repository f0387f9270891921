import numpy as np
import pytest
import torch

from tellings.core.progress import SILENT
from tellings.models.catalogue import RERANKER
from tellings.models.install import read_checkpoint
from tellings.models.network import load
from tellings.scenario.ordering import CONTEXT, OUTPUTS
from tellings.training.scenario.order import OrderTuner, Plan
from tellings.training.scenario.order_examples import NOTHING, Shelf, Story
from tellings.training.tuning.descent import Schedule, tensors, untuned
from tellings.training.tuning.gpu_layers import GpuLayers
from tellings.training.tuning.layers import checkpoint_in

LENGTH, FIRST = 20, 7
# Ten reports share each topic's words: five of one day, and five of a day a year later.
TOPICS, DAYS = np.arange(200) // 10, 1 + 365 * (np.arange(200) % 2)
THINGS = ["dam", "mill", "crane", "ferry", "school", "tower", "pier", "barn", "hotel", "farm"]
TALES = [
    Story((f"One day they built a {thing}.", f"Then the {thing} fell.", "In the end all wept."))
    for thing in THINGS
]


@pytest.fixture(scope="module")
def drawn():
    stories = [Story(("",) * LENGTH, int(day)) for day in DAYS]
    tokens = np.repeat(1 + TOPICS, LENGTH)[:, None]
    return Shelf(stories, tokens, FIRST).draw(5000)


def labelled(drawn, output):
    """The first text's first sentence, the second text, and the label."""
    wanted = drawn.wanted[:, OUTPUTS.index(output)]
    known = np.isfinite(wanted)
    assert set(wanted[known]) == {0, 1}
    return *(drawn.sentences[known][:, [0, -1]] - FIRST).T, wanted[known] > 0


def test_order_is_labelled_within_one_story(drawn):
    first, second, before = labelled(drawn, "before")
    assert np.array_equal(first // LENGTH, second // LENGTH)
    assert np.array_equal(before, first < second)
    assert np.array_equal(labelled(drawn, "just_before")[2], first + 1 == second)
    assert before.mean() == pytest.approx(0.5, abs=0.05)


def test_the_first_text_is_of_one_story_and_never_holds_the_second(drawn):
    first, second, together = labelled(drawn, "together")
    assert np.array_equal(together, first // LENGTH == second // LENGTH)
    rows = [[n - FIRST for n in row if n != NOTHING] for row in drawn.sentences.tolist()]
    assert {len(row) - 1 for row in rows} == set(range(1, CONTEXT + 1))
    assert all(len({n // LENGTH for n in row[:-1]}) == 1 for row in rows)
    assert all(len(set(row)) == len(row) for row in rows)


def test_reports_of_one_day_are_not_taught_as_alike_but_apart(drawn):
    first, second, together = labelled(drawn, "together")
    first, second = first[~together] // LENGTH, second[~together] // LENGTH
    alike, same_day = TOPICS[first] == TOPICS[second], DAYS[first] == DAYS[second]
    assert (alike & ~same_day).mean() > 0.1  # By chance alone, each would be a fortieth.
    assert (alike & same_day).mean() < 0.025


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("order")


@pytest.fixture(scope="module")
def tuner(folder):
    return OrderTuner([TALES[:6], TALES[6:]], folder)


def test_a_batch_is_what_the_network_makes_of_the_joined_texts(tuner):
    texts = [text for tale in TALES for text in tale.sentences]
    rows = np.array([[2, 0, 19, NOTHING, 22], [29, NOTHING, NOTHING, NOTHING, 1]])
    network = load(RERANKER, SILENT)
    for row, states, sides in zip(rows, *tuner.inputs(rows), strict=True):
        pair = " ".join(texts[n] for n in row[:-1] if n != NOTHING), texts[row[-1]]
        second = network.second_text(pair)
        assert np.array_equal(sides[:, : len(second)].cpu(), [1 - second, second])
        assert sides.sum() == len(second)
        assert np.allclose(states[: len(second)].cpu(), network.start(pair), atol=0.02)


def test_the_layers_for_a_gpu_give_what_the_others_do(tuner, folder):
    layers = GpuLayers(*read_checkpoint(checkpoint_in(folder, RERANKER)), RERANKER, "cpu")
    inputs = tuner.inputs(tuner.shelves[0].draw(10).sentences)
    start, random = untuned(tuner.layers, [inputs], 1), np.random.default_rng(0)
    moved = (name for name in start.arrays if name.endswith("up"))
    shaken = start.plus(**{name: random.normal(0, 0.2, start[name].shape) for name in moved})
    before, wanted = (
        tuner.layers.pooled(*inputs, tensors(own, tuner.layers.device)).cpu()
        for own in (start, shaken)
    )
    found = layers.pooled(*(own.cpu() for own in inputs), tensors(shaken, "cpu"))
    assert torch.dist(found, wanted) < torch.dist(before, wanted) / 3


def test_it_learns_an_order_and_is_kept_in_half_precision(tuner, models):
    tuned = tuner.tune(Plan((300, 0), Schedule(16, 4, 2), masked=0.05))
    assert {array.dtype for array in tuned.arrays.values()} == {np.dtype(np.float16)}
    pairs = [tale.sentences[:2] for tale in TALES[6:]]
    ways = (pairs, [pair[::-1] for pair in pairs])
    forward, backward = (models.tuned(RERANKER, tuned.plus(), own)[:, 0] for own in ways)
    assert (forward > backward + 1).all()
