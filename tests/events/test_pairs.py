from collections import Counter

import numpy as np
import pytest

from tellings.events import pairs
from tellings.events.pairs import Pile, days_of, link
from tellings.events.vectors import count_terms, tf_idf
from tellings.events.weights import weights_for
from tellings.store.analysis import analyse

TEXTS = [
    "The ferry Marigold ran aground off Skerry Point, and forty passengers were taken off.",
    "Salvors say that the Marigold, a ferry, will be refloated on the next spring tide.",
    "A ferry's captain blamed fog. The captain's logbook was seized.",
    "Plum growers expect a poor harvest.",
]


def counted(texts):
    return count_terms(map(str.split, texts), lambda word: analyse(word, "en"))


def links_of(metadata):
    found, weights = counted(TEXTS), weights_for("en")
    vectors = tf_idf(found.counts, found.shares(weights.usual))
    pile = Pile(vectors, found.counts.sum(axis=1), days_of(metadata))
    return link(pile, weights.pairs).toarray()


def chance(one, other, **more):
    return links_of([{"date": one, **more}, {"date": other, **more}, {}, {}])[0, 1]


def test_analysing_word_by_word_counts_what_the_index_counts():
    texts = [*TEXTS, "", "the of", "Café-owners’ re-election\u00a0bid; U.S. 1,200"]
    found = counted(texts)
    for text, row in zip(texts, found.counts.toarray(), strict=True):
        counts = {term: row[column] for term, column in found.columns.items() if row[column]}
        assert counts == Counter(analyse(text, "en"))


def test_nearer_dates_make_one_event_likelier():
    others = ("2031-03-01", "2031-03-20", "2031", "2034-03-01")
    chances = [chance("2031-03-01", other) for other in others]
    assert chances == sorted(set(chances), reverse=True)


def test_a_shared_year_is_not_a_shared_day():
    assert chance("2031", "2031") < chance("2031-03-01", "2031-03-20")


def test_the_day_that_files_were_saved_is_no_evidence():
    saved = chance("2031-03-01", "2031-03-01", date_origin="file properties")
    assert saved == chance("", "unknown") < chance("2031-03-01", "2031-03-01")


def test_blocks_change_nothing(monkeypatch):
    whole = links_of([{}] * 4)
    monkeypatch.setattr(pairs, "_BLOCK_CELLS", 1)
    assert links_of([{}] * 4) == pytest.approx(whole)
    assert whole[0, 1] == whole[1, 0] > 0 == whole[3].sum()


def test_past_the_limit_each_document_keeps_its_best_links(monkeypatch):
    whole = np.tril(links_of([{"date": "2031-03-01"}] * 4))
    monkeypatch.setattr(pairs, "_MOST_LINKS", 4)
    kept = np.tril(links_of([{"date": "2031-03-01"}] * 4))
    assert np.count_nonzero(whole[2]) == 2
    assert kept.sum(axis=1) == pytest.approx(whole.max(axis=1))
