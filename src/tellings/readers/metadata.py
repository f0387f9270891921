"""Field names and values, brought to the names that reports and filters know."""

import re
from collections.abc import Iterable
from functools import lru_cache

from tellings.readers.written_dates import DayOrder, day_alone
from tellings.text.cleaning import squeezed
from tellings.text.dates import parse_count, parse_date

_ALIASES = {
    "title": ("headline", "titel", "titre", "título", "titulo"),
    "outlet": ("publication", "newspaper", "publisher", "source", "source_name", "medium"),
    "author": ("authors", "byline", "by", "author_name", "auteur", "autor"),
    "speaker": ("speaker_name", "spreker"),
    "date": (
        *("published", "published_at", "publishedat", "publish_date", "published_date", "pubdate"),
        *("pub_date", "publication_date", "date_published", "datum", "fecha", "datetime"),
        *("created_at", "created", "timestamp", "year"),
    ),
}
KNOWN_FIELDS = frozenset(_ALIASES).union(*_ALIASES.values())
_PLACEHOLDER = re.compile(
    r"\(?(?:untitled|unknown|anonymous|unspecified|admin(?:istrator)?|user|owner|word document)\b"
    r".{0,12}|microsoft word - .*|.*\.(?:docx?|pdf|odt|rtf|txt|indd|tex|dvi)",
    re.IGNORECASE,
)
_ADDRESS = re.compile(r"\w+://")


@lru_cache(maxsize=4096)
def field_name(name: str) -> str:
    """Lower case, with underscores for spaces: "Publication Date" is publication_date."""
    return squeezed(name).lower().replace(" ", "_")


def properties(title: str | None, author: str | None, created: str | None) -> dict[str, str]:
    """Metadata from a PDF's or DOCX's properties, less what programs fill in by themselves."""
    fields = {"title": title, "author": author, "date": created}
    given = ((k, v) for k, v in fields.items() if v and not _PLACEHOLDER.fullmatch(v[:500]))
    return standard(given, "file properties", "en")


def standard(
    fields: Iterable[tuple[str, str]], origin: str, language: str, order: DayOrder | None = None
) -> dict[str, str]:
    """Metadata from named values, with the known fields filled from their other names.

    A date that cannot be read for certain is kept as `date_written`, and `date` stays absent.
    `order` is shown the date, and may later tell which way the others are to be read.
    """
    found = {field_name(name): tidy for name, value in fields if (tidy := squeezed(value))}
    found.pop("", None)
    if not found:
        return found
    for field, aliases in _ALIASES.items():
        if field not in found:
            value = next((found[alias] for alias in aliases if alias in found), None)
            if value and not _ADDRESS.match(value):
                found[field] = value
    if written := found.pop("date", None):
        date = parse_date(written, language)
        day = written if date and written[0].isdigit() else day_alone(written)
        if order:
            order.see(day)
        if date := date or parse_date(day, language):
            found.update(date=date, date_origin=found.get("date_origin", origin))
        elif date := parse_count(written):
            found.update(date=date, date_origin=f"{origin}, from the number {written}")
        else:
            found["date_written"] = written
    return found
