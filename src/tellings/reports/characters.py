"""Making a document's characters harmless to show."""

import re

_ACTIVE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)
_SPACE = re.compile("[ \t\n\r\x0b\x0c\x85\u2028\u2029]+")
_CONTROL_PICTURES = 0x2400


def plain(text: str) -> str:
    """The text with a visible stand-in, such as ␛, for each character a display would obey.

    Tabs and line feeds stay. Nothing is removed, so a reader sees that something was there.
    """
    return _ACTIVE.sub(_stand_in, text)


def one_line(text: str) -> str:
    """`plain`, with each run of spaces and line breaks as one space."""
    return plain(_SPACE.sub(" ", text)).strip(" ")


def _stand_in(found: re.Match[str]) -> str:
    code = ord(found[0])
    return chr(_CONTROL_PICTURES + code) if code < 0x20 else "\ufffd"
