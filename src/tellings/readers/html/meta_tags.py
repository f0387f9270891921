"""What a web page says about itself, in meta tags and schema.org JSON-LD."""

import json
import re
from collections.abc import Iterator
from typing import Any

from tellings.core.documents import Metadata
from tellings.readers.html.live_blogs import is_update
from tellings.readers.metadata import standard
from tellings.readers.records.markup import without_markup
from tellings.text.cleaning import squeezed

# Tags in order of trust. htmldate is not used: it guesses, and rejects dates after today.
_TAGS = {
    "title": ("og:title", "twitter:title", "dc.title", "citation_title"),
    "outlet": ("og:site_name", "dc.publisher", "publisher", "citation_journal_title"),
    "author": ("author", "article:author", "dc.creator", "byl", "citation_author"),
    "date": (
        *("article:published_time", "og:published_time", "datepublished", "pubdate"),
        *("publishdate", "publish-date", "publish_date", "dc.date.issued"),
        *("dcterms.issued", "citation_publication_date", "parsely-pub-date"),
    ),
    "url": ("og:url",),
}
_ANY_DATE = ("date", "dc.date", "dcterms.date")  # may be that of the last change
_LINKED = {"title": "headline", "outlet": "publisher", "author": "author", "date": "datePublished"}
_SITE_SUFFIX = re.compile(r"(?P<title>.+)\s[|–—·-]\s(?P<site>.{2,50})")


def page_metadata(tree: Any, language: str) -> tuple[Metadata, Metadata]:
    """What the page states, and what its title bar and first <time> imply."""
    tags: dict[str, str] = {}
    for meta in tree.iter("meta"):
        name = meta.get("property") or meta.get("name") or meta.get("itemprop") or ""
        content = meta.get("content", "").strip()
        of_entry = (
            meta.xpath("ancestor::*[@itemprop='liveBlogUpdate']") if meta.get("itemprop") else None
        )
        if content and not of_entry and (name == "og:url" or not content.startswith("http")):
            tags.setdefault(name.lower(), content)
    stated = {
        field: next((tags[name] for name in names if name in tags), "")
        for field, names in _TAGS.items()
    }
    for article in _linked_data(tree):
        for field, key in _LINKED.items():
            stated[field] = stated[field] or _names(article.get(key))
    stated["date"] = stated["date"] or next((tags[n] for n in _ANY_DATE if n in tags), "")
    stated["author"] = re.sub(r"^[Bb]y\s+", "", stated["author"])
    if (parts := _SITE_SUFFIX.fullmatch(stated["title"][:500])) and parts["site"] == stated[
        "outlet"
    ]:
        stated["title"] = parts["title"]

    implied = {"title": " ".join((tree.findtext("head/title") or "")[:500].split())}
    headline = " ".join(tree.xpath("string(//h1)").split())
    parts = _SITE_SUFFIX.fullmatch(implied["title"])
    if parts and parts["title"] in (headline, stated["title"]):
        implied = {"title": parts["title"], "outlet": parts["site"]}
    elif parts and parts["site"] == stated["outlet"]:
        implied["title"] = parts["title"]
    times = tree.xpath("//article//time | //main//time") or tree.xpath("//time")
    times = [t for t in times if not t.xpath("ancestor::aside | ancestor::nav")]
    if times:
        first = min(times[:4], key=is_update)
        implied["date"] = first.get("datetime") or first.text_content()
    return standard(stated.items(), "page", language), standard(implied.items(), "page", language)


def listed_entries(tree: Any, language: str) -> list[tuple[str, Metadata]]:
    """The text and the date of each entry that a live blog lists for search engines."""
    entries: list[tuple[str, Metadata]] = []
    for blog in _linked_data(tree):
        updates = blog.get("liveBlogUpdate")
        for update in updates if isinstance(updates, list) else []:
            if isinstance(update, dict):
                date = standard([("date", _names(update.get("datePublished")))], "page", language)
                text = f"{_names(update.get('headline'))} {_names(update.get('articleBody'))}"
                entries.append((squeezed(without_markup(text)), date))
    return entries


def _linked_data(tree: Any) -> Iterator[dict[str, Any]]:
    for script in tree.xpath("//script[@type='application/ld+json']"):
        try:
            data = json.loads(script.text or "", strict=False)
        except (ValueError, RecursionError):
            continue
        items = data.get("@graph", data) if isinstance(data, dict) else data
        for item in items if isinstance(items, list) else [items]:
            if isinstance(item, dict) and ("headline" in item or "datePublished" in item):
                yield item


def _names(value: Any) -> str:
    items = value if isinstance(value, list) else [value]
    names = (item.get("name") if isinstance(item, dict) else item for item in items)
    return ", ".join(name for name in names if isinstance(name, str))
