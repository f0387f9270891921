"""One door to every format. A format's module is imported only when it is asked for."""

from collections.abc import Sequence
from dataclasses import replace
from math import inf
from pathlib import Path

from tellings.core.errors import UsageError
from tellings.core.results import Accounts, Check, Quote, Report
from tellings.reports.context import Lookup
from tellings.reports.dropped import without_dropped, words_without_dropped
from tellings.reports.own_words import NO_WORDS, OwnWords, identity
from tellings.reports.rewriting import rewrite
from tellings.reports.view import ReportView
from tellings.store.status import Status

FORMATS = ("text", "json", "markdown", "html", "csv", "docx")
BRIEF_FORMATS = ("text", "markdown", "html", "docx")


def render(
    results: Sequence[Report],
    format: str,
    *,
    width: int | None = None,
    colour: bool = False,
    context: Lookup | None = None,
    brief: bool = False,
    status: Status | None = None,
    pinned: Sequence[Quote] = (),
    dropped: Sequence[Quote] = (),
    own_words: OwnWords = NO_WORDS,
    draft: Path | None = None,
) -> bytes:
    """The results as the bytes of one file. Every format but DOCX is UTF-8.

    `width` and `colour` shape the text format; with no width, each quote is one unwrapped line.
    `context` finds a quote's document, so that HTML can show the words around it.
    A `brief` is two pages on accounts, and the library's `status` lets it say what was not read.
    The `pinned` quotes count as the best of their lists.
    The `dropped` quotes are kept out of other quotes' lead-ins and context.
    Where the `draft` of a check is a Word file, DOCX is that file with comments.
    """
    check_format(format, brief=brief)
    results = [without_dropped(result, dropped) for result in results]
    own_words = words_without_dropped(own_words, dropped)
    if format == "json":
        from tellings.reports.check_layout import with_meaning
        from tellings.reports.json_lines import to_json

        results = [with_meaning(r) if isinstance(r, Check) else r for r in results]
        return _utf8(to_json(results, own_words))
    match results:
        case [Check() as check] if format == "docx" and draft and draft.suffix.lower() == ".docx":
            from tellings.reports.word_comments import with_comments

            return with_comments(draft, check, own_words=own_words)

    sheets = [_view(_promoted(result, pinned), brief, status, own_words) for result in results]
    if format == "text":
        from tellings.reports.terminal import to_text

        return _utf8(to_text(sheets, width=width, colour=colour))
    if format == "markdown":
        from tellings.reports.markdown import to_markdown

        return _utf8(to_markdown(sheets))
    if format == "html":
        from tellings.reports.html_file import to_html

        return _utf8(to_html(sheets, context, dropped))
    if format == "csv":
        from tellings.reports.csv_file import to_csv

        return _utf8(to_csv(sheets))
    from tellings.reports.word import to_docx

    return to_docx(sheets)


def check_format(format: str, *, brief: bool = False) -> None:
    """Refuse what `render` would, for a caller that has slow work to do first."""
    if format not in FORMATS:
        raise UsageError(f"There is no format {format!r}. Choose from {', '.join(FORMATS)}.")
    if brief and format not in BRIEF_FORMATS:
        raise UsageError(
            f"A brief is for reading, and {format.upper()} always holds every quote. "
            f"Choose from {', '.join(BRIEF_FORMATS)}, or ask for the full report."
        )


def _promoted(result: Report, pinned: Sequence[Quote]) -> Report:
    """Scores only choose what to show. No format but JSON prints them."""
    if not (chosen := set(map(identity, pinned))):
        return result
    return rewrite(result, Quote, lambda q: replace(q, score=inf) if identity(q) in chosen else q)


def _view(result: Report, brief: bool, status: Status | None, own_words: OwnWords) -> ReportView:
    if not brief:
        from tellings.reports.layout import lay_out

        return lay_out(result, own_words=own_words)
    if not isinstance(result, Accounts):
        raise UsageError("Only accounts have a brief. Ask for the full report.")
    from tellings.reports.brief import lay_out_brief

    return lay_out_brief(result, status=status, own_words=own_words)


def _utf8(text: str) -> bytes:
    # A file name or an argument that was not valid UTF-8 reaches here as lone surrogates.
    return text.encode("utf-8", "backslashreplace")
