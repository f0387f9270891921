"""Edits name the heading or the account that they are under. This follows one that is reworded."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from difflib import SequenceMatcher, get_close_matches

from tellings.core.documents import Heading
from tellings.core.results import Account, Section
from tellings.library.questions import Question


def renamed_places(question: Question, names: Mapping[str, str]) -> Question:
    """The question with its pins, names and notes under what their places are now called."""

    def now(under: str) -> str:
        return names.get(under, under)

    edits, own = question.edits, question.own_words
    return replace(
        question,
        edits=replace(edits, pins=tuple(replace(p, under=now(p.under)) for p in edits.pins)),
        own_words=replace(
            own,
            names=tuple(replace(name, under=now(name.under)) for name in own.names),
            notes=tuple(replace(note, under=now(note.under)) for note in own.notes),
        ),
        order=tuple(dict.fromkeys(map(now, question.order))),
    )


def places(question: Question) -> set[str]:
    own = question.own_words
    unders = [pin.under for pin in question.edits.pins]
    return {*unders, *(n.under for n in own.names), *(n.under for n in own.notes)} - {""}


def heading_heirs(ids: Collection[str], before: Sequence[Section], root: Heading) -> dict[str, str]:
    """Each id's heading in the new outline: at the same path below the title, or with the same
    words, or else the one that stands in its place."""
    after = list(root.walk())
    by_path = {_below_title(heading.id): heading.id for heading in after}
    old_ids = {*ids, *(section.id for section in before)}
    heirs = {id: by_path[_below_title(id)] for id in old_ids if _below_title(id) in by_path}

    def inherit(old: Sequence[Section], new: Sequence[Heading], likeness: float) -> None:
        for section in old:
            free = {h.path[-1]: h.id for h in reversed(new) if h.id not in heirs.values()}
            close = get_close_matches(section.path[-1], free, 1, likeness)
            if close and section.id not in heirs:
                heirs[section.id] = free[close[0]]

    inherit([section for section in before if section.id not in heirs], after, 1)
    words = SequenceMatcher(None, [s.path[-1] for s in before], [h.path[-1] for h in after], False)
    for change, first, last, start, end in words.get_opcodes():
        if change == "replace":
            inherit(before[first:last], after[start:end], 0.6)  # difflib's own "close"
            old = [section.id for section in before[first:last] if section.id not in heirs]
            new = [heading.id for heading in after[start:end] if heading.id not in heirs.values()]
            if len(new) >= len(old):  # With fewer, nothing tells which heading was deleted.
                heirs.update(zip(old, new, strict=False))
    return heirs


def account_heirs(
    claims: Sequence[str], before: Sequence[Account], after: Sequence[Account], *, alike: bool
) -> dict[str, str]:
    """For claims that no longer head an account, the claim of the account that has taken over.

    Shared sentences decide, since rivals' claims are often worded alike. Where the two answers are
    to one question (`alike`), the last claim and the last account also go together.
    """
    told = {account.claim: {quote.text for quote in account.sentences} for account in before}
    lost = [claim for claim in claims if all(claim != account.claim for account in after)]
    free = [account for account in after if account.claim not in claims]
    heirs: dict[str, str] = {}
    for account in sorted(free, key=lambda account: -len(account.sentences)):
        texts = {quote.text for quote in account.sentences}
        shared = {claim: len(texts & told.get(claim, {claim})) for claim in claims}
        nearest = max(claims, key=shared.__getitem__, default="")
        if nearest in lost and shared[nearest]:
            heirs.setdefault(nearest, account.claim)
    left = [claim for claim in lost if claim not in heirs]
    spare = [account.claim for account in free if account.claim not in heirs.values()]
    if alike and len(left) == len(spare) == 1:
        heirs[left[0]] = spare[0]
    return heirs


def _below_title(id: str) -> str:
    return id.partition("/")[2]
