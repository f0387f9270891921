"""What the two forms of parliamentary XML share."""

from typing import Any, NamedTuple

from lxml import etree


class Speech(NamedTuple):
    id: str
    fields: dict[str, str]
    speaker: dict[str, str]
    paragraphs: list[tuple[str, bool]]  # each with whether the speaker said it


def parse_xml(data: bytes) -> Any:
    """Entities that the file itself declares are expanded. No other file is opened."""
    parser = etree.XMLParser(resolve_entities="internal", remove_comments=True, remove_pis=True)
    return etree.fromstring(data, parser)
