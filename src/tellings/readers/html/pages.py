"""Saved web pages.

Trafilatura decides which paragraphs are the article. Their words come from the page itself,
because its output can repeat a short article or run two paragraphs together.
"""

import copy
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import trafilatura

from tellings.core.documents import Metadata
from tellings.readers.decoding import Decoder
from tellings.readers.files import SAMPLE_BYTES
from tellings.readers.html.blocks import Block, blocks_of, parse_html
from tellings.readers.html.furniture import drop_furniture, is_label
from tellings.readers.html.live_blogs import date_of, take_entry_dates
from tellings.readers.html.meta_tags import listed_entries, page_metadata
from tellings.readers.options import SkippedError
from tellings.readers.structure.drafts import Draft, draft_of, lines_in
from tellings.readers.structure.entries import dated_entries
from tellings.readers.structure.exports import is_export
from tellings.readers.structure.headlines import credit_line
from tellings.readers.structure.transcripts import starts_turn
from tellings.readers.structure.unwrapping import unwrap

_CHARSET = re.compile(rb"<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding)=[\"']?([\w-]+)", re.I)
_SHINGLE = 4
_STOPS = (".", "?", "!", '."', ".”")


def read_web_page(data: bytes, language: str, encoding: str | None = None) -> Draft:
    decoder, declared = Decoder(encoding), _CHARSET.search(data[:SAMPLE_BYTES])
    tree = parse_html(decoder.text(data, declared[1].decode() if declared else None))
    stated, implied = page_metadata(tree, language)
    listed = listed_entries(tree, language)
    drop_furniture(tree)
    entries = take_entry_dates(tree, language)
    blocks = [block for block in blocks_of(tree) if not is_label(block.text)]
    texts = [block.text for block in blocks]
    dated = {} if entries else (dated_entries(texts, language) or _as_listed(texts, listed))
    dates = {
        block: dated.get(n) or date_of(block.element, entries) for n, block in enumerate(blocks)
    }
    kept = blocks
    if not is_export("\n".join(texts)):
        article = trafilatura.extract(
            copy.deepcopy(tree), include_comments=False, favor_recall=True
        )
        headline = next((block.text for h1 in tree.iter("h1") for block in blocks_of(h1)), "")
        kept = list(_kept(blocks, article or "", headline, dates))
    if all(block.is_heading for block in kept):
        raise SkippedError(
            "The page holds no article. If a script fills it in, print it to PDF from the browser."
        )
    parts = [(unwrap(block.text, language), block.is_heading) for block in kept]
    draft = replace(draft_of(parts), stated=stated, implied={**implied, **decoder.metadata})
    if known := [date for date in dates.values() if "date" in date]:
        draft.marks = _marks(parts, [dates[block] for block in kept])
        draft.implied = {**draft.implied, **min(known, key=lambda date: date["date"])}
    return draft


def _as_listed(texts: list[str], listed: list[tuple[str, Metadata]]) -> dict[int, Metadata]:
    """The dates of the paragraphs whose words all lie in entries of one day."""
    days: dict[tuple[str, ...], set[str]] = {}
    dates = {date["date"]: date for _, date in listed if "date" in date}
    for text, date in listed:
        for shingle in _shingles(_words(text)) if "date" in date else ():
            days.setdefault(shingle, set()).add(date["date"])
    found = {}
    for n, text in enumerate(texts if days else ()):
        own = [days.get(shingle, set()) for shingle in _shingles(_words(text))]
        if own and len(shared := set.intersection(*own)) == 1:
            found[n] = dates[shared.pop()]
    return found


def _marks(parts: list[tuple[str, bool]], dates: list[Metadata]) -> dict[int, Metadata]:
    marks, offset = dict[int, Metadata](), 0
    for part, date in zip(parts, dates, strict=True):
        if text := draft_of([part]).text:
            marks |= {offset + start: date for start, _ in lines_in(text) if date}
            offset += len(text) + 2
    return marks


def _is_data(block: Block) -> bool:
    return block.element.tag == "tr" and any(
        table.find(".//th") is not None for table in islice(block.element.iterancestors("table"), 1)
    )


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.lower()))


def _shingles(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [words[n : n + _SHINGLE] for n in range(len(words) - _SHINGLE + 1)]


def _kept(
    blocks: list[Block], article: str, headline: str, dates: dict[Block, Metadata]
) -> Iterator[Block]:
    """The blocks of the article, each once, with its headline and the credits below that."""
    lines = set(map(_words, article.split("\n")))
    shingles = set(_shingles(_words(article)))
    top = next((n for n, block in enumerate(blocks) if block.text == headline), None)
    chosen = []
    for block in blocks:
        own = _shingles(words := _words(block.text))
        found = words in lines or 2 * sum(s in shingles for s in own) > len(own)
        # Of a live blog, trafilatura may take only one entry.
        entry = bool(dates[block]) and (block.is_heading or block.text.endswith(_STOPS))
        chosen.append(found or entry or _is_data(block))
    # Trafilatura drops a paragraph now and then, as for having many links.
    prose = [n for n, block in enumerate(blocks) if chosen[n] and block.text.endswith(_STOPS)]
    for n in range(max(0, min(prose, default=0) - 1), max(prose, default=0)):
        between = n > prose[0] and blocks[n].text.endswith(_STOPS)
        chosen[n] = chosen[n] or between or starts_turn(blocks[n].text)
    seen = set()
    for n, block in enumerate(blocks):
        words, keep = _words(block.text), chosen[n]
        if top is not None and n <= top + 3:
            # What stands above the headline is the site's, unless it is prose.
            credit = n > top and credit_line(block.text) is not None
            keep = n == top or credit or (keep and (n > top or len(words) > 12))
        if keep and words and words not in seen:
            yield block
            if (len(words) > 6 and not starts_turn(block.text)) or n == top:
                seen.add(words)
