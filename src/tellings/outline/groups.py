"""Splitting sections by a metadata field, such as the speaker or the party."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tellings.core.documents import Metadata, Passage
from tellings.core.errors import UsageError
from tellings.core.filters import Filters
from tellings.core.results import Quote
from tellings.outline.rankers import DEPTH, bm25
from tellings.store.protocol import Store

MAX_SEARCHED_GROUPS = 50
# With this few values, a group's silence under a heading is worth showing.
_MAX_ALWAYS_SHOWN = 6
_SPEAKER, _UNNAMED = "speaker", "(unnamed source)"


@dataclass(frozen=True, slots=True)
class Grouping:
    """The values of `field` that get a search of their own, the commonest first."""

    field: str
    values: tuple[str, ...]
    language: str = "en"

    def scopes(self, filters: Filters) -> list[Filters]:
        """The question's filters, then one for each group, so that a small group is heard."""
        others = tuple(pair for pair in filters.where if pair[0].lower() != self.field)
        own = [replace(filters, where=(*others, (self.field, value))) for value in self.values]
        return [filters, *own]

    def values_of(self, passages: Sequence[Passage]) -> list[str]:
        """Each passage's group. With no speaker given, it is the one whom the passage reports."""
        values = [self._value(passage.metadata) for passage in passages]
        if self.field == _SPEAKER:
            from tellings.attribution.passages import passage_voices

            rows = [n for n, passage in enumerate(passages) if not passage.metadata.get(_SPEAKER)]
            voices = passage_voices([passages[n] for n in rows], self.language)
            for n, voice in zip(rows, voices, strict=True):
                if voice:
                    values[n] = self._value({_SPEAKER: voice.name}) if voice.named else _UNNAMED
        return values

    def value_of(self, quote: Quote) -> str:
        """A pinned quote's group."""
        return self._value({_SPEAKER: quote.speaker or "", **quote.metadata})

    def members(self, passages: Sequence[Passage]) -> dict[str, dict[str, Passage]]:
        """Each group's passages by id: the searched groups, then the rest, the largest first."""
        values = self.values_of(passages)
        sizes = Counter(values)
        rest = sorted(sizes, key=lambda value: (value.startswith("("), -sizes[value]))
        members: dict[str, dict[str, Passage]] = {value: {} for value in (*self.values, *rest)}
        for value, passage in zip(values, passages, strict=True):
            members[value][passage.id] = passage
        return members

    def _value(self, metadata: Metadata) -> str:
        """As in filters, case does not tell values apart."""
        value = metadata.get(self.field) or f"(no {self.field})"
        return next((v for v in self.values if v.casefold() == value.casefold()), value)

    @property
    def always_shown(self) -> tuple[str, ...]:
        return self.values if len(self.values) <= _MAX_ALWAYS_SHOWN else ()


def find_grouping(store: Store, field: str, queries: Sequence[str], filters: Filters) -> Grouping:
    field = field.strip().lower()
    if field not in (fields := {*store.fields(), _SPEAKER}):
        raise UsageError(
            f'No passage in this library has a "{field}" to split by. '
            f"Choose from: {', '.join(sorted(fields))}."
        )
    values = [value for name, value in filters.where if name.lower() == field]
    known = [value for value, _ in store.values(field, MAX_SEARCHED_GROUPS + 1)]
    if values:
        values = [next((k for k in known if k.casefold() == v.casefold()), v) for v in values]
    elif len(known) > MAX_SEARCHED_GROUPS:
        values = _most_heard(store, field, queries, filters)
    else:
        values = known
    spelt: dict[str, str] = {}
    for value in filter(None, values):
        spelt.setdefault(value.casefold(), value)
    grouping = Grouping(field, tuple(spelt.values()), store.language)
    if filters == Filters():
        return grouping
    scopes = zip(grouping.values, grouping.scopes(filters)[1:], strict=True)
    present = (v for v, scope in scopes if bm25(store, [" ".join(queries)], 1, [scope])[0])
    return replace(grouping, values=tuple(present))


def _most_heard(store: Store, field: str, queries: Sequence[str], filters: Filters) -> list[str]:
    found = sorted({hit.passage for hits in bm25(store, queries, DEPTH, [filters]) for hit in hits})
    heard = Counter(p.metadata.get(field, "") for p in store.passages(found).values())
    return sorted(heard, key=lambda value: (-heard[value], value))[:MAX_SEARCHED_GROUPS]
