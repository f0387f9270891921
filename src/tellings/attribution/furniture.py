"""What a page holds besides its story: datelines, links, credits and embedded tweets."""

import re

_DATELINE = re.compile(
    r"(?:[A-Z][A-Z ./'’-]{2,40}+(?:, [\w. ]{2,20}+)?(?:\([\w ]{2,25}\))?|\([\w ]{2,25}\))"
    r" ?(?:[—–]|--|(?<= )- |(?<=- ))|Story highlights "
)
# From the pages of the training events. Publishers' labels are few, and no data marks them.
_LINK_OR_CREDIT = re.compile(
    r"^\W{0,3}(?:(?i:see also|related(?: \w+)?|read(?: more| also)?|watch|also on \w+) ?:"
    r"|(?i:must watch|just watched|story continued|file photo|play video)\b"
    r"|(?:Related Coverage|Slideshow|Enlarge this image|By signing up)\b"
    r"|(?:Advertisement|ADVERTISEMENT)(?:\W*$| Continue)|Follow .{1,50} on Twitter)"
    r"|\bcontributed (?:to this|reporting)\b|/ ?(?:Getty Images|AP|AFP|Reuters)\b|REUTERS/"
    r"|^[—–-] ?[^—–\n(]{1,50} \(@\w+\)"
)
_TWEETED = re.compile(r"[—–-] ?([^—–\n(]{1,50}) \(@\w+\)[^\n\"“”]{0,25}$")
_LONGEST_TWEET = 400  # characters, with its link and its credit


def dateline_end(text: str, start: int, end: int) -> int:
    """Where a sentence begins once a dateline, such as "OSLO (AP) —", is passed."""
    found = _DATELINE.match(text, start, end)
    return found.end() if found else start


def is_furniture(sentence: str) -> bool:
    return _LINK_OR_CREDIT.search(sentence) is not None


def tweeter(text: str, start: int, end: int) -> str | None:
    """The name under an embedded tweet, if the text from `start` to its line's end is one."""
    found = _TWEETED.search(text[start : min(end, start + _LONGEST_TWEET)].partition("\n")[0])
    return found[1] if found else None
