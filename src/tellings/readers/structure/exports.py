"""Exports from news databases, which hold many articles in one text, Word or PDF file."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from tellings.core.documents import Document
from tellings.readers.metadata import standard
from tellings.readers.structure.drafts import Draft, compose, lines_in, merged
from tellings.readers.structure.export_fields import Article, read_article
from tellings.readers.written_dates import date_within

_BOUNDARY = re.compile(
    r"\n[^\S\n]*+(?:(?P<before>\d+ of \d+ DOCUMENTS?|Do[ck]ument \d+ (?:of|von|de|van) \d+)"
    r"|End of Document|(?:(?:AN[\s|]++)?Do[ck]umento? |AN[\s|]++)"
    r"(?=\w*\d)\w{10,30})[^\S\n]*+$",
    re.MULTILINE,
)
_CREDITS = re.compile(
    r"(?i)\d (?:words|wörter|mots|woorden|palabras|parole)\b|load-date:|byline:|full text:"
)


def is_export(text: str) -> bool:
    return bool(_BOUNDARY.search(f"\n{text}") and _CREDITS.search(text))


def compose_all(draft: Draft, id: str, source: str, language: str) -> list[Document]:
    """The draft as one document or, if it is an export, as one for each article."""
    drafts = list(_articles(draft, language)) if is_export(draft.text) else []
    if len(drafts) < 2:
        return [compose(drafts[0] if drafts else draft, id, source, language)]
    return [compose(one, f"{id}:{n}", source, language) for n, one in enumerate(drafts, 1)]


def _articles(draft: Draft, language: str) -> Iterator[Draft]:
    """Nothing, if no part is an article. A part that is not one is kept as it stands."""
    text, parts, cover = draft.text, [list[tuple[int, int]]()], False
    for start, end in lines_in(text):
        if boundary := _BOUNDARY.fullmatch(f"\n{text[start:end]}"):
            cover = cover or (len(parts) == 1 and bool(boundary["before"]))
            parts.append([])
        else:
            parts[-1].append((start, end))
    read = [
        (lines, read_article([text[a:b] for a, b in lines])) for lines in parts[cover:] if lines
    ]
    if not any(article for _, article in read):
        return
    for lines, article in read:
        if not article or not article.body:
            if lines is parts[-1] and text.startswith("Search Summary", lines[0][0]):
                continue
            article = Article(
                article.fields if article else {}, [(n, 0) for n in range(len(lines))]
            )
        fields = article.fields
        fields["date"] = date_within(fields.get("date", "")) or fields.get("date", "")
        fields["author"] = re.sub(r"(?i)^by:? ", "", fields.get("author", ""))
        own = standard(fields.items(), "text", language)
        excerpt = _excerpt(draft, [(lines[n][0] + skip, lines[n][1]) for n, skip in article.body])
        implied = {name: value for name, value in draft.implied.items() if name == "encoding"}
        yield replace(excerpt, stated=merged(draft.stated, own), implied=implied, has_top=False)


def _excerpt(draft: Draft, lines: list[tuple[int, int]]) -> Draft:
    """A draft of these lines alone, which keep their pages."""
    parts, moved, offset = [], {}, 0
    for start, end in lines:
        moved[start] = offset
        parts.append(draft.text[start:end])
        offset += end - start + 2
    starts = list(moved)

    def place(old: int) -> int:
        if not (n := bisect_right(starts, old)):
            return 0
        return moved[starts[n - 1]] + min(old - starts[n - 1], len(parts[n - 1]) + 2)

    return replace(
        draft,
        text="\n\n".join(parts),
        headings=frozenset(moved[start] for start in starts if start in draft.headings),
        asides=frozenset(moved[start] for start in starts if start in draft.asides),
        marks={moved[start]: draft.marks[start] for start in starts if start in draft.marks},
        page_starts=tuple(map(place, draft.page_starts)),
    )
