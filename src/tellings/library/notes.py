"""What an answer's reader must know about the documents behind it."""

from collections.abc import Sequence
from itertools import islice

from tellings.core.filters import Filters
from tellings.core.results import Quote
from tellings.store.protocol import Store
from tellings.text.language import looks_english

SAMPLE = 20


def library_notes(store: Store, filters: Filters) -> list[str]:
    counts, notes = store.counts(), []
    if counts.unread:
        files = "1 file was" if counts.unread == 1 else f"{counts.unread:,} files were"
        notes.append(f"{files} not read, or not in full. `tellings status` says which and why.")
    if counts.undated and (filters.since or filters.until):
        documents = "document" if counts.undated == 1 else "documents"
        notes.append(f"The date filter left out {counts.undated:,} undated {documents}.")
    if filters.where:
        fields = store.fields()
        for field in sorted({field for field, _ in filters.where} - set(fields)):
            known = ", ".join(sorted(fields)) or "none"
            notes.append(f"No document has the field {field!r}. The fields are: {known}.")
    return notes


def language_notes(store: Store, quotes: Sequence[Quote]) -> list[str]:
    """For an answer that used the neural models. With no quotes, the first documents tell."""
    texts = [quote.text for quote in quotes[:SAMPLE]]
    texts = texts or [document.text[:500] for document in islice(store.scan(), SAMPLE)]
    if store.language == "en" and (not texts or looks_english(" ".join(texts))):
        return []
    return [
        "These documents are not in English, and the neural models are English only, so this "
        "answer is unreliable. `search` and `outline --ranker bm25` follow --language."
    ]
