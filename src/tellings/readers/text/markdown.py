"""Markdown, as the text that it shows: without emphasis marks, link targets or code blocks."""

import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.token import Token

from tellings.core import limits
from tellings.readers.decoding import Decoder
from tellings.readers.metadata import standard
from tellings.readers.options import UnreadableError
from tellings.readers.structure.drafts import Draft, draft_of
from tellings.readers.structure.unwrapping import unwrap
from tellings.readers.text.plain import split_front_matter
from tellings.text.cleaning import clean, raised, squeezed

_PARSER = MarkdownIt("commonmark", {"maxNesting": limits.NESTING}).enable(
    ["table", "strikethrough"]
)
_FORMATTING = re.compile(r"<!--|</?(?:a|b|i|u|em|strong|span|small|mark|img|abbr|cite)\b", re.I)
_SPANNING = re.compile(r"<(?P<closing>/?)(?P<tag>del|s|strike|sup|sub)>", re.IGNORECASE)
_UNSEEN = re.compile(r"line-through|display\s*:\s*none", re.IGNORECASE)
_FOOTNOTE = re.compile(r"^\[\^[\w-]{1,30}\]: *|\[\^[\w-]{1,30}\]", re.MULTILINE)


def read_markdown(data: bytes, language: str, encoding: str | None = None) -> Draft:
    decoder = Decoder(encoding)
    fields, text = split_front_matter(clean(decoder.text(data)))
    tokens = _PARSER.parse(_FOOTNOTE.sub("", text))
    draft = draft_of(_blocks(tokens, language))
    stated = standard(fields.items(), "front matter", language)
    return replace(draft, stated=stated, implied=decoder.metadata)


def _blocks(tokens: list[Token], language: str) -> Iterator[tuple[str, bool]]:
    in_heading, row = False, None
    for token in tokens:
        if token.level >= limits.NESTING - 1:  # the parser drops what lies deeper
            raise UnreadableError(
                f"It is nested deeper than the limit of {limits.NESTING} levels. Flatten it."
            )
        if token.type == "tr_open":
            row = list[str]()
        elif token.type == "tr_close":
            yield " | ".join(filter(None, row or [])), False
            row = None
        elif token.type == "inline" and row is not None:
            row.append(squeezed("".join(_visible(token.children or []))))
        elif token.type == "inline":
            yield unwrap(clean("".join(_visible(token.children or []))), language), in_heading
        elif token.type == "code_block":  # in notes, an indent more often marks a quotation
            yield unwrap(token.content, language), False
        elif token.type == "html_block":
            from tellings.readers.html.blocks import blocks_of, parse_html

            for block in blocks_of(parse_html(f"<body>{token.content}")):
                yield block.text, block.is_heading
        in_heading = token.type == "heading_open"


def _visible(tokens: list[Token]) -> Iterator[str]:
    """A paragraph's pieces, without struck words and with raised numbers raised."""
    closed = {token.content.lower() for token in tokens if token.type == "html_inline"}
    within: set[str] = set()
    spans: list[bool] = []  # whether each open <span> is struck or hidden
    for token in tokens:
        if token.type == "html_inline" and token.content.lower().startswith(("<span", "</span")):
            opens = token.content[1] != "/"
            spans = [*spans, bool(_UNSEEN.search(token.content))] if opens else spans[:-1]
        if any(spans) and "</span>" in closed:
            continue
        html = _SPANNING.fullmatch(token.content) if token.type == "html_inline" else None
        if token.type in ("s_open", "s_close"):
            within ^= {"~~"}
        elif html and f"</{html['tag'].lower()}>" in closed:
            (within.discard if html["closing"] else within.add)(html["tag"].lower())
        elif within <= {"sup", "sub"}:
            yield raised(_shown(token)) if "sup" in within else _shown(token)


def _shown(token: Token) -> str:
    if token.type in ("softbreak", "hardbreak"):
        return "\n"
    if token.type == "html_inline":
        if token.content.lower().startswith("<br"):
            return "\n"
        return "" if _FORMATTING.match(token.content) else token.content
    return "" if token.type == "image" else token.content
