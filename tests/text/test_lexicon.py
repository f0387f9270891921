import math

import pytest

from tellings.retrieval.idf import idf
from tellings.store.analysis import analyse
from tellings.text.stemming import stem


def test_the_stemmer_joins_forms_and_not_lookalikes():
    assert stem("died") == stem("Dies")
    assert stem("community") != stem("communist")
    assert [stem(word) for word in ("not", "", "\ud800")] == ["not", "", "?"]


def test_the_stemmer_agrees_with_the_index():
    words = ["Inspections", "cafés", "collapsed", "barges", "212"]
    assert list(map(stem, words)) == analyse(" ".join(words), "en")


def test_idf_is_bm25s_and_never_negative():
    assert idf([1, 10], 10) == pytest.approx([math.log(11 / 1.5), math.log(11 / 10.5)])
    assert (idf([0, 50], 10) > 0).all()
