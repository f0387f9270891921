"""Filling an outline: rank passages for each heading, share them out, and quote them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tellings.core.documents import Heading, Passage
from tellings.core.edits import NO_EDITS, Edits
from tellings.core.filters import NO_FILTERS, Filters
from tellings.core.results import Group, Quote, Section
from tellings.models.runtime import Models
from tellings.outline.assignment import Rankings, assign, distinct_headings
from tellings.outline.copies import copy_families, original_and_copies
from tellings.outline.groups import Grouping, find_grouping
from tellings.outline.ordering import following_on
from tellings.outline.rankers import section_path
from tellings.outline.ranking import rank_headings
from tellings.outline.settings import OutlineSettings
from tellings.retrieval.quotes import quote_passage
from tellings.store.protocol import Hit, Store

# Each heading's quotes, by the heading's id.
Quoted = dict[str, list[Quote]]


class _Settled(NamedTuple):
    """What the editor pinned or dropped. The passages tell a reprint that was touched up."""

    quotes: Sequence[Quote]
    passages: Mapping[str, Passage]


def fill_outline(
    store: Store,
    models: Models,
    root: Heading,
    settings: OutlineSettings,
    *,
    filters: Filters = NO_FILTERS,
    edits: Edits = NO_EDITS,
) -> tuple[Section, ...]:
    """One section for each heading, the title's first.

    A pinned quote takes one place of its heading's budget and appears nowhere else. A pin under
    a heading that the outline no longer has goes to the title.
    """
    headings = distinct_headings(root)
    grouping = None
    if settings.by is not None:
        grouping = find_grouping(store, settings.by, [section_path(h) for h in headings], filters)
    rankings = rank_headings(store, models, root, settings, filters, grouping)
    if not settings.fill_title:
        rankings[root.id] = []

    passages = store.passages(sorted({p for ranking in rankings.values() for p, _ in ranking}))
    pinned: Quoted = {heading.id: [] for heading in headings}
    for pin in {pin.quote.passage: pin for pin in edits.pins}.values():
        if all(pin.quote.passage != drop.passage for drop in edits.drops):
            pinned.get(pin.under, pinned[root.id]).append(pin.quote)
    edited = [*edits.drops, *(pin.quote for pin in edits.pins)]
    settled = _Settled(edited, store.passages([quote.passage for quote in edited]))

    if grouping is None:
        quoted = _share_out(root, rankings, passages, pinned, settled, settings, store.language)
        return tuple(Section(id=h.id, path=h.path, passages=tuple(quoted[h.id])) for h in headings)

    members = grouping.members([passages[key] for key in sorted(passages)])
    for pin in edits.pins:
        members.setdefault(grouping.value_of(pin.quote), {})
    if grouping.field == "date":
        members = {
            day: members[day] for day in sorted(members, key=lambda d: (d.startswith("("), d))
        }
    groups = {}
    for value, own in members.items():
        own_pins = {
            heading: [quote for quote in quotes if grouping.value_of(quote) == value]
            for heading, quotes in pinned.items()
        }
        groups[value] = _share_out(root, rankings, own, own_pins, settled, settings, store.language)
    return tuple(_grouped_section(heading, grouping, groups) for heading in headings)


def _share_out(
    root: Heading,
    rankings: Rankings,
    passages: Mapping[str, Passage],
    pinned: Quoted,
    settled: _Settled,
    settings: OutlineSettings,
    language: str,
) -> Quoted:
    """Assign those of the ranked passages that are in `passages`, around the editor's choices."""
    families = _families(rankings, passages, settled, merge_copies=settings.selective)
    speaker_for = {key: first for first, family in families.items() for key in family}
    merged: Rankings = {}
    for heading, ranking in rankings.items():
        best: dict[str, float] = {}
        for key, score in ranking:
            if key in speaker_for:
                best.setdefault(speaker_for[key], score)
        merged[heading] = list(map(Hit._make, best.items()))

    budgets = {h: max(settings.per_heading - len(quotes), 0) for h, quotes in pinned.items()}
    quoted = {}
    for heading, share in assign(root, merged, settings.assign, budgets).items():
        quotes = [_quote([passages[k] for k in families[key]], s, language) for key, s in share]
        top = max((hit.score for hit in share), default=1.0)
        pins = [replace(quote, score=top) for quote in pinned[heading]]
        quoted[heading] = following_on(pins + quotes) if settings.selective else pins + quotes
    return quoted


def _quote(family: Sequence[Passage], score: float, language: str) -> Quote:
    first, copies = original_and_copies(family)
    return quote_passage(first, language, copies=copies, score=score)


def _families(
    rankings: Rankings,
    passages: Mapping[str, Passage],
    settled: _Settled,
    merge_copies: bool,
) -> dict[str, list[str]]:
    """The passages still to be placed, each with its near-copies, under the best of them."""
    hits = sorted((hit for ranking in rankings.values() for hit in ranking), key=lambda h: -h.score)
    barred = {quote.passage for quote in settled.quotes}
    keys = [k for k in dict.fromkeys(h.passage for h in hits) if k in passages and k not in barred]
    if not merge_copies:
        return {key: [key] for key in keys}
    compared = [*(passages[key] for key in keys), *settled.passages.values()]
    families = copy_families(compared, [quote.text for quote in settled.quotes])
    free = ([keys[i] for i in family] for family in families if max(family) < len(keys))
    return {family[0]: family for family in free}


def _grouped_section(heading: Heading, grouping: Grouping, groups: Mapping[str, Quoted]) -> Section:
    passages = tuple(quote for quoted in groups.values() for quote in quoted[heading.id])
    shown = tuple(
        Group(value=value, passages=tuple(quoted[heading.id]))
        for value, quoted in groups.items()
        if quoted[heading.id] or (passages and value in grouping.always_shown)
    )
    return Section(id=heading.id, path=heading.path, passages=passages, groups=shown)
