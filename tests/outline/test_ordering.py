from itertools import pairwise

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tellings.core.documents import Document, Span
from tellings.outline.ordering import balanced, following_on, smoothest_path
from tellings.retrieval.quotes import quote_passage
from tellings.store.protocol import Hit


def alone(name, text):
    return quote_passage(Document(name, name, text, (Span(0, len(text)),)).passage(0))


def test_a_budget_is_spread_in_rounds_without_repeats():
    rankings = [
        [Hit("a", 9), Hit("b", 8), Hit("c", 7), Hit("d", 6)],
        [Hit("a", 2), Hit("e", 1), Hit("f", 0.5)],
        [],
        [Hit("g", 0.1)],
    ]

    def shares(budget):
        return ["".join(hit.passage for hit in share) for share in balanced(rankings, budget)]

    assert shares(3) == ["a", "e", "", "g"]
    assert shares(4) == ["ab", "e", "", "g"]
    assert shares(20) == ["abcd", "ef", "", "g"]


def test_neighbours_share_a_subject_and_the_best_stays_first():
    quotes = [
        alone("a", "Glaciers carve valleys."),
        alone("b", "Deltas collect river silt."),
        alone("c", "Valleys guide meltwater streams."),
        alone("d", "Meltwater streams feed the river."),
    ]
    assert [quote.document for quote in following_on(quotes)] == list("acdb")


def test_passages_of_one_document_stay_together_as_written():
    speech = Document("s", "s", "First. Second.", (Span(0, 6), Span(7, 14)))
    quotes = [
        quote_passage(speech.passage(1)),
        alone("x", "Other."),
        quote_passage(speech.passage(0)),
    ]
    assert [quote.text for quote in following_on(quotes)] == ["First.", "Second.", "Other."]


def test_the_path_undoes_a_greedy_mistake():
    likeness = np.array([[0, 6, 5, 0], [6, 0, 9, 8], [5, 9, 0, 0], [0, 8, 0, 0]], dtype=float)
    assert smoothest_path(likeness) == [0, 2, 1, 3]  # 22, where nearest neighbours make 15


@given(st.permutations(range(1, 9)))
def test_points_on_a_line_are_visited_in_order(others):
    places = np.array([0, *others])
    path = smoothest_path(-abs(places[:, None] - places).astype(float))
    assert all(places[b] - places[a] == 1 for a, b in pairwise(path))
    assert len(path) == len(places)
