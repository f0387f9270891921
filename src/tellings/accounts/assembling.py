"""From an account's sentences to what the reader sees."""

from collections import Counter
from collections.abc import Mapping

from tellings.core.results import Account, Quote
from tellings.judge.read_pool import ReadPool

_SURE = 0.5  # One doubtful sentence does not make a source carry an account, nor date it.


def quote_of(event: ReadPool, row: int, score: float | None = None) -> Quote:
    return event.pool.quote(row, score, speaker=event.statements[row].speaker)


def make_account(event: ReadPool, claim: str, told: Mapping[int, float]) -> Account:
    """Its sentences stand by date and then as their documents have them."""
    sentences = event.pool.sentences
    rows = sorted(told, key=lambda row: (sentences[row].date or "~", row))
    sure = [row for row in rows if told[row] >= min(_SURE, max(told.values()))]
    outlets = {s.document: s.passage.document.metadata.get("outlet") for s in sentences}
    origins = {sentences[row].origin for row in sure}
    speakers, spelt = Counter[str](), dict[str, str]()
    for name in filter(None, (event.statements[row].speaker for row in sure)):
        speakers[spelt.setdefault(name.casefold(), name)] += 1
    return Account(
        claim=claim,
        sentences=tuple(quote_of(event, row, told[row]) for row in rows),
        independent_sources=len({outlets.get(origin) or origin for origin in origins}),
        first_seen=min(filter(None, (sentences[row].date for row in sure)), default=None),
        speakers=tuple(name for name, _ in speakers.most_common()),
    )
