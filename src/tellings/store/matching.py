"""What the filters mean, in terms that any engine can index."""

import hashlib
import os
import re
from datetime import date

from tellings.core.documents import Metadata, Passage
from tellings.core.filters import Filters
from tellings.store.analysis import composed

_DATE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?(?:$|[T ])", re.ASCII)
_LONGEST_TAG = 200


def facets(source: str, metadata: Metadata) -> Metadata:
    """What filters see: the metadata, with the file's name as `source` unless it has that field."""
    name = source.rpartition(os.sep)[2]
    if not name.isascii():  # Under an ASCII locale, accents arrive as surrogates.
        name = name.encode(errors="surrogateescape").decode(errors="replace")
    return {"source": name, **metadata}


def tag(field: str, value: str) -> str:
    """One term that stands for a field having a value, whatever its case."""
    text = composed(f"{field.strip()}\x1f{value.strip()}").casefold()
    return text if len(text) <= _LONGEST_TAG else hashlib.sha256(text.encode()).hexdigest()


def wanted_tags(filters: Filters) -> list[list[str]]:
    """A passage must have one tag from each list."""
    by_field: dict[str, list[str]] = {}
    for field, value in filters.where:
        by_field.setdefault(tag(field, ""), []).append(tag(field, value))
    return list(by_field.values())


def day_number(day: date) -> int:
    return day.year * 10_000 + day.month * 100 + day.day


def day_range(metadata: Metadata) -> tuple[int, int] | None:
    """The first and last day, as YYYYMMDD, that a date may mean. A year means all its days."""
    match = _DATE.match(metadata.get("date", ""))
    if not match:
        return None
    year, month, day = match.groups()
    return int(year + (month or "01") + (day or "01")), int(year + (month or "12") + (day or "31"))


def admits(filters: Filters, passage: Passage) -> bool:
    metadata = facets(passage.document.source, passage.metadata)
    if filters.since or filters.until:
        days = day_range(metadata)
        if (
            days is None
            or (filters.since and days[1] < day_number(filters.since))
            or (filters.until and days[0] > day_number(filters.until))
        ):
            return False
    if not filters.where:
        return True
    tags = {tag(field, value) for field, value in metadata.items()}
    return all(not tags.isdisjoint(wanted) for wanted in wanted_tags(filters))
