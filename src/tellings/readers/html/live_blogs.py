"""The entries of a live blog, each of which has a <time> of its own."""

import re
from typing import Any

from tellings.core.documents import Metadata
from tellings.readers.metadata import standard

_UPDATED = re.compile(r"updated|modified|edited", re.IGNORECASE)
_UPDATED_LAST = re.compile(r"(?:updated|modified|edited)(?: on| at)?\W*$", re.IGNORECASE)
_CREDIT = 60  # characters that may stand beside a time, such as a byline, without being prose


def is_update(time: Any) -> bool:
    """Whether a <time> says when something was last changed."""
    previous, parent = time.getprevious(), time.getparent()
    before = parent.text if previous is None else previous.text_content() + (previous.tail or "")
    names = [time.get("itemprop", ""), time.get("class", ""), time.text_content()[:20]]
    if len(parent) == 1 and len(parent.text_content()) < _CREDIT:
        names.append(parent.get("class", ""))
        if parent.tag == "dd" and (term := parent.getprevious()) is not None:
            names.append(term.text_content())
    if any("publish" in name.lower() for name in names):
        return False
    return any(map(_UPDATED.search, names)) or bool(_UPDATED_LAST.search((before or "")[-40:]))


def take_entry_dates(tree: Any, language: str) -> dict[Any, Metadata]:
    """The date of each element that is an entry, or part of one. Their <time>s leave the tree."""
    stamps: dict[Any, list[tuple[Any, Metadata]]] = {}
    for time in tree.xpath("//body//time | //body//meta[@itemprop='datePublished']"):
        written = time.get("datetime") or time.get("content") or time.text_content()
        date = standard([("date", written)], "page", language)
        if "date" in date and not is_update(time) and (entry := _entry(time)) is not None:
            stamps.setdefault(entry, []).append((time, date))
    dates, used = {}, []
    for entry, own in stamps.items():
        parts = {_child_holding(entry, time): date for time, date in reversed(own)}
        if len({date["date"] for date in parts.values()}) > 1:  # entries that have no wrapper
            current = None
            for child in entry:
                if current := parts.get(child, current):
                    dates[child] = current
        elif entry.find(".//h1") is None:
            dates[entry] = own[0][1]
        else:
            continue
        used += [time for time, _ in own]
    if len(used) < 2:
        return {}
    for time in used:
        time.drop_tree()
    return dates


def date_of(element: Any, dates: dict[Any, Metadata]) -> Metadata:
    if not dates:
        return {}
    return next((dates[one] for one in (element, *element.iterancestors()) if one in dates), {})


def _entry(time: Any) -> Any:
    """The smallest element that holds the time and some prose; None for a date in a sentence."""
    stamp = time.text_content()
    for holder in time.iterancestors():
        text = holder.text_content().strip()
        if len(text) - len(stamp) > _CREDIT or text.endswith((".", "!", "?", "”")):
            if holder.tag not in ("p", "span", "a", "li") or holder.find(".//p") is not None:
                return holder
            is_stamp = text.startswith(stamp.strip()) and ":" in time.get("datetime", "")
            return holder if is_stamp else None
    return None


def _child_holding(entry: Any, time: Any) -> Any:
    return next(one for one in (time, *time.iterancestors()) if one.getparent() is entry)
