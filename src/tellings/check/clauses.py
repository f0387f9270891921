"""Cutting an English sentence into claims that can each stand alone.

A cut needs a verb on both sides, so a list stays whole. So does a sentence that these rules miss.
"""

import re

from tellings.attribution.words import SAYING

_MOST = 4
_FEWEST_WORDS = 3
# Auxiliaries, and the irregular past tenses that are not mostly nouns. News is in the past tense.
_VERB = (
    r"(?<!\ba )(?<!\ban )(?<!\b[Tt]he )(?<!\bof )(?<![\w'’-])(?:[a-z]{2,}[a-df-z]ed|died|lied|led"
    r"|agreed|used|is|are|was|were|has|have|had|will|would|can|could|did|does|do|must|may|might"
    r"|said|says|say|told|fell|went|came|took|gave|made|left|lost|won|found|broke|struck|sank|ran"
    r"|fled|began|became|sent|spent|paid|held|kept|met|saw|sold|bought|brought|wrote|spoke|drove"
    r"|knew|rose|grew|threw|caught|stood|heard|withdrew|cost|hit|shot)(?:n['’]t)?(?![\w-])"
)
_SAYS = "|".join(sorted(SAYING))
_CLOSING_TAG = re.compile(
    rf", (?:according to [^,]+|[^,]{{1,60}} (?:{_SAYS})(?: on \w+day)?|said [^,]+)\.?$"
)
_OPENING_TAG = re.compile(rf"According to [^,]+, |.{{1,80}}? (?:{_SAYS})(?: on \w+day)?(?: that)? ")
_RELATIVE = re.compile(r"(?P<subject>[^,]+), (?:who|which) (?P<aside>[^,]+), (?P<rest>.+)")
_JOINT = re.compile(r"(?P<mark>[;,])? (?P<word>and that|and|but|whereas|(?<=, )(?:while|yet)) |; ")
_ADVERB = r"(?:also|later|then|never|\w+ly)"
_QUOTED = re.compile(r'“[^”]*(?:”|$)|^[^“]*”|"[^"]*(?:"|$)|(?<!\w)‘.*?’(?!\w)')


def subject_of(sentence: str) -> str | None:
    """The words before the first verb, less an opening such as "On Monday,"."""
    if verb := re.search(_VERB, _masked(sentence)):
        pieces = sentence[: verb.start()].strip().split(", ")
        subject = pieces[0] if pieces[-1].endswith(",") else pieces[-1]
        return re.sub(rf" {_ADVERB}$", "", subject.rstrip(",")) or None
    return None


def claims_of(sentence: str) -> list[str]:
    """Each with its subject, and with the speech tag that it falls under."""
    closing = _CLOSING_TAG.search(_masked(sentence))
    body, tag = (sentence[: closing.start()], closing[0]) if closing else (sentence, ".")
    parts = _cut(body.rstrip("."))
    if not 1 < len(parts) <= _MOST:
        return [sentence]
    return [part[:1].upper() + part[1:] + tag for part in parts]


def _cut(text: str) -> list[str]:
    masked = _masked(text)
    aside = _RELATIVE.fullmatch(masked)
    if aside and not _has_verb(aside["subject"]) and re.match(_VERB, aside["aside"]):
        who, about, rest = (text[slice(*aside.span(name))] for name in aside.groupdict())
        return [f"{who} {about}", *_cut(f"{who} {rest}")]
    opening = _OPENING_TAG.match(masked)
    tag = text[: opening.end()] if opening else ""
    for joint in _JOINT.finditer(masked, len(tag)):
        left, right = text[: joint.start()], text[joint.end() :]
        subject = subject_of(left[len(tag) :])
        if not subject or not _has_verb(right) or len(right.split()) < _FEWEST_WORDS:
            continue
        if verb := re.match(rf"(?:{_ADVERB} )?({_VERB})", right):
            if re.search(rf"{_VERB}$", left):  # "arrested and charged the pilot"
                continue
            lead = f"{subject_of(left)} " if verb[1] in SAYING else f"{tag}{subject} "
        elif joint["word"] in ("and that", "and") and tag:
            lead = tag
        elif (
            joint["word"] in ("and that", "and") and not joint["mark"] and not _opens_clause(right)
        ):
            continue
        else:
            lead = ""
        pronoun = "they" if subject.endswith("s") or " and " in subject else "(?:he|she)"
        if not tag and re.match(f"{pronoun} ", right):
            right = f"{subject} {right.partition(' ')[2]}"
        return [left, *_cut(lead + right)]
    return [text]


def _opens_clause(text: str) -> bool:
    """Whether a verb comes soon, and not in a clause such as "and the barge that hit it"."""
    words = (subject_of(text) or "").split()
    return 0 < len(words) <= _MOST and {"that", "who", "which", "when"}.isdisjoint(words)


def _has_verb(text: str) -> bool:
    return re.search(_VERB, _masked(text)) is not None


def _masked(text: str) -> str:
    return _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), text)
