"""The members and their words are fiction."""

import pytest
from read_back import told, write

from tellings.readers.reader import SkippedError, UnreadableError

DAY = """<?xml version="1.0" encoding="ISO-8859-1"?>
<!DOCTYPE publicwhip [<!ENTITY pound "&#163;">]>
<publicwhip><major-heading>PORTS</major-heading><minor-heading>
 Weirs </minor-heading>
<speech id="debate/2031-03-14a.1.2" speakername="Renée Voss" time="14:30:00">
<p>It cost &pound;40, <phrase>Madam</phrase> Speaker. [Hon. Members: "Shame!"]</p>
<p class="italic">Question put and agreed to.</p></speech>
<division><mpname>Voss, Renée</mpname></division></publicwhip>"""
SITTING = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><date when="2033-01-01"/>
<setting><date when="2031-03-14"/></setting></teiHeader><text><body><div><head>Weirs</head>
<note>Asked by</note><u xml:id="u1" who="#RenéeVoss"><seg>{}</seg></u></div></body></text></TEI>"""
PLAIN = "It held, <vocal><desc>Shame!</desc></vocal> I say."
ANNOTATED = """<s> <w>It</w> <w join="right">held</w> <pc>,</pc> <name> <w>I</w> </name>
<w join="right">say</w> <pc>.</pc> <linkGrp><link/></linkGrp></s>"""


def test_they_work_for_you(read):
    document = read.one("a.xml", DAY.encode("latin-1"))
    assert told(document, "speaker") == [
        ("It cost £40, Madam Speaker.", "Renée Voss"),
        ('"Shame!"', "Hon. Members"),
        ("Question put and agreed to.", None),
    ]
    found = [document.id, *(document.metadata[name] for name in ("title", "date", "time"))]
    assert found == ["debate/2031-03-14a.1.2", "Weirs", "2031-03-14", "14:30:00"]


@pytest.mark.parametrize("words", [PLAIN, ANNOTATED])
def test_parlamint(read, words):
    document = read.one("ParlaMint-XX_2031-03-14.xml", SITTING.format(words))
    assert told(document, "speaker", "title", "date") == [
        ("It held, I say.", "Renée Voss", "Weirs", "2031-03-14")
    ]


def test_parlamint_takes_names_from_its_list(read, tmp_path):
    name = "<persName><surname>Voss-Abara</surname><forename>Renée</forename></persName>"
    people = f'<listPerson><person xml:id="RenéeVoss">{name}</person></listPerson>'
    write(tmp_path / "ParlaMint-XX-listPerson.xml", people)
    document = read.one("2031/ParlaMint-XX_2031-03-14.xml", SITTING.format(PLAIN))
    assert document.spans[0].metadata["speaker"] == "Renée Voss-Abara"


def test_other_xml_gets_advice(read):
    with pytest.raises(SkippedError, match="Convert other XML"):
        read.all("a.xml", "<settings/>")
    with pytest.raises(UnreadableError, match="not valid XML"):
        read.all("a.xml", DAY[:-40].encode("latin-1"))


def test_an_entity_never_reads_another_file(read, tmp_path):
    other = write(tmp_path / "other.txt", "private")
    day = DAY.replace('"&#163;"', f'SYSTEM "{other.as_uri()}"')
    with pytest.raises(UnreadableError, match="not valid XML"):
        read.all("a.xml", day.encode("latin-1"))
