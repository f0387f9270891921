"""Deciding which record holds an id, while other processes write and without a lock.

`settle` reads an id's rows, makes the writes that bring them nearer to what they should be, and
reads again until none is needed. Each write is conditional on the row being as it was read, and
whoever writes looks again afterwards, so the last to look sees that all is well. The document row
and the dead repeats change last: after a crash they lead the next run back to the id.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from tellings.store.opensearch import rows
from tellings.store.opensearch.faults import Fault, Json
from tellings.store.opensearch.index import Index, IndexRow, Write
from tellings.store.opensearch.rows import Origin, origin

RECORD_KINDS = rows.of_kind("document", "passage", "repeat")
_MOST_ROUNDS = 100


@dataclass(frozen=True, slots=True)
class Contest:
    """The rows of one id."""

    holder: IndexRow | None
    passages: Mapping[str, IndexRow]
    rivals: Sequence[IndexRow]  # the live records, the holder's included
    dead: Sequence[IndexRow]  # repeats from files that have changed or gone

    @classmethod
    def among(cls, found: Iterable[IndexRow], live: Collection[str]) -> "Contest":
        kinds: dict[str, list[IndexRow]] = {"document": [], "passage": [], "repeat": []}
        for row in found:
            kinds[row.fields["kind"]].append(row)
        return cls(
            next(iter(kinds["document"]), None),
            {row.name: row for row in kinds["passage"]},
            [r for r in (*kinds["document"], *kinds["repeat"]) if r.fields["edition"] in live],
            [row for row in kinds["repeat"] if row.fields["edition"] not in live],
        )

    @property
    def winner(self) -> IndexRow | None:
        return min(self.rivals, key=lambda row: origin(row.fields), default=None)

    @property
    def passages_agree(self) -> bool:
        winner = self.winner
        if winner is None:
            return not self.passages
        origins = [origin(row.fields) for row in self.passages.values()]
        return origins == [origin(winner.fields)] * (winner.fields["passages"] - 1)

    @property
    def uncopied(self) -> IndexRow | None:
        """A live holder that must give way, and would be lost if it did so now."""
        if self.holder is self.winner or self.holder not in self.rivals:
            return None
        copies = [row for row in self.rivals if _origin(row) == _origin(self.holder)]
        return self.holder if len(copies) == 1 else None

    @property
    def settled(self) -> bool:
        return self.holder is self.winner and self.passages_agree and not self.dead


def by_id(found: Iterable[IndexRow]) -> Iterator[tuple[str, list[IndexRow]]]:
    return ((id_, list(group)) for id_, group in groupby(found, lambda row: row.fields["id"]))


def settle(index: Index, ids: Collection[str]) -> None:
    for _ in range(_MOST_ROUNDS):
        if not ids:
            return
        index.refresh()
        found = list(index.scan(RECORD_KINDS, {"terms": {"id": list(ids)}}))
        files = index.get(rows.file_name(origin(row.fields).path) for row in found)
        live = {row.fields["edition"] for row in files.values()}
        contests = {id_: Contest.among(group, live) for id_, group in by_id(found)}
        unsettled = {id_: contest for id_, contest in contests.items() if not contest.settled}
        needed = [row for c in unsettled.values() for row in (c.winner, c.uncopied) if row]
        whole = index.get(row.name for row in needed)
        if all(row.name in whole and _origin(whole[row.name]) == _origin(row) for row in needed):
            language = index.mark.language
            index.write(w for c in unsettled.values() for w in _next_writes(c, whole, language))
        ids = unsettled.keys()
    advice = "Let the other `tellings index` runs finish, and run this one again."
    raise index.connection.error(Fault("other processes keep changing the same documents", advice))


def _next_writes(contest: Contest, whole: Mapping[str, IndexRow], language: str) -> Iterator[Write]:
    winner = contest.winner
    kept = whole[winner.name].fields if winner else None
    if uncopied := contest.uncopied:
        yield rows.new_repeat(whole[uncopied.name].fields)
    elif not contest.passages_agree:
        yield from _passage_writes(contest, kept, language)
    elif contest.holder is winner:
        yield from map(_deletion, contest.dead)
    elif kept:
        yield _over(contest.holder, rows.new_document(rows.decode(kept), kept, language))
    elif contest.holder:
        yield _deletion(contest.holder)


def _passage_writes(contest: Contest, kept: Json | None, language: str) -> Iterator[Write]:
    stale = dict(contest.passages)
    if kept:
        for write in rows.new_passages(rows.decode(kept), kept, language):
            old = stale.pop(write.name, None)
            if _origin(old) != origin(kept):
                yield _over(old, write)
    yield from map(_deletion, stale.values())


def _origin(row: IndexRow | None) -> Origin | None:
    return origin(row.fields) if row else None


def _over(old: IndexRow | None, write: Write) -> Write:
    return write._replace(action="index", version=old.version) if old else write


def _deletion(row: IndexRow) -> Write:
    return Write("delete", row.name, version=row.version)
