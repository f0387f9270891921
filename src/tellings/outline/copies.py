"""Near-copies among an outline's candidates, which a report shows once."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from tellings.core.documents import Document, Passage
from tellings.core.results import Copy
from tellings.retrieval.reprints import DENIAL, NAME_OR_NUMBER, WORD, seniority
from tellings.text.copies import group_copies

# The share of word pairs that a touched-up paragraph, and its article, have from the original.
_PARAGRAPH_SHARE = 0.4
_ARTICLE_SHARE = 0.6
_COMPARED_CHARACTERS = 20_000

Pairs = frozenset[tuple[str, str]]


def copy_families(passages: Sequence[Passage], others: Sequence[str] = ()) -> list[list[int]]:
    """Groups of indices into the passages followed by `others`, in order of their first member.

    Texts of the same wording go together anywhere. A paragraph that was trimmed or touched up
    joins only within a reprinted article, and only if no name, number or denial has changed.
    """
    groups = group_copies([*(passage.text for passage in passages), *others])
    articles: dict[str, Pairs] = {}

    def article(document: Document) -> Pairs:
        if document.id not in articles:
            articles[document.id] = _pairs(document.text[:_COMPARED_CHARACTERS])
        return articles[document.id]

    def reprints(one: Passage, other: Passage) -> bool:
        return (
            one.document.id != other.document.id
            and _shared(article(one.document), article(other.document)) >= _ARTICLE_SHARE
            and _shared(_pairs(one.text), _pairs(other.text)) >= _PARAGRAPH_SHARE
            and _same_facts(one.text, other.text)
        )

    families: list[list[int]] = []
    by_opening: dict[tuple[str, ...], list[list[int]]] = {}
    for group in groups:
        if group[0] < len(passages) and len((passage := passages[group[0]]).document.spans) > 1:
            alike = by_opening.setdefault(tuple(_words(passage.text)[:3]), [])
            for family in alike:
                if all(reprints(passage, passages[i]) for i in family if i < len(passages)):
                    family += group
                    break
            else:
                alike.append(group)
                families.append(group)
        else:
            families.append(group)
    return families


def original_and_copies(family: Sequence[Passage]) -> tuple[Passage, tuple[Copy, ...]]:
    """The earliest, and the other documents that carry its words, whole or trimmed.

    One that put other words in is not listed, since it never printed the quote.
    """
    age = seniority([passage.document for passage in family])
    first, *rest = sorted(family, key=lambda passage: age[passage.document.id])
    copies = (
        Copy(other.document.source, other.document.id)
        for other in rest
        if other.document.id != first.document.id
        and (
            _in_order(_words(other.text), _words(first.text))
            or len(group_copies([first.text, other.text])) == 1
        )
    )
    return first, tuple(dict.fromkeys(copies))


def _same_facts(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    fixed = (word.casefold() for word in WORD.findall(short) if NAME_OR_NUMBER.fullmatch(word))
    denials = [sum(bool(DENIAL.fullmatch(w)) for w in _words(text)) for text in (short, long)]
    return denials[0] == denials[1] and _in_order(fixed, _words(long))


def _in_order(some: Iterable[str], words: Iterable[str]) -> bool:
    remaining = iter(words)
    return all(word in remaining for word in some)


def _words(text: str) -> list[str]:
    return WORD.findall(text.casefold())


def _pairs(text: str) -> Pairs:
    return frozenset(pairwise(_words(text)))


def _shared(one: Pairs, other: Pairs) -> float:
    return len(one & other) / max(len(one), len(other), 1)
