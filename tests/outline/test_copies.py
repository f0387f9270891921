from tellings.documents import Document, Span
from tellings.outline.copies import copy_families, original_first

BODY = "Engineers will inspect every lock on the canal before the spring, the trust announced."
LEAD = "The canal closed on Monday after 3 boats sank in the basin below the old mill."
TRIMMED = "The canal closed on Monday when 3 boats sank in the basin by the old mill."


def lead_of(name, lead, body=BODY, **metadata):
    spans = (Span(0, len(lead)), Span(len(lead) + 2, len(lead) + 2 + len(body)))
    return Document(name, name, f"{lead}\n\n{body}", spans, metadata).passage(0)


def test_a_touched_up_paragraph_is_a_copy_only_within_a_reprint():
    leads = [
        lead_of("wire", LEAD),
        lead_of("own story", TRIMMED.replace("by", "near"), "Anglers are angry, and blame weeds."),
        lead_of("reprint", TRIMMED),
        lead_of("other figure", TRIMMED.replace("3", "4")),
        lead_of("denial", TRIMMED.replace("sank in", "sank, not in")),
    ]
    assert copy_families(leads, [LEAD]) == [[0, 5, 2], [1], [3], [4]]


def test_the_original_is_the_earliest_that_credits_no_other():
    family = [
        lead_of("undated", LEAD),
        lead_of("credits", LEAD, "From Canal Wire.", date="2031-01-01", outlet="Post"),
        lead_of("later", LEAD, date="2031-01-02"),
        lead_of("wire", LEAD, date="2031-01-01", outlet="Canal Wire"),
    ]
    assert [p.document.id for p in original_first(family)] == [
        "wire",
        "credits",
        "later",
        "undated",
    ]
