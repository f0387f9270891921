"""Quick signs of reported speech in one sentence. `attribution` says who speaks."""

import re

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
_ANY_SAYING = re.compile(
    rf"\b(?:{_SAYS}|according to|blame[sd]?|accuse[sd]?|den(?:y|ies|ied)|described|points? to)\b",
    re.IGNORECASE,
)


def is_attributed(sentence: str) -> bool:
    return _ANY_SAYING.search(sentence) is not None


def is_quoted(sentence: str) -> bool:
    return sentence[:1] in '"“' or sentence[-1:] in '"”'
