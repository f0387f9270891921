"""Speakers that a reader already knows: a transcript's labels, and the writers of mail."""

import re
from collections.abc import Mapping

from tellings.attribution import words as lists
from tellings.attribution.names import Name, typed_name
from tellings.attribution.voices import Voice
from tellings.core.documents import Document, Metadata

_ROLE = re.compile(
    r"(?:the|an?|de|le|la|some|several) .*|[qa]|question|answer|speaker(?: \d+)?|interviewer"
    r"|moderator|audience.*|unidentified.*|unknown.*|hon\. members",
    re.IGNORECASE,
)


def label_of(metadata: Metadata) -> str | None:
    """Whose words a passage is. An article's author is its own voice, but a mail's is a speaker."""
    mail = "from" in metadata or "quoted" in metadata
    writer = (metadata.get("author") or metadata.get("from")) if mail else None
    return (metadata.get("speaker") or writer or "").strip() or None


def passage_labels(document: Document) -> list[str | None]:
    return [label_of(document.passage(n).metadata) for n in range(len(document.spans))]


def label_names(labels: list[str | None]) -> dict[str, Name]:
    """The labels that give a person's full name, and the surnames that can only be theirs."""
    names = {label: typed_name(label) for label in labels if label and not _is_role(label)}
    full = {label: name for label, name in names.items() if len(name.parts) > 1}
    surnames = [name.parts[-1] for name in full.values()]
    short = {
        k: n for k, n in names.items() if len(n.parts) == 1 and surnames.count(n.parts[0]) == 1
    }
    return full | short


def label_voice(
    label: str, document: Document, names: Mapping[str, Name], voices: Mapping[Name, Voice]
) -> Voice:
    if label in names:
        return voices[names[label]]
    if _is_role(label):
        return Voice(f"{document.id}@{label.casefold()}", label, named=False)
    voice = Voice(label.casefold(), label, forms=[typed_name(label)])
    voice.aliases[label] += 1
    return voice


def _is_role(label: str) -> bool:
    parts = typed_name(label).parts
    titled = not parts or parts[-1] in lists.TITLES - lists.ALSO_SURNAMES
    return titled or _ROLE.fullmatch(label) is not None
