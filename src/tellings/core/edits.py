"""An editor's choices, which a question is worked out again around."""

from dataclasses import dataclass

from tellings.core.results import Quote


@dataclass(frozen=True, slots=True)
class Pin:
    """A quote that must appear `under` an account's claim or a section's id.

    A move is a pin under another name. Scenarios and searches have one list, and ignore `under`.
    """

    quote: Quote
    under: str = ""


@dataclass(frozen=True, slots=True)
class Edits:
    pins: tuple[Pin, ...] = ()
    drops: tuple[Quote, ...] = ()


NO_EDITS = Edits()
