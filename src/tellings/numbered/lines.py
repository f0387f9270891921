"""A sentence as a model reads it."""

from tellings.core.results import Quote
from tellings.reports.characters import one_line
from tellings.reports.citations import speaker_of

_LONGEST_LABEL = 100


def numbered_line(number: int, quote: Quote, *, otherwise: str = "") -> str:
    """One line, whatever the text holds. `otherwise` stands in for a missing outlet."""
    speaker, metadata = speaker_of(quote), quote.metadata
    facts = [
        speaker and f"speaker: {speaker}",
        metadata.get("outlet") or otherwise,
        metadata.get("date", "")[:10],
    ]
    about = "; ".join(shortened(fact, _LONGEST_LABEL) for fact in facts if fact)
    return one_line(f"[{number}] {about and f'({about})'} {quote.text}")


def shortened(text: str, most: int) -> str:
    """For what is not a quote."""
    return one_line(text if len(text) <= most else text[: most - 1] + "…")
