"""HTML in a record's fields, as a content system or a feed exports it."""

import html
import re

from tellings.readers.options import SkippedError

_BLOCK = r"<(?:p|div|h[1-6]|ul|ol|table|blockquote|figure|section|article)(?:\s[^<>]*+)?>"
_OPENS = re.compile(rf"\s*+(?:{_BLOCK}|<!-- wp:|<!doctype html|<html|<body)", re.IGNORECASE)
_TAG = re.compile(
    r"</(?:p|div|li|h[1-6]|a|b|i|u|s|em|strong|span|del|ins|strike|sup|sub|font|mark|small|q"
    r"|cite|abbr|code|td|time)>|<br ?/?>|\S<p>\S|<img\s[^<>]{0,300}\bsrc=",
    re.IGNORECASE,
)
_CODE = re.compile(r"<script|<img[^<>]{0,200}\sonerror", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:#\d{2,6}|#x[0-9a-fA-F]{2,5}|[A-Za-z]{2,8});")
_WITHIN_WORD = re.compile(rf"\w{_ENTITY.pattern}|{_ENTITY.pattern}\w")
_SHORTCODE = re.compile(r"\[(caption|embed|gallery)\b[^\]]{0,300}\](?:.{0,2000}?\[/\1\])?", re.S)
_PARTED = re.compile(r"<(?:p|div|br|li)\b", re.IGNORECASE)


def without_markup(text: str) -> str:
    """The text as a browser shows it, if it is HTML. Prose that only mentions a tag stays."""
    if text.startswith("<![CDATA[") and text.endswith("]]>"):
        text = text[9:-3]
    if text.startswith("&lt;") and _OPENS.match(html.unescape(text[:500])):
        text = html.unescape(text)
    if "<" in text and (_OPENS.match(text) or (_TAG.search(text) and not _CODE.search(text))):
        return _shown(text)
    # Escaped text has no ampersand but those of its entities, and none of those is left after.
    if "&" in text and text.count("&") == len(_ENTITY.findall(text)):
        unescaped = html.unescape(text)
        return text if _ENTITY.search(unescaped) else unescaped
    if "&#" in text and _WITHIN_WORD.search(text):  # escaped in part: "P&O didn&#8217;t"
        return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text)
    return text


def _shown(text: str) -> str:
    from tellings.readers.html.blocks import blocks_of, parse_html

    text = _SHORTCODE.sub("", text)
    if not _PARTED.search(text):  # WordPress keeps its paragraphs as blank lines
        text = re.sub(r"\r?\n", "<br>", text)
    try:
        tree = parse_html(text if "<body" in text.lower() else f"<body>{text}")
    except SkippedError:
        return ""
    for caption in tree.xpath("//figure[not(.//blockquote or .//table)]//figcaption"):
        caption.drop_tree()
    return "\n\n".join(block.text for block in blocks_of(tree))
