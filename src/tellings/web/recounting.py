"""What an account or a speaker says of itself, once its quotes have been edited in place."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from tellings.core.results import Account, Dispute, Quote, Said, Speaker
from tellings.reports.accounts_layout import heading_quote
from tellings.reports.citations import SPEAKER_ORIGIN
from tellings.reports.entries import rank
from tellings.reports.own_words import identity
from tellings.reports.rewriting import every


def recounted(was: Account, sentences: tuple[Quote, ...]) -> Account | None:
    """None if it has lost its heading, and none of its own sentences is left to replace it."""
    if sentences == was.sentences:
        return was
    before, now = set(map(identity, was.sentences)), set(map(identity, sentences))
    kept = [quote for quote in sentences if identity(quote) in before]
    claim, heading = was.claim, heading_quote(was)
    if heading and identity(heading) not in now:
        if not kept:
            return None
        claim = min(kept, key=rank).text
    # A name that the algorithm left out, such as "officials", stays out unless the user gave it.
    named = (
        quote.speaker
        for quote in sentences
        if quote.speaker in was.speakers
        or SPEAKER_ORIGIN in quote.metadata
        or identity(quote) not in before
    )
    speakers = tuple(name for name, _ in Counter(filter(None, named)).most_common())
    account = replace(was, claim=claim, sentences=sentences, speakers=speakers)
    if now == before:
        return account
    old, new = _outlets(was.sentences), _outlets(sentences)
    sources = min(max(was.independent_sources + len(new) - len(old), 1), len(new))
    first = min(filter(None, (quote.metadata.get("date") for quote in sentences)), default=None)
    return replace(account, independent_sources=sources, first_seen=first)


def _outlets(quotes: Sequence[Quote]) -> set[str]:
    copies = {copy.document for quote in quotes for copy in quote.copies}
    originals = [quote for quote in quotes if quote.document not in copies] or quotes
    return {quote.metadata.get("outlet") or quote.document for quote in originals}


def regrouped(said: Said, drops: Iterable[Quote]) -> Said:
    """Less the drops, and with each corrected statement under its new speaker, if they are listed.

    A statement that leaves a speaker takes their conflicts with it.
    """
    dropped = set(map(identity, drops))
    listed = {speaker.name: speaker for speaker in said.speakers}
    arriving: dict[str, list[Quote]] = {}
    for quote in every(tuple(speaker.statements for speaker in said.speakers), Quote):
        if SPEAKER_ORIGIN in quote.metadata and quote.speaker:
            name = next((s.name for s in said.speakers if _is_called(s, quote)), quote.speaker)
            arriving.setdefault(name, []).append(quote)
            if said.name is None:
                listed.setdefault(name, Speaker(name=name, aliases=(), statements=()))
    speakers = (_speaker(one, arriving.get(name, []), dropped) for name, one in listed.items())
    return replace(said, speakers=tuple(speaker for speaker in speakers if speaker.statements))


def _speaker(speaker: Speaker, arriving: list[Quote], dropped: set[tuple[str, str]]) -> Speaker:
    leaving = dropped | {
        identity(quote)
        for quote in speaker.statements
        if SPEAKER_ORIGIN in quote.metadata and not _is_called(speaker, quote)
    }

    def without(disputes: Iterable[Dispute]) -> tuple[Dispute, ...]:
        left = (
            replace(
                d, sides=tuple(tuple(q for q in s if identity(q) not in leaving) for s in d.sides)
            )
            for d in disputes
        )
        return tuple(dispute for dispute in left if all(dispute.sides))

    statements = list(speaker.statements)
    if new := [quote for quote in arriving if quote not in statements]:
        statements = sorted(statements + new, key=lambda quote: quote.metadata.get("date") or "~")
    return replace(
        speaker,
        statements=tuple(quote for quote in statements if identity(quote) not in leaving),
        changes=without(speaker.changes),
        contradicted=without(speaker.contradicted),
    )


def _is_called(speaker: Speaker, quote: Quote) -> bool:
    names = {name.casefold() for name in (speaker.name, *speaker.aliases)}
    return (quote.speaker or "").casefold() in names
