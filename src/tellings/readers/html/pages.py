"""Saved web pages.

Trafilatura decides which paragraphs are the article. Their words come from the page itself,
because its output can repeat a short article or run two paragraphs together.
"""

import copy
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import trafilatura

from tellings.readers.decoding import Decoder
from tellings.readers.files import SAMPLE_BYTES
from tellings.readers.html.blocks import Block, blocks_of, is_hidden, parse_html
from tellings.readers.html.meta_tags import page_metadata
from tellings.readers.options import SkippedError
from tellings.readers.structure.drafts import Draft, draft_of
from tellings.readers.structure.headlines import credit_line
from tellings.readers.structure.unwrapping import unwrap

_CHARSET = re.compile(rb"<(?:meta|\?xml)[^>]{0,200}?(?:charset|encoding)=[\"']?([\w-]+)", re.I)
_FURNITURE_ROLES = ("navigation", "banner", "contentinfo", "dialog", "alertdialog", "search")
_FURNITURE_NAMES = re.compile(
    r"cookie|consent|gdpr|onetrust|newsletter|breadcrumb|(?:^|[\s_-])(?:menu|nav|navbar|footer"
    r"|sidebar|related|share|comments|advert|advertisement|promo)(?:$|[\s_-])",
    re.IGNORECASE,
)
_SHINGLE = 4
_STOPS = (".", "?", "!", '."', ".”")


def read_web_page(data: bytes, language: str, encoding: str | None = None) -> Draft:
    decoder, declared = Decoder(encoding), _CHARSET.search(data[:SAMPLE_BYTES])
    tree = parse_html(decoder.text(data, declared[1].decode() if declared else None))
    stated, implied = page_metadata(tree, language)
    _drop_furniture(tree)
    blocks = list(blocks_of(tree))
    article = trafilatura.extract(copy.deepcopy(tree), include_comments=False, favor_recall=True)
    headline = next((block.text for h1 in tree.iter("h1") for block in blocks_of(h1)), "")
    kept = list(_kept(blocks, article or "", headline))
    if all(block.is_heading for block in kept):
        raise SkippedError(
            "The page holds no article. If a script fills it in, print it to PDF from the browser."
        )
    draft = draft_of((unwrap(block.text, language), block.is_heading) for block in kept)
    return replace(draft, stated=stated, implied={**implied, **decoder.metadata})


def _drop_furniture(tree: Any) -> None:
    """Menus and banners, which trafilatura keeps when the article is short."""
    total = sum(len(p.text_content()) for p in tree.iter("p"))
    for element in list(tree.iterfind("body//*")):
        if is_hidden(element):
            element.drop_tree()
            continue
        if element.tag in ("nav", "footer", "dialog") or element.get("role") in _FURNITURE_ROLES:
            named = False
        elif element.tag == "aside" or (
            element.tag in ("div", "section", "ul", "ol", "p", "form", "header")
            and _FURNITURE_NAMES.search(f"{element.get('id', '')} {element.get('class', '')}")
        ):
            named = True
        else:
            continue
        # A name such as "has-sidebar" may be on the article's own wrapper.
        wraps = any(True for _ in element.iter("main", "h1")) or (
            named and sum(len(p.text_content()) for p in element.iter("p")) > 0.7 * total
        )
        if not wraps or element.tag == "nav":
            element.drop_tree()


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text.lower()))


def _shingles(words: tuple[str, ...]) -> list[tuple[str, ...]]:
    return [words[n : n + _SHINGLE] for n in range(len(words) - _SHINGLE + 1)]


def _kept(blocks: list[Block], article: str, headline: str) -> Iterator[Block]:
    """The blocks of the article, each once, with its headline and the credits below that."""
    lines = set(map(_words, article.split("\n")))
    shingles = set(_shingles(_words(article)))
    top = next((n for n, block in enumerate(blocks) if block.text == headline), None)
    chosen = []
    for block in blocks:
        own = _shingles(words := _words(block.text))
        chosen.append(words in lines or 2 * sum(s in shingles for s in own) > len(own))
    # Trafilatura drops a paragraph now and then, as for having many links.
    prose = [n for n, block in enumerate(blocks) if chosen[n] and block.text.endswith(_STOPS)]
    for n in range(min(prose, default=0), max(prose, default=0)):
        chosen[n] = chosen[n] or blocks[n].text.endswith(_STOPS)
    seen = set()
    for n, block in enumerate(blocks):
        words, keep = _words(block.text), chosen[n]
        if top is not None and n <= top + 3:
            # What stands above the headline is the site's, unless it is prose.
            credit = n > top and credit_line(block.text) is not None
            keep = n == top or credit or (keep and (n > top or len(words) > 12))
        if keep and words and words not in seen:
            yield block
            if len(words) > 6 or n == top:
                seen.add(words)
