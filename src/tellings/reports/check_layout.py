"""A checked draft, laid out sentence by sentence."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from tellings.core.results import Check, CheckedLine, Quotation
from tellings.reports.characters import one_line
from tellings.reports.entries import first_entries
from tellings.reports.view import Listing, Part
from tellings.reports.wording import NOTHING_FOUND, counted

SUPPORTED_MEANS = "“Supported” means only that a source says so. It does not mean that it is true."
BEST_OF_LINE = 2
# The worst first, as the summary counts them.
_MEANINGS = {
    "contradicted": "A source says otherwise.",
    "disputed": "Sources disagree.",
    "unsourced": "No source was found that says so.",
    "supported": "A source says so, which does not make it true.",
}


def with_meaning(result: Check) -> Check:
    """The result, with what "supported" means as its first note."""
    others = (note for note in result.notes if note != SUPPORTED_MEANS)
    return replace(result, notes=(SUPPORTED_MEANS, *others))


def check_summary(result: Check) -> str:
    if not result.lines:
        return NOTHING_FOUND
    found = Counter(line.verdict for line in result.lines)
    verdicts = ", ".join(f"{found[verdict]} {verdict}" for verdict in _MEANINGS if found[verdict])
    summary = f"{counted(len(result.lines), 'sentence')}: {verdicts}."
    doubtful = sum(
        not quotation.found or bool(quotation.warning)
        for line in result.lines
        for quotation in line.quotations
    )
    return f"{summary} {counted(doubtful, 'quotation')} to look at." if doubtful else summary


def check_parts(result: Check) -> list[Part]:
    """One part for each line, in order."""
    return [_line(number, line) for number, line in enumerate(result.lines, 1)]


def _line(number: int, line: CheckedLine) -> Part:
    sources = counted(line.independent_sources, "independent source")
    # Quotation marks that match nothing, or someone else, need the real wording beside them.
    nearest = [q.nearest for q in line.quotations if q.nearest and (q.warning or not q.found)]
    exact = [
        q.nearest
        for q in line.quotations
        if q.nearest and q.nearest not in (*nearest, *line.supports, *line.contradicts)
    ]
    listings = (
        Listing(
            entries=first_entries(line.supports, best=BEST_OF_LINE),
            label="For",
            caption=sources if line.independent_sources else "",
        ),
        Listing(entries=first_entries(line.contradicts, best=BEST_OF_LINE), label="Against"),
        Listing(entries=first_entries(nearest, best=len(nearest)), label="Nearest real wording"),
        Listing(entries=first_entries(exact, best=len(exact)), label="The quoted words"),
    )
    return Part(
        heading=f"Sentence {number}: {line.verdict}",
        remark=_MEANINGS[line.verdict],
        listings=tuple(listing for listing in listings if listing.entries),
        facing=True,
        role="line",
        key=line.text,
        draft=one_line(line.text),
        verdict=line.verdict,
        findings=tuple(map(one_line, _findings(line))),
    )


def _findings(line: CheckedLine) -> Iterator[str]:
    if line.part and line.part != line.text:
        yield f"The verdict is for this part: “{line.part}”"
    yield from map(_quotation, line.quotations)


def _quotation(quotation: Quotation) -> str:
    state = "Found word for word" if quotation.found else "Not found word for word in any document"
    return f"{state}: “{quotation.text}” {quotation.warning or ''}"
