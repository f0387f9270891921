"""From passage ids to passages, for a back end that keeps whole documents."""

from collections.abc import Callable, Mapping, Sequence

from tellings.core.documents import Document, Passage


def find_passages(
    fetch: Callable[[Sequence[str]], Mapping[str, Document]], ids: Sequence[str]
) -> dict[str, Passage]:
    """An id is a one-passage document's own, which may itself hold a "#", or else `ID#N`."""
    splits = [id_.rpartition("#") for id_ in ids]
    documents = fetch([*ids, *(base for base, _, _ in splits if base)])
    found = {}
    for id_, (base, _, number) in zip(ids, splits, strict=True):
        if id_ in documents and len(documents[id_].spans) == 1:
            found[id_] = documents[id_].passage(0)
        elif base in documents and number.isdecimal() and len(number) < 10:
            passage = documents[base].passage(int(number) - 1)
            if 0 <= passage.index < len(passage.document.spans) and passage.id == id_:
                found[id_] = passage
    return found
