"""What tells a reprint from its original, for sentences and for passages alike."""

import re
from collections.abc import Collection

from tellings.core.documents import Document
from tellings.text.abbreviations import OPENERS
from tellings.text.lexicon import NEGATIONS, NUMBERS, SCALES

WORD = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d]+(?:['’]t)?")
# A reprint that changes one of these says something else.
DENIAL = re.compile("|".join((*NEGATIONS, ".+n['’]t")))
NAME_OR_NUMBER = re.compile(
    rf"[^a-z].*|{'|'.join(NUMBERS)}|(?:{'|'.join(SCALES)})s?|half|first|second|third|last"
)


def adds_no_fact(copy: str, original: str) -> bool:
    """Whether it brings in no name or number, and neither adds nor drops a denial."""
    words = WORD.findall(copy)
    if words and words[0] in OPENERS:  # Any other capital may be a name's.
        words[0] = words[0].lower()
    ours, theirs = (set(WORD.findall(text.lower())) for text in (copy, original))
    added = (word for word in words if word.lower() not in theirs)
    return not any(map(NAME_OR_NUMBER.fullmatch, added)) and not any(
        map(DENIAL.fullmatch, ours ^ theirs)
    )


def seniority(documents: Collection[Document]) -> dict[str, tuple[str, bool]]:
    """A sort key for each id. On one day, a document that credits another's outlet is the later."""
    outlets = {document.metadata.get("outlet", "") for document in documents} - {""}
    keys = {}
    for document in documents:
        edges = f"{document.text[:200]} {document.text[-200:]}"
        credits = any(outlet in edges for outlet in outlets - {document.metadata.get("outlet")})
        keys[document.id] = (document.metadata.get("date", "unknown"), credits)
    return keys
