"""A large first letter that a page sets apart from its word."""

import re
from typing import Any

from tellings.readers.pdf.hyphens import word_list

CAPITAL = re.compile(r"[\"'“‘«]?[A-ZÀ-Þ]")
_CLASS = re.compile(r"drop.?cap|first.?letter|initial|lettrine", re.IGNORECASE)


def joined(letter: str, rest: str) -> str:
    """A capital and what follows it: "N" and "obody came", but "A" and "long road"."""
    first, word = letter[-1].lower(), re.split(r"\W", rest, maxsplit=1)[0].lower()
    if first in "ai" and len(word) > 1:
        uses = word_list("en")
        if uses.get(word, 0) > uses.get(first + word, 0):
            return f"{letter} {rest}"
    return letter + rest


def join_drop_caps(tree: Any) -> None:
    """Those within a paragraph: a picture of the letter, or one with a space after it."""
    for element in tree.xpath("//img[string-length(@alt) = 1] | //span[@class][not(*)]"):
        is_picture, rest = element.tag == "img", (element.tail or "").lstrip()
        letter = element.get("alt") if is_picture else (element.text or "").strip()
        apart = is_picture or (rest != element.tail and _CLASS.search(element.get("class")))
        if apart and CAPITAL.fullmatch(letter) and rest[:1].islower():
            element.text, element.tail = None, joined(letter, rest)
