"""A day's debates as TheyWorkForYou or ParlaMint publish them. Each speech is a document."""

import re
from collections.abc import Iterator
from typing import Any

from lxml import etree

from tellings.core.documents import Document, Metadata
from tellings.readers.metadata import standard
from tellings.readers.options import SkippedError, SourceFile, UnreadableError
from tellings.readers.parliament.parlamint import parlamint_speeches
from tellings.readers.parliament.speeches import Speech, parse_xml
from tellings.readers.structure.drafts import Draft, compose, merged
from tellings.text.cleaning import squeezed

_SPEECHES = ("speech", "ques", "reply")  # the last two are written questions and answers


def read_debates(data: bytes, file: SourceFile, language: str) -> Iterator[Document]:
    try:
        root = parse_xml(data)
    except etree.XMLSyntaxError as error:
        raise UnreadableError(
            f"It is not valid XML (at line {error.lineno}). Get a complete copy."
        ) from None
    kind, count = etree.QName(root).localname, 0
    speeches = {"publicwhip": _they_work_for_you, "TEI": parlamint_speeches}.get(kind)
    for speech in speeches(root, file.path) if speeches else ():
        if draft := _draft(speech, language):
            count += 1
            draft.stated = merged(file.metadata, draft.stated)
            yield compose(
                draft, squeezed(speech.id) or f"{file.id}:{count}", str(file.path), language
            )
    if not count:
        raise SkippedError(
            "It holds no speeches in TheyWorkForYou's or ParlaMint's form. Convert other XML to "
            "CSV or JSON Lines."
        )


def _draft(speech: Speech, language: str) -> Draft | None:
    """The speaker is given to the passages, since some paragraphs are the clerk's."""
    who = standard(speech.speaker.items(), "", language)
    parts, marks, offset = [], dict[int, Metadata](), 0
    for words, spoken in speech.paragraphs:
        if text := squeezed(words):
            marks[offset] = who if spoken else {}
            parts.append(text)
            offset += len(text) + 2
    stated = standard(speech.fields.items(), "record", language)
    text = "\n\n".join(parts)
    return Draft(text, stated, marks=marks, has_top=False, has_speakers=True) if text else None


def _they_work_for_you(root: Any, _: object) -> Iterator[Speech]:
    major = minor = ""
    for element in root:
        if element.tag == "major-heading":
            major, minor = "".join(element.itertext()), ""
        elif element.tag == "minor-heading":
            minor = "".join(element.itertext())
        elif element.tag in _SPEECHES:
            id = element.get("id", "")
            day = re.search(r"\d{4}-\d\d-\d\d", id)
            fields = {
                "title": minor or major,
                "debate": major if minor else "",
                "date": day[0] if day else "",
                "time": element.get("time", "")[-8:],
                "url": element.get("url", ""),
            }
            speaker = {
                "speaker": element.get("speakername", ""),
                "role": element.get("speakeroffice", ""),
            }
            yield Speech(id, fields, speaker, list(_paragraphs(element)))


def _paragraphs(speech: Any) -> Iterator[tuple[str, bool]]:
    """Hansard sets procedure in italics."""
    yield speech.text or "", True
    for child in speech:
        if child.tag == "table":
            for row in child.iter("tr"):
                cells = (squeezed("".join(cell.itertext())) for cell in row)
                yield " | ".join(filter(None, cells)), True
        else:
            for line_break in child.iter("br"):
                line_break.text = " "
            yield "".join(child.itertext()), "italic" not in child.get("class", "")
        yield child.tail or "", True
