"""Which passages a question may draw on."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True, slots=True)
class Filters:
    """Conditions on metadata. Values match whole, ignoring case.

    Different fields must all match; a field given twice matches either value. Both dates are
    inclusive, and either one leaves out undated documents.
    """

    where: tuple[tuple[str, str], ...] = ()
    since: date | None = None
    until: date | None = None


NO_FILTERS = Filters()
