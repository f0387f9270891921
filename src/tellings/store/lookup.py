"""Passage ids, for a back end that keeps whole documents.

A lone passage has its document's id, and one of several has `ID#N`. So a record whose own id is
`a#1` would share that name with the first passage of `a`. Its passage is then `a#1#1`.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import fields

from tellings.core.documents import Document, Passage

# How many passages each of some documents has, by id. Those that do not exist are left out.
PassageCounts = Callable[[Iterable[str]], Mapping[str, int]]

_NUMBERED = re.compile(r"(.+)#([1-9][0-9]{0,8})", re.DOTALL)


class _NumberedDocument(Document):
    __slots__ = ()

    def passage_id(self, index: int) -> str:
        return f"{self.id}#{index + 1}"


def taken_ids(ids: Iterable[str], count: PassageCounts) -> set[str]:
    """Those of the ids that are also the name of another document's passage."""
    taken, asking = set[str](), {id_: id_ for id_ in ids if "#" in id_}
    while splits := {
        id_: (parts[1], int(parts[2]))
        for id_, name in asking.items()
        if (parts := _NUMBERED.fullmatch(name))
    }:
        counts = count({base for base, _ in splits.values()})
        taken |= {id_ for id_, (base, n) in splits.items() if counts.get(base, 0) >= max(n, 2)}
        # A lone passage is numbered only where its own document's id is taken.
        asking = {id_: base for id_, (base, n) in splits.items() if n == counts.get(base) == 1}
    return taken


def with_free_ids(documents: Mapping[str, Document], count: PassageCounts) -> dict[str, Document]:
    """The documents, with no passage named as another document's is."""
    found = dict(documents)
    for id_ in taken_ids((id_ for id_, d in found.items() if len(d.spans) == 1), count):
        found[id_] = _NumberedDocument(*(getattr(found[id_], f.name) for f in fields(Document)))
    return found


def find_passages(
    fetch: Callable[[Sequence[str]], Mapping[str, Document]], ids: Sequence[str]
) -> dict[str, Passage]:
    splits = [_NUMBERED.fullmatch(id_) for id_ in ids]
    documents = fetch([*ids, *(parts[1] for parts in splits if parts)])
    found = {}
    for id_, parts in zip(ids, splits, strict=True):
        for name, index in [(id_, 0), *([(parts[1], int(parts[2]) - 1)] if parts else [])]:
            document = documents.get(name)
            if document and index < len(document.spans) and document.passage_id(index) == id_:
                found[id_] = document.passage(index)
    return found
