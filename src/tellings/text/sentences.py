"""Sentences as exact slices of a text.

sentencex is not the splitter, because its mistakes would be misquotes. It cuts "He met Ms. Lee"
and "9:42 p.m. Monday" in two, keeps a quoted speech of several sentences as one, and sets no limit
on a sentence's length. `abbreviations` asks it only about languages other than English.
"""

import re
from collections.abc import Iterator

from tellings.core import limits
from tellings.text.abbreviations import ends_sentence

_CLOSERS = "\"'”’“‘»«›)\\]"
# Possessive runs keep the scan linear on rows of dots and of bracketed numbers.
_STOP = re.compile(
    rf"(?P<marks>[.!?…]++(?: \.(?!\w))*+)(?P<closers>[{_CLOSERS}]*+(?:[ \xa0\u202f][»›](?!\w))?)"
    r"(?:\[\d{1,3}\]|[⁰¹²³⁴-⁹])*+|(?P<wide>[。！？]++[」』”）]*+)|(?P<line>\n\s*+)"
)
_NEXT = re.compile(r"\s++(?P<openers>[\"'“‘„«»‹(\[¿¡—–\-\s]{0,6})(?P<word>\w{1,30}\.?|\S)")
_LAST_WORD = re.compile(r"(?:\w[\w.]*-?)?\w\Z")
_CLAUSE_ENDS = ("; ", ": ", ", ", " ")

_LEANING = re.compile(
    r"""[\W_]{0,4}(?:
        (?:he|she|they|his|her|their|its|this|that|these|those|such|both|neither)\b
      | it\b(?!\ (?:is|was)\ (?:not\ )?(?:unclear|clear|time|possible|impossible|important)\b)
      | (?:but|and|or|so|yet|however|instead|then|also|nor|still|nevertheless|nonetheless
          |moreover|furthermore|therefore|thus|otherwise|afterwards?|others|another)\b
      | the\ (?:latter|former\ (?:is|was|has|had)|same|other|rest)\b
      | (?:as\ a\ result|in\ addition|even\ so|by\ then|since\ then|after\ that|for\ example)\b
      | (?:one|two|some|most|all|none|many|each|several)\ of\ (?:them|these|those)\b
    )""",
    re.IGNORECASE | re.VERBOSE,
)
_SAYS = r"(?:said|says|added|adds|told|wrote|asked|replied|explained|continued|recalled)"
_UNNAMED_SPEAKER = re.compile(rf"[,?!\"”’']\s(?:(?:he|she|they) {_SAYS})\b")


def split_sentences(text: str, language: str = "en") -> list[tuple[int, int]]:
    """The start and end of each sentence. Together they hold all but the white space."""
    sentences: list[tuple[int, int]] = []
    start = 0
    for stop in _STOP.finditer(text):
        if _is_boundary(text, start, stop, language):
            sentences.extend(_bounded(text, start, stop.end()))
            start = stop.end()
    sentences.extend(_bounded(text, start, len(text)))
    return sentences


def leans_on_previous(sentence: str) -> bool:
    """Whether an English sentence needs the one before it: "He said...", "But..."."""
    if _LEANING.match(sentence) or _UNNAMED_SPEAKER.search(sentence):
        return True
    # Speech that began earlier, or that names no speaker.
    closes = sentence.endswith(('"', "”"))
    marks = sum(map(sentence.count, '"“”'))
    return closes and (marks == 1 or (marks == 2 and sentence.startswith(('"', "“"))))


def _is_boundary(text: str, start: int, stop: re.Match[str], language: str) -> bool:
    if stop["wide"]:
        return True
    if stop["line"]:
        return stop["line"].count("\n") > 1 or not text[stop.end() : stop.end() + 1].islower()
    following = _NEXT.match(text, stop.end())
    if not following:
        return False
    word = following["word"]
    if word[0] in ",;:.)]" or (word[0].islower() and word[1:] == word[1:].lower()):
        return False
    marks, closers = stop["marks"], stop["closers"]
    if closers[:1] in (")", "]") and marks != ".":
        return text[start : start + 3].lstrip().startswith(("(", "["))
    if marks != ".":
        tagged = closers and not following["openers"].strip() and "\n" not in following[0]
        return not (tagged and _attributes(text, following.start("word")))
    before = _LAST_WORD.search(text, max(start, stop.start() - 24), stop.start())
    if not before or closers.strip(")]"):
        return True
    if following["openers"].strip() in ('"', "“") and "." in before[0]:
        return True  # ...in the U.S. "We will...
    first = before.start() - start < 8 and not text[start : before.start()].strip()
    initial = len(word) == 2 and word.endswith(".")
    word = word if initial else word.rstrip(".")
    return ends_sentence(before[0], word, language, first=first)


# The verbs that follow a quoted question or cry in the training events.
_TAG_VERB = (
    rf"(?:{_SAYS}|asks|tells|writes|shouted|cried|tweeted|tweets|posted|texted|responded|answered"
    r"|retort(?:ed|s)|joked|quipped|yelled|screamed|exclaimed|demanded|declared|wondered|chanted"
    r"|warned|insisted|countered|snapped|shot back|concluded|argued|noted|pressed|interjected)"
)
_ATTRIBUTION = re.compile(
    r"(?!(?:But|And|Then|When|In|On|At|After|As|Later|It|That|This|I|We|You)\b)"
    r"[A-Z][\w.'’-]{0,20},? (?:[\w.'’()-]{1,24},? ){0,8}?(?<=[\w,)] )"
    rf"{_TAG_VERB}\b"
    # A verb with words of its own to report opens a new sentence.
    r"(?! (?:that|he|she|it|they|there|the(?! crowd| audience)|an?|his|her|if|whether)\b"
    r"|[,:]? ?[\"“])"
)
_ENDED = re.compile(r"[a-z]{4}\. ")


def _attributes(text: str, at: int) -> bool:
    """Whether what follows a quoted question is only its speaker: "Why?" Ann asked."""
    tag = _ATTRIBUTION.match(text, at)
    return tag is not None and not _ENDED.search(tag[0])


def _bounded(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The slice without its outer white space, cut at clauses if it is too long."""
    piece = text[start:end]
    start, end = end - len(piece.lstrip()), start + len(piece.rstrip())
    while start < end:
        cut = min(end, start + limits.SENTENCE_CHARACTERS)
        if cut < end:
            half = start + limits.SENTENCE_CHARACTERS // 2
            places = (text.rfind(mark, half, cut) for mark in _CLAUSE_ENDS)
            cut = next((place + 1 for place in places if place >= 0), cut)
        yield start, start + len(text[start:cut].rstrip())
        start = cut
        while start < end and text[start].isspace():
            start += 1
