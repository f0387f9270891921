import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tellings.core import limits
from tellings.text.sentences import leans_on_previous, split_sentences


def split(text, language="en"):
    return [text[start:end] for start, end in split_sentences(text, language)]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "Dr. Abara met Ms. Lee and Sen. Voss.|They left."),
        ("en", "The U.S. Navy came at 9:42 p.m. on Monday.|It found pin No. 4 loose."),
        ("en", "The call came at 9:42 p.m.|Divers went in at 10 p.m. Tuesday."),
        ("en", "She moved to the U.S.|Her brother stayed."),
        ("en", "It is run by Tarn Ltd.|The firm is in St. Ives."),
        ("en", "J. R. Voss and John F. Abara spoke.|They chose Plan B.|It failed."),
        ("en", "He said no.|Police came on Jan. 5 with 3.5 tons of sand."),
        ("en", '"It is over."|She left.|"Why?" he asked.|"Why not?" Ann asked.'),
        ("en", "“Why?” Mr. Voss asked the crowd on Monday.|“Go!” Port aide Ann Lee tweeted."),
        ("en", '"Go!"|Voss said that he would not.|"Why?"|Lee replied: "No."|"Oh!"|It was over.'),
        ("en", '"Go!"|Voss left early.|Lee said nothing.'),
        ("en", "“It sank.|We swam.”|(Nobody saw it.)|‘It was cold.’|So it was."),
        ("en", "It rose in 2019.[1][2]|It fell (why?) Later on.|See tarn.example.org now."),
        ("en", "1. Check the pump.|Wait... then go!|iPhones rang."),
        ("en", "A heading\n\nwith no stop".replace("\n\n", "|\n\n")),
        ("nl", "Dhr. De Wit sprak o.a. Jansen, bijv. Op maandag.|Hij ging weg."),
        ("de", "Am 3. Oktober kam z.B. Herr Voss mit 4 Mio. Euro.|„Es ist vorbei.“|Er ging."),
        ("fr", "M. Dupont a dit : « C’est fini. »|Mme Roy est partie."),
        ("es", "El Sr. Ruiz llegó de EE. UU. ayer.|¿Quién lo vio?|Nadie."),
        ("en", "橋が壊れた。|誰も来なかった。"),
    ],
)
def test_boundaries(language, marked):
    assert split(marked.replace("|", " "), language) == [s.strip() for s in marked.split("|")]


@pytest.mark.parametrize("unit", ["word ", "x", ".", ". ", "[12]", ".[1]", "A. ", '"', "a.b", "\n"])
def test_a_megabyte_without_sentences_is_cut_and_nothing_is_lost(unit):
    text = unit * (1_000_000 // len(unit) // (10 if unit == "A. " else 1))
    pieces = split(text)
    assert max(map(len, pieces), default=0) <= limits.SENTENCE_CHARACTERS
    assert "".join("".join(pieces).split()) == "".join(text.split())


@given(
    st.lists(st.sampled_from([*'.!?"”» \n\xa0()1aA', "Dr", "The", "U.S", "[1]", "。"])).map("".join)
)
def test_sentences_are_ordered_slices_that_hold_all_the_text(text):
    position = 0
    for start, end in split_sentences(text):
        assert position <= start < end
        assert not text[position:start].strip()
        assert text[start:end] == text[start:end].strip()
        position = end
    assert not text[position:].strip()


@pytest.mark.parametrize("name", ["ferry", "election"])
def test_articles_split_as_their_labels_do(data, name):
    folder = data / "folders" / name
    found = {s for path in (folder / "articles").iterdir() for s in split(path.read_text("utf-8"))}
    gold = json.loads((folder / "gold.json").read_text("utf-8"))
    assert {s for account in gold["accounts"] for s in account["sentences"]} <= found


@pytest.mark.parametrize(
    ("sentence", "leans"),
    [
        ("He said the pump failed.", True),
        ("But nobody came.", True),
        ("That was in April.", True),
        ('"We warned them," she said.', True),
        ("“Nobody came.”", True),
        ('"We warned them," said Ms. Abara.', False),
        ("Helicopters searched the quay.", False),
        ("It is unclear why the pump failed.", False),
    ],
)
def test_leaning(sentence, leans):
    assert leans_on_previous(sentence) is leans
