import math
from collections import Counter

import pytest

from tellings.core.filters import NO_FILTERS
from tellings.outline.rankers import bm25, dirichlet, interpolate, relevance_model, rerank, rm3
from tellings.outline.settings import OutlineSettings
from tellings.store.protocol import Hit


def test_the_relevance_model_worked_on_paper():
    # With μ = 2, P(q|d) is (1 + .2) / 4 = .3 and (0 + .2) / 4 = .05, so P(d|q) is 6/7 and 1/7.
    feedback = [Counter(q=1, x=1), Counter(x=1, y=1)]
    model = relevance_model(
        Counter(q=1, unseen=1), feedback, {"q": 0.1, "x": 0.2, "y": 0.4, "unseen": 0}, 2
    )
    assert model == pytest.approx(
        {"q": (6 * 0.3 + 0.05) / 7, "x": (6 * 0.35 + 0.35) / 7, "y": (6 * 0.2 + 0.45) / 7}
    )


def test_the_dirichlet_score_worked_on_paper():
    # With μ = 2, P(q|d) = (1 + .2) / 5 = .24 and P(y|d) = (0 + .8) / 5 = .16.
    query, collection = {"q": 0.6, "y": 0.3, "unseen": 0.1}, {"q": 0.1, "y": 0.4, "unseen": 0}
    score = dirichlet(query, Counter(q=1, x=2), collection, 2)
    assert score == pytest.approx(0.6 * math.log(0.24 / 0.1) + 0.3 * math.log(0.16 / 0.4))


def test_the_feedback_run_is_scored_by_the_language_model(debate):
    settings = OutlineSettings(query_weight=1, dirichlet_mu=10)
    [[hit]] = rm3(debate, ["fares"], 10, [NO_FILTERS], settings)
    length = len(debate.analyse(debate.passages(["s4"])["s4"].text))
    assert hit.score == pytest.approx(math.log((debate.counts().terms + 10) / (length + 10)))


def test_interpolation_keeps_the_likeliest_terms():
    model = {"x": 0.3, "q": 0.1, "y": 0.05}
    mixed = interpolate(Counter(q=1, r=1), model, terms=2, query_weight=0.6)
    assert mixed == pytest.approx({"q": 0.3 + 0.4 * 0.25, "r": 0.3, "x": 0.4 * 0.75})


def test_rm3_finds_passages_without_the_querys_words(debate):
    def found(**chosen):
        [hits] = rm3(debate, ["fares"], 10, [NO_FILTERS], OutlineSettings(**chosen))
        return [hit.passage for hit in hits]

    assert [hit.passage for hit in bm25(debate, ["fares"], 10, [NO_FILTERS])[0]] == ["s4"]
    assert found()[0] == "s4" and {"s3", "s8"} <= set(found())
    assert found(query_weight=1) == ["s4"]


def test_queries_without_a_known_word_find_nothing(debate):
    assert rm3(debate, ["the of", "zeppelin"], 5, [NO_FILTERS], OutlineSettings()) == [[], []]


def test_rerank_orders_the_top_and_leaves_the_rest_behind_it(debate, models):
    given = [Hit(key, 9.0 - i) for i, key in enumerate(["s6", "absent", "s4", "s8", "s3"])]
    [hits] = rerank(debate, models, ["price of train tickets"], [given], 3)
    assert [hit.passage for hit in hits] == ["s4", "s6", "absent", "s8", "s3"]
    assert 1 > hits[0].score > hits[1].score > hits[-1].score > 0
