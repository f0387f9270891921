"""The only changes made to a document's characters."""

import re
import unicodedata

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")
_REPLACEMENTS = {
    "\r\n": "\n",
    "\r": "\n",
    "\v": "\n",
    "\f": "\n",
    "\u2028": "\n",
    "\u2029": "\n\n",
    "\xad": "",  # soft hyphen
    "\u200b": "",  # zero-width space
    "\ufeff": "",  # a byte order mark, from joined files
    "\x1a": "",  # the end-of-file mark of DOS
    **{chr(code): unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)},
}
_REPLACED = re.compile("\r\n|\xad\r?\n|[" + "".join(k for k in _REPLACEMENTS if len(k) == 1) + "]")
_SUSPECT = re.compile("[\0\ud800-\udfff" + "".join(_REPLACEMENTS).replace("\n", "") + "]")
# Composing takes quadratic time in a run of accents.
_HEAP_OF_MARKS = re.compile(r"(?<![^\w\0-\x7f])[^\w\0-\x7f]{1000}")
_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")


def storable(text: str) -> str:
    """Replace NUL and lone surrogates, which no database or terminal takes."""
    return text if text.isprintable() else _UNSTORABLE.sub("\ufffd", text)


def clean(text: str) -> str:
    """Storable text with one kind of line end, composed accents and no ligatures."""
    if text.isascii() and text.isprintable():
        return text
    if _SUSPECT.search(text):
        text = _REPLACED.sub(lambda found: _REPLACEMENTS.get(found[0], ""), storable(text))
    if unicodedata.is_normalized("NFC", text) or _HEAP_OF_MARKS.search(text):
        return text
    return unicodedata.normalize("NFC", text)


def raised(text: str) -> str:
    """A superscript number in raised digits, so that 10³ does not become 103."""
    return text.translate(_RAISED) if text.lstrip("+-−").isdigit() else text


def squeezed(text: str) -> str:
    """Clean text with each run of white space made one space."""
    return " ".join(clean(text).split())
