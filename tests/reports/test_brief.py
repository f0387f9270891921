import re

import pytest
from reports.samples import account, accounts, as_read, crowded, html_tree, quote, search, told

from tellings.core.documents import Problem
from tellings.core.errors import UsageError
from tellings.core.results import Dispute
from tellings.reports.own_words import Note, OwnWords
from tellings.reports.rendering import BRIEF_FORMATS, render
from tellings.store.status import Status


@pytest.mark.parametrize("format", BRIEF_FORMATS)
def test_a_brief_has_its_parts_in_order(format):
    points = [told(f"Point {n}.", "Jo Ash", score=n) for n in range(6)]
    rust = account("Point 5.", *points, speakers=("Jo Ash",))
    dispute = Dispute(kind="negation", sides=((told("It did not rust.", "Bo"),), (points[0],)))
    problems = (Problem("/desk/scan.pdf", "It is damaged."),)
    status = Status(documents=12, passages=40, language="en", problems=problems, files=())
    shown = as_read(accounts(rust, disputes=(dispute,)), format, brief=True, status=status)
    order = [
        *("Point 5.", "Jo Ash, in Lamp, “The span falls”, 3 Nov 2029", "Told by Jo Ash"),
        *("Point 4.", "Point 3.", "Point 2.", "Disputed points", "Point 0.", "It did not rust."),
        *("Who told it when", "of 12 in the library", "not in full: scan.pdf", "outlet=Lamp"),
    ]
    assert sorted(order, key=shown.index) == order
    assert "Point 1." not in shown and "/desk" not in shown


@pytest.mark.parametrize("format", BRIEF_FORMATS)
def test_a_pinned_quote_is_among_a_briefs_three(format):
    points = [told(f"Point {n}.", score=n) for n in range(6)]
    shown = as_read(accounts(account("Rust", *points)), format, brief=True, pinned=points[:1])
    assert re.findall(r"Point (\d)", shown) == ["0", "5", "4"]


def test_two_articles_of_one_outlet_and_day_are_told_apart():
    def cited(title, score):
        metadata = {"outlet": "Lamp", "date": "2029-11-03", "title": title}
        return quote(f"Point {score}.", title, metadata=metadata, score=score)

    result = accounts(account("Rust", cited("Early", 3), cited("Late", 2), cited("Early", 1)))
    assert re.findall("“(.*?)”", as_read(result, "text", brief=True)) == ["Early", "Late", "Early"]


def test_the_claim_is_the_side_that_asserts_and_an_outlet_is_no_speaker():
    sides = ((told("It did not rust.", "Bo"),), (told("It rusted.", "Jo"), told("Rust did it.")))
    tree = html_tree(accounts(disputes=(Dispute(kind="negation", sides=sides),)), brief=True)
    claim, asserts, denies = tree.xpath("//tbody/tr/td")
    assert claim.findtext(".//blockquote") == "It rusted."
    assert (asserts.findtext("p"), denies.findtext("p")) == ("Jo; unattributed in Lamp", "Bo")


@pytest.mark.parametrize("seed", [1, 2, 3, 12])
def test_a_brief_keeps_to_900_words_and_cuts_no_quote(seed):
    result = crowded(seed)
    whole = set(re.findall("BEGIN.*?END", render([result], "json").decode()))
    for format in BRIEF_FORMATS:
        shown = as_read(result, format, brief=True)
        found = re.findall("BEGIN.*?END", shown)
        assert len(shown.split()) <= 900
        assert found and whole.issuperset(found) and len(found) == shown.count("BEGIN")
        assert re.search(r"The full report has \d+ more\.", shown)


def test_what_cannot_be_brief_is_refused():
    with pytest.raises(UsageError, match="Choose from text, markdown"):
        render([accounts()], "csv", brief=True)
    with pytest.raises(UsageError, match="Only accounts"):
        render([search()], "html", brief=True)
    with pytest.raises(UsageError, match="Shorten"):
        render([accounts()], "html", brief=True, own_words=OwnWords(notes=(Note("word " * 901),)))
