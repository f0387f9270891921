"""How a quote's source is named: briefly beside the quote, and in full in a footnote.

No citation holds a path above the folder that was read: a report is made to be sent on.
"""

import re
from urllib.parse import quote as percent_encode
from urllib.parse import unquote, urlsplit

from tellings.core.results import Copy, Quote
from tellings.readers.options import encode_name
from tellings.reports.characters import one_line
from tellings.reports.wording import counted, readable_date, sentence

__all__ = ["counted", "readable_date"]

# The metadata field, and its values, by which a saved report's quote says that its source changed.
SINCE_SAVED, CHANGED, GONE = "since_saved", "source changed", "no longer in its source"
# The metadata field, and its value, by which a quote says that the user set its speaker.
SPEAKER_ORIGIN, CORRECTED = "speaker_origin", "corrected"
_CAUTIONS = {
    CHANGED: "Its source has changed since this report was saved. These words are still in it.",
    GONE: "Its source has changed or gone since this report was saved, and these words with it.",
}
_URL_SYNTAX = "%/:?#[]@!$&'()*+,;="  # RFC 3986, section 2.2


def link(quote: Quote) -> str:
    """The document's address on the web, or nothing. Another scheme could run or open anything."""
    url = quote.metadata.get("url", "").strip()
    try:
        parts = urlsplit(url)
    except ValueError:
        return ""
    on_the_web = url.isprintable() and parts.scheme in ("http", "https") and parts.hostname
    return percent_encode(url, safe=_URL_SYNTAX) if on_the_web else ""


def file_name(path: str) -> str:
    return re.split(r"[/\\]", path)[-1]


def place(origin: Quote | Copy) -> str:
    """The file's name, and the record's id where the file holds many documents."""
    name = file_name(origin.source)
    id = readable_id(origin)
    if name.startswith(id + "."):
        return one_line(name)
    return one_line(id if name in id else f"{name}: {id}")


def readable_id(origin: Quote | Copy) -> str:
    """An id that was made from a file's name, with that name's spaces back."""
    decoded = with_spaces(origin.document)
    return decoded if file_name(origin.source) in decoded else origin.document


def with_spaces(id: str) -> str:
    return re.sub(r"(?:%[0-9A-F]{2})+", _decode_spaces, id)


def is_whole_file(origin: Quote | Copy) -> bool:
    return origin.source.replace("\\", "/").endswith(readable_id(origin))


def teller(quote: Quote) -> str:
    """Who carries the quote: its outlet or whoever has the floor, or else its file."""
    return one_line(quote.metadata.get("outlet", "")) or _voice(quote) or place(quote)


def speaker_name(quote: Quote) -> str:
    """Whose words these are. Empty for a document's own voice."""
    if quote.speaker or _is_corrected(quote):
        return quote.speaker or ""
    return quote.metadata.get("speaker", "")


def via(quote: Quote) -> str:
    """Who has the floor, or is quoted in a reply, where they report someone else's words."""
    holder = quote.metadata.get("author" if _is_quoted(quote) else "speaker", "")
    ours, theirs = (set(re.findall(r"\w+", n.casefold())) for n in (quote.speaker or "", holder))
    # "Ash" may be "Dr Jo Ash", but "Jo Ash" is not "Jo Ash Jr": only a surname alone is let by.
    same = ours == theirs or (len(theirs) == 1 and theirs <= ours)
    return _voice(quote) if quote.speaker and not same else ""


def speaker_of(quote: Quote) -> str:
    """The speaker as a citation names them. A party goes only with the one who belongs to it."""
    if carrier := via(quote):
        named = f"{quote.speaker}, via {carrier.replace('Quoting', 'a quotation of', 1)}"
    else:
        named = _voice(quote, quote.speaker) or quote.speaker or ""
    if _is_corrected(quote):
        named = f"{named if quote.speaker else 'No speaker'} (corrected by the reporter)"
    return one_line(named)


def short_citation(quote: Quote, *, linked: bool = False) -> str:
    """Enough to judge a quote and to find it. A `linked` one leaves the rest to a click."""
    metadata = quote.metadata
    file = "" if linked and metadata.get("outlet") else place(quote)
    parts = [
        speaker_of(quote),
        metadata.get("outlet"),
        "" if linked else _title(quote),
        readable_date(metadata.get("date", "")),
        _joined(file, _position(quote, "p.")),
        "+" + counted(len(quote.copies), "copy", "copies") if quote.copies else "",
        "OCR" if _is_ocr(quote) else "",
    ]
    return one_line(" · ".join(part for part in parts if part))


def brief_citation(quote: Quote, *, titled: bool) -> str:
    """For a page with no footnotes. The file is named only where no outlet is."""
    carrier = quote.metadata.get("outlet") or place(quote)
    cited = _about(quote, carrier, _title(quote) if titled else "")
    return one_line(cited + (". Read by OCR: check it." if _is_ocr(quote) else ""))


def full_citation(quote: Quote) -> str:
    """Everything a fact checker needs to find the quote and its copies, but for its link."""
    author = "" if _is_quoted(quote) else quote.metadata.get("author")
    by = f"by {author}" if author and author != quote.speaker else ""
    sentences = [
        _about(quote, quote.metadata.get("outlet", ""), _joined(_title(quote), by)),
        f"File: {place(quote)}",
        "Also in " + "; ".join(map(place, quote.copies)) if quote.copies else "",
        caution(quote),
    ]
    return one_line(" ".join(map(sentence, sentences)))


def caution(quote: Quote) -> str:
    """Why a quote should be checked before it is used, if there is a reason."""
    ocr = "Read by OCR: check it against the original." if _is_ocr(quote) else ""
    quoted = "Quoted from an earlier message." if _is_quoted(quote) else ""
    return " ".join(filter(None, [change(quote), ocr, quoted]))


def change(quote: Quote) -> str:
    return _CAUTIONS.get(quote.metadata.get(SINCE_SAVED, ""), "")


def _about(quote: Quote, carrier: str, title: str) -> str:
    speaker, date = speaker_of(quote), readable_date(quote.metadata.get("date", ""))
    carrier = f"in {carrier}" if speaker and carrier else carrier
    return _joined(speaker, carrier, title, date, _position(quote, "page"))


def _title(quote: Quote) -> str:
    title = quote.metadata.get("title")
    return f"“{title}”" if title and title != quote.text else ""


def _position(quote: Quote, page: str) -> str:
    time = quote.metadata.get("time")
    return _joined(f"{page} {quote.page}" if quote.page else "", f"at {time}" if time else "")


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def _voice(quote: Quote, name: str | None = None) -> str:
    """Whose turn or message the passage is, perhaps under a fuller `name`."""
    if _is_quoted(quote):
        return one_line(f"Quoting {name or quote.metadata.get('author') or 'an earlier message'}")
    if not (speaker := quote.metadata.get("speaker")):
        return ""
    party = quote.metadata.get("party")
    return one_line((name or speaker) + (f" ({party})" if party else ""))


def _is_ocr(quote: Quote) -> bool:
    return quote.metadata.get("ocr") == "true"


def _is_quoted(quote: Quote) -> bool:
    """Whether these are someone else's words, quoted in an e-mail reply."""
    return quote.metadata.get("quoted") == "true"


def _is_corrected(quote: Quote) -> bool:
    return quote.metadata.get(SPEAKER_ORIGIN) == CORRECTED


def _decode_spaces(found: re.Match[str]) -> str:
    decoded = unquote(found[0])
    return decoded if encode_name(decoded) == found[0] else found[0]
