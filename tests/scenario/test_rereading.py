import numpy as np
import pytest

from tellings.core.cache import MemoryCache
from tellings.models.runtime import Models
from tellings.scenario.ordering import CONTEXT
from tellings.scenario.rereading import reread
from tellings.scenario.scorers import select
from tellings.scenario.weights import load_model, to_bytes

TEXTS = ["a0", "b1", "a2", "a3", "a4", "a5", "a6", "c7"]
# The links are surer of a later sentence, but for the last.
LINKS = np.add.outer(*[np.float32([0, 1, 2, 3, 4, 5, 6, -9])] * 2)
STORY = [
    "Nadia wanted to bake a cake for her brother's birthday.",
    "She went to the shop and bought flour and eggs.",
    "Then she mixed the batter and put it in the oven.",
    "In the end, he said it was the best cake he had ever eaten.",
]
STRANGERS = [
    "The referee stopped the match at half time.",
    "Oren's car would not start in the cold.",
    "They pitched their tent beside the lake.",
    "The doctor told him to rest his knee.",
    "We missed the last train to the coast.",
    "The puppy chewed through the garden hose.",
    "I studied all night for the history exam.",
    "The landlord raised the rent again.",
    "His guitar was badly out of tune.",
    "The pilot warned of a rough landing.",
]


class ByLetter:
    def uses(self, role, version):
        pass

    def tuned(self, model, tuning, pairs):
        self.contexts = {text: context.split() for context, text in pairs}
        return np.float32([[0, 0, 5 if a[0] == b[0] else -5] for a, b in pairs])


def test_the_reader_overrules_the_links_within_the_shortlist_alone():
    links = LINKS.copy()
    blended = reread(ByLetter(), TEXTS, links, [2, 0, 1], 2)
    assert blended[0, 1] < 0 < LINKS[0, 2] < blended[0, 2]
    assert np.array_equal(blended, blended.T)
    assert np.array_equal(blended[3:], LINKS[3:])
    assert np.array_equal(links, LINKS)


def test_each_is_read_against_the_query_and_the_surest_others():
    models = ByLetter()
    reread(models, TEXTS, LINKS, range(7), 7)
    assert models.contexts.keys() == set(TEXTS[1:7])
    assert models.contexts["b1"] == ["a0", "a6", "a5", "a4"]
    assert models.contexts["a5"] == ["a0", "a6", "a4", "a3"]


@pytest.mark.parametrize(("chosen", "size"), [(1, 1), (2, 1), (3, 2), (7, CONTEXT)])
def test_a_short_scenario_is_not_padded_with_doubtful_sentences(chosen, size):
    models = ByLetter()
    reread(models, TEXTS, LINKS, range(7), chosen)
    assert set(map(len, models.contexts.values())) == {size}


def test_the_real_reader_knows_a_story_that_the_links_do_not(models):
    texts = [*STORY, *STRANGERS]
    odds = reread(models, texts, np.zeros((len(texts),) * 2, np.float32), range(len(texts)), 2)[0]
    assert odds[1 : len(STORY)].min() > odds[len(STORY) :].max()


def test_only_the_shipped_default_model_reads_a_long_mixture_again(tmp_path):
    (tmp_path / "mine").write_bytes(to_bytes(load_model("default")))
    asked = []
    for model in ("default", tmp_path / "mine"):
        models = Models(MemoryCache())
        assert select(load_model(model), models, STORY[0], STRANGERS + STORY[1:], 3) == [10, 11, 12]
        asked.append(models.asked["re-ranker"])
    assert asked[0] - asked[1] == 6
