import pytest

from tellings.text.dates import parse_date
from tellings.text.language import looks_english


@pytest.mark.parametrize(
    "written",
    [
        *("14 March 2031", "March 14, 2031", "2031-03-14", "14/03/2031", "3/14/2031", "14.03.2031"),
        *("Friday, 14th March 2031", "Mar. 14, 2031 at 9:42 p.m. EST", "14-Mar-2031", "20310314"),
        *("2031-03-14T23:30:00-05:00", "Fri, 14 Mar 2031 09:42:00 +0000", "2031/3/14"),
        *("vrijdag 14 maart 2031", "14. März 2031", "14 mars 2031", "14 de marzo de 2031"),
    ],
)
def test_one_day_written_many_ways(written):
    assert parse_date(written) == "2031-03-14"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("1790-01-08", "1790-01-08"),
        ("March 2031", "2031-03"),
        ("2031", "2031"),
        ("04/04/2031", "2031-04-04"),
        *((text, None) for text in ("03/04/2031", "14/03/31", "31 February 2031", "2031-00", "")),
        ("It sank on 14 March 2031", None),
    ],
)
def test_only_what_is_certain(written, expected):
    assert parse_date(written) == expected


def test_the_day_comes_first_outside_english():
    assert parse_date("03-04-2031", "nl") == "2031-04-03"


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("The bridge at La Roche de Vere was shut for a day.", True),
        ("Bridge shut", True),
        ("De brug is maandag niet opengegaan en het verkeer stond stil.", False),
        ("Die Brücke ist am Montag nicht geöffnet worden und der Verkehr stand.", False),
        ("Le pont est resté ouvert et les voitures ont attendu.", False),
        ("El puente se quedó abierto y los coches esperaron.", False),
        ("Мост остался открытым.", False),
    ],
)
def test_english_is_told_from_other_languages(text, english):
    assert looks_english(text) is english
