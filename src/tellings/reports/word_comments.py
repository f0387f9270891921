"""A Word draft handed back as it was, with a comment on each sentence that was checked."""

import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

import docx
from docx.document import Document
from docx.opc.exceptions import OpcError
from docx.text.run import Run
from lxml import etree

from tellings.core.errors import InputError
from tellings.core.results import Check
from tellings.reports.citations import full_citation
from tellings.reports.layout import lay_out
from tellings.reports.own_words import NO_WORDS, OwnWords
from tellings.reports.view import Part
from tellings.reports.word_anchors import find_ranges, mark_range
from tellings.reports.word_parts import add_link, packed

# A paragraph of a comment: words in bold, plain words, and a link.
Line = tuple[str, str, str]
_ELSEWHERE = "This sentence is in a footnote, or has changed since it was checked:"


def with_comments(draft: Path, check: Check, *, own_words: OwnWords = NO_WORDS) -> bytes:
    """The draft's own text, formats, tracked changes and comments all stay as they are.

    A first comment sums up. A sentence that is not in the body has its comment at the end.
    """
    document, view = _opened(draft), lay_out(check, own_words=own_words)
    ranges = find_ranges(document, [line.text for line in check.lines])
    paragraphs = document.paragraphs or [document.add_paragraph()]
    summary = [("", text, "") for text in (*view.notes, *view.own_words)]
    opening = _comment(document, [(view.summary, "", ""), *summary])
    anchored = []
    for part, found in zip(view.parts, ranges, strict=True):
        if found:
            anchored.append((found, _comment(document, list(_verdict(part)))))
        else:
            lost = _comment(document, [(_ELSEWHERE, f" {part.draft}", ""), *_verdict(part)])
            _mark(paragraphs[-1].add_run(), lost)
    for found, comment in reversed(anchored):
        mark_range(found, comment)
    start = paragraphs[0].add_run()
    paragraphs[0]._p.insert(int(paragraphs[0]._p.pPr is not None), start._r)
    _mark(start, opening)
    return packed(document)


def _opened(draft: Path) -> Document:
    try:
        with draft.open("rb") as file:
            return docx.Document(file)
    except OSError as error:
        raise InputError(f"Cannot read {draft}: {error.strerror}. Check the path.") from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        etree.XMLSyntaxError,
        OpcError,
        KeyError,
        ValueError,
    ) as error:
        raise InputError(
            f"{draft} cannot take comments: it is damaged, or is not an ordinary Word document. "
            "Save it again as DOCX, or choose another format."
        ) from error


def _verdict(part: Part) -> Iterator[Line]:
    yield f"{part.verdict.capitalize()}.", f" {part.remark}", ""
    yield from (("", text, "") for text in (*part.findings, *part.own_words))
    for listing in part.listings:
        yield listing.label, f" ({listing.caption})" if listing.caption else "", ""
        best, rest = listing.best_and_rest(0)
        for entry in best:
            if entry.lead_in:
                yield "", f"[Before: {entry.lead_in}]", ""
            yield "", "".join(run.text for run in entry.runs), ""
            yield "", f"— {full_citation(entry.quote)} ", entry.link
            yield from (("", note, "") for note in entry.own_words)
        if rest:
            yield "", f"… and {len(rest)} more", ""


def _comment(document: Document, lines: list[Line]) -> int:
    comment = document.comments.add_comment(author="Tellings", initials="T")
    comment._comment_elm.date = None  # One report is always the same bytes.
    for index, (bold, words, url) in enumerate(lines):
        paragraph = comment.add_paragraph() if index else comment.paragraphs[0]
        if bold:
            paragraph.add_run(bold).bold = True
        paragraph.add_run(words)
        if url:
            add_link(paragraph, url, url)
    return comment.comment_id


def _mark(run: Run, comment: int) -> None:
    run.mark_comment_range(run, comment)
