"""One door to every format. A format's module is imported only when it is asked for."""

from collections.abc import Sequence

from tellings.core.errors import UsageError
from tellings.core.results import Report
from tellings.reports.context import Lookup

FORMATS = ("text", "json", "markdown", "html", "csv", "docx")


def render(
    results: Sequence[Report],
    format: str,
    *,
    width: int | None = None,
    colour: bool = False,
    context: Lookup | None = None,
) -> bytes:
    """The results as the bytes of one file. Every format but DOCX is UTF-8.

    `width` and `colour` shape the text format; with no width, each quote is one unwrapped line.
    `context` finds a quote's document, so that HTML can show the words around it.
    """
    if format not in FORMATS:
        raise UsageError(f"There is no format {format!r}. Choose from {', '.join(FORMATS)}.")
    if format == "json":
        from tellings.reports.json_lines import to_json

        return _utf8(to_json(results))

    from tellings.reports.layout import lay_out

    sheets = [lay_out(result) for result in results]
    if format == "text":
        from tellings.reports.terminal import to_text

        return _utf8(to_text(sheets, width=width, colour=colour))
    if format == "markdown":
        from tellings.reports.markdown import to_markdown

        return _utf8(to_markdown(sheets))
    if format == "html":
        from tellings.reports.html_file import to_html

        return _utf8(to_html(sheets, context))
    if format == "csv":
        from tellings.reports.csv_file import to_csv

        return _utf8(to_csv(sheets))
    from tellings.reports.word import to_docx

    return to_docx(sheets)


def _utf8(text: str) -> bytes:
    # A file name or an argument that was not valid UTF-8 reaches here as lone surrogates.
    return text.encode("utf-8", "backslashreplace")
