"""Documents by id. SQLite's index of ids has no checksum, so what it leaves out is looked for."""

import json
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from tellings.core.documents import Document
from tellings.store.local.checked_rows import LISTED, count_passages, read_names, select_rows
from tellings.store.local.database import Damage
from tellings.store.local.view import View
from tellings.store.lookup import with_free_ids

_IDS_AT_ONCE = 20_000


def documents(view: View, ids: Sequence[str]) -> dict[str, Document]:
    with view.transaction():
        rows = select_rows(view.db, "documents", f"WHERE id IN {LISTED}", json.dumps(list(ids)))
        found = {row.id: row.checked(view.totals).document() for row in rows}
        if view.has_named([id_ for id_ in ids if id_ not in found]):
            raise Damage("a document that it lists is lost")
        found = with_free_ids(found, partial(count_passages, view.db, view.totals))
    return {id_: found[id_] for id_ in ids if id_ in found}


def ids_after(view: View, last: str) -> list[str]:
    """The next stretch of ids, in order."""
    with view.snapshot() as (_, totals):
        names = read_names(view.db, totals, "WHERE id > ? ORDER BY id LIMIT ?", last, _IDS_AT_ONCE)
        ids = [id_ for id_, _ in names.values()]
        ordered = all(isinstance(b, str) and a < b for a, b in pairwise([last, *ids]))
        if not ordered or (not last and len(ids) != min(totals.documents, _IDS_AT_ONCE)):
            raise Damage("its list of ids is altered")
        if last and not ids:
            (listed,) = view.db.execute("SELECT count(*) FROM documents WHERE id > ''").fetchone()
            if listed != totals.documents:
                raise Damage("some of its documents are lost")
        view.listed = {view.data_version(): set(ids)}
    return ids
