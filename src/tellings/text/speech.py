"""Quick signs of reported speech in one sentence, for layout. `attribution` says who speaks."""

import re
from functools import lru_cache

_SAYS = (
    r"(?:said|says|say|told(?: [^.\"“]{1,60}?(?= that\b)"
    r"| (?:the |this |a )?[\w-]+)|"
    r"claimed|claims?(?= that)|argue[sd]?|believe[sd]?|insist(?:s|ed)?|"
    r"maintain(?:s|ed)|allege[sd]?|"
    r"contend(?:s|ed)?|assert(?:s|ed)|testified|concluded?s?|suspects?(?= that)|thinks?|replied|"
    r"added(?= that|[.,])|adding(?= that)|recalled(?= that|[.,])|wrote|"
    r"(?:charge[sd]|note[sd]|report(?:s|ed)|suggest(?:s|ed)?|indicate[sd]?|show(?:s|ed)?|found|"
    r"heard|confirmed|state[sd]|explained|announced|acknowledged|admitted|countered|"
    r"warned|determined|ruled|revealed)(?=(?: on \w+| \w+day)? that\b|[.,]))"
)
_WHEN = (
    r"(?: (?:(?:on|last|this|late|early|earlier) )*(?:\w+day|night|week|month|morning)"
    r"(?: (?:morning|afternoon|evening|night))?(?= that\b| [a-zA-Z\"“])"
    r"| (?:in|at|during) (?:an?|the|his|her) (?:\w+ ){0,2}(?:statement|interview|conference|report)"
    r"| (?:this|last) year| without evidence| today| yesterday)*"
)
_LEADING = re.compile(rf"^(?P<who>[^\"“”]{{2,140}}?) {_SAYS}{_WHEN}[,:]?(?: that)? (?P<what>.+)$")
_QUOTED = re.compile(r"^[\"“](?P<what>[^\"“”]+?)[,.]?[\"”],? (?P<who>[^\"“”]+)$")
_AFTER_SAYING = r"(?:(?:on|in|at|last|this|during|to) [^,]{1,40}|\w+day|reporters)"
_SPEAKER = r"(?:(?:[\w’'-]+ ){0,3}[A-Z][\w’'.-]+|(?:an?|one|the) [\w’'-]+(?: [\w’'-]+)?)(?:, .+|\.)"
_TRAILING = re.compile(
    rf"^(?P<what>.+), (?:according to (?P<source>.+)|(?:said|says) {_SPEAKER}|"
    rf"(?:[\w’'.-]+ ){{1,8}}(?:{_SAYS}|(?:was|were) told)(?: {_AFTER_SAYING})?\.)$"
)
_ASIDE = re.compile(r"(?<![\"”]), (?:[\w’'.-]+ ){1,3}(?:said|says|added),(?= [a-z])")
_ACCORDING = re.compile(r"^(?:According to|In the view of) (?P<who>[^,]{2,70}), (?P<what>.+)$")
_ANY_SAYING = re.compile(
    rf"\b(?:{_SAYS}|according to|blame[sd]?|accuse[sd]?|den(?:y|ies|ied)|described|points? to)\b",
    re.IGNORECASE,
)
_DENIAL = re.compile(
    r"\b(?:den(?:y|ies|ied|ying)|dismiss(?:es|ed)|reject(?:s|ed)|disput(?:es|ed) (?:the|that)|"
    r"rul(?:es|ed) out|refut(?:es|ed)|debunk\w*|no evidence|(?:false|baseless|unfounded)(?:ly)?)\b",
    re.IGNORECASE,
)
_FEWEST_WORDS = 4


@lru_cache(maxsize=4096)
def assertion(sentence: str) -> str:
    """The sentence less its attribution. Only for choosing words to highlight."""
    text = " ".join(sentence.split())
    text = _ASIDE.sub(",", text)
    for pattern in (_QUOTED, _ACCORDING, _TRAILING, _LEADING):
        found = pattern.match(text)
        if found and len(found["what"].split()) >= _FEWEST_WORDS:
            text = found["what"]
            break
    if len(re.findall(r'["“”]', text)) <= 2 and text.startswith(('"', "“")):
        text = re.sub(r'["“”]', "", text)
    text = text.strip().rstrip(",") or sentence
    return text[:1].upper() + text[1:] + ("" if text[-1:] in '.!?"”' else ".")


def is_attributed(sentence: str) -> bool:
    return _ANY_SAYING.search(sentence) is not None


def is_quoted(sentence: str) -> bool:
    return sentence[:1] in '"“' or sentence[-1:] in '"”'


def is_denial(sentence: str) -> bool:
    """Whether a sentence tells of a claim in order to reject it."""
    return _DENIAL.search(sentence) is not None
