"""Which encoding a file has, judged by its first bytes."""

import codecs
import re

from tellings.readers.options import SkippedError

SAMPLE_BYTES = 1 << 16
STRAY_BYTES = "tellings-stray-bytes"

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROLS = bytes([*range(9), *range(14, 26), *range(28, 32)])
_ASCII = bytes(range(128))
# What Western text is made of: accents within words, and marks beside them.
_PLAUSIBLE = re.compile(
    r"(?<=[A-Za-z])[ß-öø-ÿœ]|(?<![\w])[à-öø-ü](?=[a-z]|\s)|(?<![a-z])[À-ÖØ-Ü](?=[A-Za-z]{2})"
    r"|(?<!\w)[“‘„«¿¡£€§]|[”»…°](?!\w)|’(?=(?:[stdm]|re|ve|ll)\b|\W)|(?<=\b\w)’|\s[–—•](?=\s)"
)


def _stray_bytes(error: UnicodeError) -> tuple[str, int]:
    """Read what is not UTF-8 as Windows-1252, as in a file pasted together from both."""
    assert isinstance(error, UnicodeDecodeError)
    stray = bytes(error.object[error.start : error.end])
    if error.encoding != "utf-8":
        return "\ufffd", error.end
    if stray == b"\xed" and re.match(
        rb"[\xa0-\xbf][\x80-\xbf]", error.object[error.end : error.end + 2]
    ):
        return "\ufffd", error.end + 2  # a lone surrogate
    return stray.decode("cp1252", "replace"), error.end


codecs.register_error(STRAY_BYTES, _stray_bytes)


def detect_encoding(sample: bytes) -> str:
    """The codec for a file that starts so. Raises SkippedError if it is not text."""
    for mark, encoding in _MARKS:
        if sample.startswith(mark):
            return encoding
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 4 and min(even, odd) < len(sample) / 40:
        return "utf-16-be" if even > odd else "utf-16-le"
    if len(sample) - len(sample.translate(None, _CONTROLS)) > max(4, len(sample) / 25):
        raise SkippedError("It holds binary data, not text. Export it as text, PDF or DOCX.")
    high = len(sample.translate(None, _ASCII))
    text = codecs.getincrementaldecoder("utf-8")("replace").decode(sample)
    wrong = text.count("\ufffd") - sample.count("\ufffd".encode())
    if wrong <= high / 2 or re.search(rb"\xed[\xa0-\xbf][\x80-\xbf]", sample):
        return "utf-8"
    if high > max(20, len(sample) / 4):
        return _other_script(sample)
    western = ("cp1252", "mac-roman", "cp850")
    scores = [len(_PLAUSIBLE.findall(sample.decode(name, "replace"))) for name in western]
    return western[scores.index(max(scores))] if scores[0] < 0.7 * max(scores) else "cp1252"


def decode(data: bytes) -> str:
    return data.decode(detect_encoding(data[:SAMPLE_BYTES]), STRAY_BYTES)


def _other_script(sample: bytes) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(sample[: sample.rfind(b"\n") + 1] or sample).best()
    if best is None:
        raise SkippedError("It is not text in any known encoding. Save it as UTF-8.")
    return best.encoding
