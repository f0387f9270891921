"""An editor's pins and drops, as constraints on the sorting."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from tellings.accounts.telling import Telling
from tellings.core.edits import Edits
from tellings.retrieval.pool import Pool


@dataclass(slots=True)
class Edited:
    """All by row in the pool. `names` holds what the editor knows each account by, old and new."""

    names: list[str]
    dropped: set[int]
    pins: dict[int, int] = field(default_factory=dict)
    facts: set[int] = field(default_factory=set)


def apply_edits(pool: Pool, names: Sequence[str], telling: Telling, edits: Edits) -> Edited:
    """A pin goes under the account with that name or that sentence, or under a new claim.

    A pin under no name is an undisputed fact.
    """
    found = (pool.find(quote) for quote in edits.drops)
    edited = Edited(list(names), {row for row in found if row is not None})
    texts = pool.texts
    for pin in edits.pins:
        row = pool.find(pin.quote)
        if row is None:
            continue
        edited.dropped.discard(row)
        if not pin.under:
            edited.facts.add(row)
            continue
        if pin.under not in edited.names:
            naming = texts.index(pin.under) if pin.under in texts else None
            if naming is None or not telling.sides[naming].any():
                edited.names.append(pin.under)
            else:
                owner = int(telling.sides[naming].argmax())
                edited.names[edited.pins.get(naming, owner)] = pin.under
        edited.pins[row] = edited.names.index(pin.under)
    return edited
