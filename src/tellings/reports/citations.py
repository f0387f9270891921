"""How a quote's source is named: briefly beside the quote, and in full in a footnote."""

import re
from urllib.parse import unquote

from tellings.core.results import Copy, Quote
from tellings.readers.options import encode_name
from tellings.reports.characters import one_line

# The metadata field, and its values, by which a saved report's quote says that its source changed.
SINCE_SAVED, CHANGED, GONE = "since_saved", "source changed", "no longer in its source"
_CAUTIONS = {
    CHANGED: "Its source has changed since this report was saved. These words are still in it.",
    GONE: "Its source has changed or gone since this report was saved, and these words with it.",
}
_MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")
_ISO_DATE = re.compile(r"(\d{4})-(0[1-9]|1[0-2])(?:-(\d\d))?")


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def readable_date(date: str) -> str:
    """An ISO 8601 date as `14 Mar 2031`, as exact as it was given."""
    found = _ISO_DATE.match(date)
    if not found:
        return date
    year, month, day = found.groups()
    return f"{int(day) if day else ''} {_MONTHS[int(month) - 1]} {year}".lstrip()


def place(origin: Quote | Copy) -> str:
    """The file's name, and the record's id where the file holds many documents."""
    name = re.split(r"[/\\]", origin.source)[-1]
    id = readable_id(origin)
    if name.startswith(id + "."):
        return one_line(name)
    return one_line(id if name in id else f"{name}: {id}")


def readable_id(origin: Quote | Copy) -> str:
    """An id that was made from a file's name, with that name's spaces back."""
    decoded = re.sub(r"(?:%[0-9A-F]{2})+", _decode_spaces, origin.document)
    return decoded if re.split(r"[/\\]", origin.source)[-1] in decoded else origin.document


def is_whole_file(origin: Quote | Copy) -> bool:
    return origin.source.replace("\\", "/").endswith(readable_id(origin))


def teller(quote: Quote) -> str:
    """Who carries the quote: its outlet or speaker, or else its file."""
    return one_line(quote.metadata.get("outlet", "")) or _speaker(quote) or place(quote)


def short_citation(quote: Quote, *, linked: bool = False) -> str:
    """Enough to judge a quote and to find it. A `linked` one need not name an outlet's file."""
    metadata = quote.metadata
    file = "" if linked and metadata.get("outlet") else place(quote)
    parts = [
        _speaker(quote),
        metadata.get("outlet"),
        readable_date(metadata.get("date", "")),
        ", ".join(filter(None, [file, f"p. {quote.page}" if quote.page else ""])),
        "+" + counted(len(quote.copies), "copy", "copies") if quote.copies else "",
        "OCR" if _is_ocr(quote) else "",
    ]
    return one_line(" · ".join(part for part in parts if part))


def full_citation(quote: Quote) -> str:
    """Everything a fact checker needs to find the quote and its copies."""
    metadata = quote.metadata
    parts = [
        _speaker(quote),
        "" if _is_quoted(quote) else metadata.get("author"),
        f"“{metadata['title']}”" if metadata.get("title") else "",
        metadata.get("outlet"),
        readable_date(metadata.get("date", "")),
    ]
    about = ", ".join(part for part in parts if part)
    page = f", page {quote.page}" if quote.page else ""
    sentences = [about, f"{_path(quote)}{page}, characters {quote.start}–{quote.end}"]
    if quote.copies:
        sentences.append("Also in " + "; ".join(place(copy) for copy in quote.copies))
    cited = " ".join(sentence + "." for sentence in sentences if sentence)
    return one_line(f"{cited} {caution(quote)}")


def caution(quote: Quote) -> str:
    """Why a quote should be checked before it is used, if there is a reason."""
    ocr = "Read by OCR: check it against the original." if _is_ocr(quote) else ""
    quoted = "Quoted from an earlier message." if _is_quoted(quote) else ""
    return " ".join(filter(None, [change(quote), ocr, quoted]))


def change(quote: Quote) -> str:
    return _CAUTIONS.get(quote.metadata.get(SINCE_SAVED, ""), "")


def _is_ocr(quote: Quote) -> bool:
    return quote.metadata.get("ocr") == "true"


def _is_quoted(quote: Quote) -> bool:
    """Whether these are someone else's words, quoted in an e-mail reply."""
    return quote.metadata.get("quoted") == "true"


def _path(quote: Quote) -> str:
    return quote.source if is_whole_file(quote) else f"{quote.source}, document {quote.document}"


def _decode_spaces(found: re.Match[str]) -> str:
    decoded = unquote(found[0])
    return decoded if encode_name(decoded) == found[0] else found[0]


def _speaker(quote: Quote) -> str:
    if _is_quoted(quote):
        return one_line(f"Quoting {quote.metadata.get('author') or 'an earlier message'}")
    speaker, party = quote.metadata.get("speaker", ""), quote.metadata.get("party")
    return one_line(f"{speaker} ({party})" if speaker and party else speaker)
