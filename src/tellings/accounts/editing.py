"""An editor's pins and drops, as constraints on the sorting."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from tellings.accounts.camps import Camp
from tellings.core.edits import Edits
from tellings.retrieval.pool import Pool


@dataclass(slots=True)
class Edited:
    """All by index in the pool. `names` holds the account's name that each pin was made under."""

    camps: list[Camp]
    dropped: set[int]
    pins: dict[int, int] = field(default_factory=dict)
    names: dict[int, str] = field(default_factory=dict)
    facts: set[int] = field(default_factory=set)

    def name_of(self, told: Mapping[int, float]) -> str | None:
        """An account keeps the name that its pins know it by, while that sentence is its own."""
        return next((name for row, name in self.names.items() if row in told), None)


def apply_edits(
    pool: Pool, camps: Sequence[Camp], told: Sequence[Mapping[int, float]], edits: Edits
) -> Edited:
    """A pin goes under the camp with that claim or that sentence, or under a new claim.

    A pin under no name is an undisputed fact.
    """
    found = (pool.find(quote) for quote in edits.drops)
    edited = Edited(list(camps), {row for row in found if row is not None})
    texts = pool.texts
    owners = {texts[row]: (index, row) for index, own in enumerate(told) for row in own}
    for pin in edits.pins:
        row = pool.find(pin.quote)
        if row is None:
            continue
        edited.dropped.discard(row)
        claims = [camp.claim for camp in edited.camps]
        if not pin.under:
            edited.facts.add(row)
        elif pin.under in claims:
            edited.pins[row] = claims.index(pin.under)
        elif pin.under in owners:
            edited.pins[row], naming = owners[pin.under]
            edited.pins.setdefault(naming, edited.pins[row])
            edited.names[naming] = pin.under
        else:
            edited.pins[row] = len(edited.camps)
            edited.camps.append(Camp(pin.under, ()))
    return edited
