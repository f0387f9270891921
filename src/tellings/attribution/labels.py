"""Speakers that a reader already knows: a transcript's labels, and the writers of mail."""

import re
from collections.abc import Mapping

from tellings.attribution import words as lists
from tellings.attribution.identities import Voice
from tellings.attribution.names import Name, typed_name
from tellings.core.documents import Document, Metadata

_ROLE = re.compile(
    r"(?:the|an|several|some) .*|[qa]|question|answer|speaker[ _]?\d*|interviewer|moderator"
    r"|(?:audience|unidentified|unknown)\b.*|hon\. members",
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
    """The labels that give a person's full name, and the surnames that can only be theirs.

    "Mr. VOSS of Ohio" is left out, since the seat is there to tell him from another Voss.
    """
    plain = [label for label in labels if label and " of " not in label and "@" not in label]
    names = {label: typed_name(label) for label in dict.fromkeys(plain) if not _is_role(label)}
    full = {label: name for label, name in names.items() if len(name.parts) > 1}
    surnames = [parts[-1] for parts in {name.parts for name in full.values()}]
    return full | {
        label: name
        for label, name in names.items()
        if len(name.parts) == 1 and surnames.count(name.parts[0]) == 1
    }


def label_voice(
    label: str, document: Document, names: Mapping[str, Name], voices: Mapping[Name, Voice]
) -> Voice:
    if label in names:
        return voices[names[label]]
    if _is_role(label):
        return Voice(f"{document.id}@{label.casefold()}", label, named=False)
    person = typed_name(label.partition(" of ")[0])
    person.written = label
    voice = Voice(label.casefold(), label, forms=[person] if person.parts else [])
    voice.hear(person)
    return voice


def _is_role(label: str) -> bool:
    parts = typed_name(label).parts
    titled = not parts or parts[-1] in lists.TITLES - lists.ALSO_SURNAMES
    return titled or _ROLE.fullmatch(label) is not None
