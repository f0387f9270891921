"""Near-copies among an outline's candidates, which a report shows once."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tellings.documents import Document, Passage
from tellings.text.copies import group_copies

_FACTS = re.compile(r"\d+(?:[.,:]\d+)*|\b(?:no|not|never|none|nobody)\b|n['’]t\b", re.IGNORECASE)
# The share of word pairs that a trimmed paragraph, and its article, have from the original.
_PARAGRAPH_SHARE = 0.4
_ARTICLE_SHARE = 0.6
_COMPARED_CHARACTERS = 20_000

Pairs = frozenset[tuple[str, str]]


def copy_families(passages: Sequence[Passage], others: Sequence[str] = ()) -> list[list[int]]:
    """Groups of indices into the passages followed by `others`, in order of their first member.

    Texts of the same wording are copies anywhere. A paragraph that was trimmed or touched up is
    one only within a reprinted article, with the same opening, figures and denials.
    """
    groups = group_copies([*(passage.text for passage in passages), *others])
    articles: dict[str, Pairs] = {}

    def article(document: Document) -> Pairs:
        if document.id not in articles:
            articles[document.id] = _pairs(document.text[:_COMPARED_CHARACTERS])
        return articles[document.id]

    families: list[list[int]] = []
    alike: dict[tuple[str, ...], list[tuple[Passage, Pairs, list[int]]]] = {}
    for group in groups:
        if group[0] < len(passages) and len((passage := passages[group[0]]).document.spans) > 1:
            pairs = _pairs(passage.text)
            earlier = alike.setdefault(_signature(passage), [])
            reprinted = (
                family
                for first, first_pairs, family in earlier
                if first.document.id != passage.document.id
                and _shared(pairs, first_pairs) >= _PARAGRAPH_SHARE
                and _shared(article(passage.document), article(first.document)) >= _ARTICLE_SHARE
            )
            if (family := next(reprinted, None)) is not None:
                family += group
                continue
            earlier.append((passage, pairs, group))
        families.append(group)
    return families


def original_first(family: Sequence[Passage]) -> list[Passage]:
    """The earliest first. On one day, a document that credits another's outlet is the later."""
    outlets = {passage.metadata.get("outlet", "") for passage in family} - {""}

    def seniority(passage: Passage) -> tuple[str, bool]:
        others = outlets - {passage.metadata.get("outlet")}
        credits = any(outlet in passage.document.text for outlet in others)
        return passage.metadata.get("date", "unknown"), credits

    return sorted(family, key=seniority)


def _signature(passage: Passage) -> tuple[str, ...]:
    """A paragraph's first words, and its figures and denials."""
    return (*passage.text.casefold().split()[:3], *_FACTS.findall(passage.text.casefold()))


def _pairs(text: str) -> Pairs:
    return frozenset(pairwise(re.findall(r"\w+", text.casefold())))


def _shared(one: Pairs, other: Pairs) -> float:
    return len(one & other) / max(len(one), len(other), 1)
