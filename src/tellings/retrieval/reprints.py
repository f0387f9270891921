"""What tells a reprint from its original, for sentences and for passages alike."""

import re
from collections.abc import Collection

from tellings.core.documents import Document

WORD = re.compile(r"\d+(?:[.,:]\d+)*|[^\W\d]+(?:['’]t)?")
# A reprint that changes one of these says something else.
DENIAL = re.compile(r"no|not|never|none|nobody|nothing|neither|nor|without|cannot|.+n['’]t")
NAME_OR_NUMBER = re.compile(
    r"[^a-z].*|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|half|first|second"
    r"|third|last|.+teen|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|dozen.?|hundred.?|thousand.?"
    r"|.+illions?"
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
