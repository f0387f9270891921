import pytest

from tellings.core.documents import Document, Span
from tellings.outline.copies import copy_families, original_and_copies

BODY = (
    "Engineers will inspect every lock on the canal before the spring, the trust announced, and "
    "boaters who have paid for winter moorings will be offered their money back in full."
)
LEAD = "The canal closed on Monday after three boats sank in 2 basins below the old Hale mill."
TOUCHED = LEAD.replace("after", "when").replace("below", "by")


def lead_of(name, lead, body=BODY, **metadata):
    spans = (Span(0, len(lead)), Span(len(lead) + 2, len(lead) + 2 + len(body)))
    return Document(name, name, f"{lead}\n\n{body}", spans, metadata).passage(0)


def test_a_touched_up_paragraph_counts_once_only_within_a_reprint():
    leads = [
        lead_of("wire", LEAD),
        lead_of("own story", TOUCHED.replace("by", "near"), "Anglers are angry, and blame weeds."),
        lead_of("reprint", TOUCHED),
    ]
    assert copy_families(leads, [LEAD]) == [[0, 3, 2], [1]]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("three", "seven"),
        ("2", "4"),
        ("Hale", "Reed"),
        ("sank in", "sank, not in"),
        ("three boats sank in 2", "2 boats sank in three"),
    ],
)
def test_a_reprint_with_another_fact_stays_apart(old, new):
    leads = [lead_of("wire", LEAD), lead_of("reprint", LEAD.replace(old, new))]
    assert copy_families(leads) == [[0], [1]]


def test_the_original_is_the_earliest_and_lists_only_who_printed_its_words():
    family = [
        lead_of("reworded", TOUCHED),
        lead_of("credits", LEAD, "From Canal Wire.", date="2031-01-01", outlet="Post"),
        lead_of("trimmed", LEAD.replace("old ", ""), date="2031-01-02"),
        lead_of("wire", LEAD, date="2031-01-01", outlet="Canal Wire"),
    ]
    original, copies = original_and_copies(family)
    assert original.document.id == "wire"
    assert [copy.document for copy in copies] == ["credits", "trimmed"]
