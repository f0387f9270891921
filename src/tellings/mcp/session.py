"""What the tools do, apart from the protocol. A tool's docstring is what the assistant is told."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Annotated, Any

from pydantic import Field

from tellings.core.errors import UsageError
from tellings.core.results import Event, Events, Quote
from tellings.library.api import Library
from tellings.library.questions import Question, ask
from tellings.mcp import composed, sentences
from tellings.mcp.numbering import Numbering
from tellings.mcp.pages import Pages
from tellings.mcp.replies import reply_lines
from tellings.reports.accounts_layout import accounts_summary, counts
from tellings.reports.citations import counted, full_citation, link
from tellings.reports.layout import lay_out
from tellings.reports.rewriting import every
from tellings.retrieval.quotations import Match, covering, find_quotation
from tellings.retrieval.quotes import quote_sentence

_EVENT_CHARACTERS = 2_000_000  # about 400 articles: more than any assistant's context holds


class Session:
    """For one call at a time, within one snapshot of the library."""

    def __init__(self, library: Library, reply_tokens: int) -> None:
        self._library, self._store = library, library.store
        self._numbering, self._pages = Numbering(), Pages(reply_tokens)
        self._events: dict[int, Event] = {}

    def answer(self, question: Question) -> str:
        _, result = ask(self._library, question)
        passages = self._store.passages([quote.passage for quote in every(result, Quote)])
        language, line = self._store.language, self._numbering.line

        def lines(quote: Quote) -> Iterator[str]:
            if quote.passage not in passages:
                return iter([line(quote)])
            return map(line, sentences.parts_of(quote, passages[quote.passage], language))

        if isinstance(result, Events):
            self._events |= {self._numbering.number(e.title): e for e in result.events}
        return self._pages.first(reply_lines(lay_out(result), line, lines))

    def read(
        self,
        number: Annotated[int | None, Field(description="A sentence's number.")] = None,
        around: Annotated[int, Field(ge=0, le=500, description="Sentences on each side.")] = 5,
        event: Annotated[
            int | None, Field(description="The number, in brackets, of a title from `events`.")
        ] = None,
    ) -> str:
        """Read numbered sentences: those around one sentence, or all those of an event."""
        language = self._store.language
        if number is not None and event is None:
            quote, passage = self._numbering.look_up(self._store, number)
            found = sentences.around(quote, passage, around, language)
            heading = f"Around sentence {number}. {full_citation(quote)} {link(quote)}".rstrip()
        elif event is not None and number is None:
            if event not in self._events:
                raise UsageError(
                    f"{event} is not an event. Call `events`, and give the number that stands in "
                    "square brackets before the event's title."
                )
            ids, documents, left = self._events[event].documents, [], _EVENT_CHARACTERS
            for id in ids:
                if left > 0 and (document := self._store.documents([id]).get(id)):
                    spans = tuple(span for span in document.spans if span.start < left)
                    documents.append(replace(document, spans=spans))
                    left -= len(document.text)
            found = sentences.of_documents(documents, language)
            heading = (
                f"{counted(len(found), 'sentence')} from {len(documents):,} of the event's "
                f"{counted(len(ids), 'document')}, oldest first. Reprinted sentences stand once."
            )
        else:
            raise UsageError("Give either `number` or `event`.")
        lines = map(self._numbering.line, sentences.quoted(found, language))
        return self._pages.first(chain([heading], lines))

    def more(self, cursor: str) -> str:
        """The next page of a long reply, whose last line gives the cursor."""
        return self._pages.at(cursor)

    def verify_quote(self, text: str) -> str:
        """Whether these exact words are in the documents. Call it before you quote anything.

        Answers JSON: `found`, and the `citation` with the whole `sentences`, or else the `nearest`
        wording. Check who the speaker is. Verify each side of an ellipsis on its own.
        """
        language = self._store.language
        matches, nearest = find_quotation(self._store, text)
        answer: dict[str, Any] = {"found": bool(matches)}
        if matches:
            quotes = list(sentences.quoted(covering(matches[0], language), language))
            answer |= self._cited(quotes or [_headline(matches[0], language)])
            answer["documents"] = len(matches)
        else:
            quotes = list(sentences.quoted(nearest, language))
            answer["nearest"] = self._cited(quotes) if quotes else None
        return json.dumps(answer, ensure_ascii=False)

    def compose(
        self,
        topic: Annotated[str, Field(description="A neutral question that names the event.")],
        accounts: list[composed.AccountGiven],
        disputes: tuple[composed.DisputeGiven, ...] = (),
        undisputed: Annotated[tuple[int, ...], Field(description="Uncontested facts.")] = (),
    ) -> str:
        """Make a report of an event's rival accounts and disputes from sentence numbers.

        The quotes are taken from the stored text, and the report is saved for the user to open and
        export. Leave out sentences that are background, or that tell both sides.
        """
        store = self._store
        report = composed.make_report(store, self._numbering, topic, accounts, disputes, undisputed)
        label = composed.save(store, report)
        saved = (
            f"Verified and saved as “{label.name}”, id {label.id}. To open or export it, the user "
            "runs `tellings serve` on the same documents, and chooses Saved reports."
        )
        told = (
            f"Account {n}: {' · '.join(counts(account))}"
            for n, account in enumerate(report.accounts, 1)
        )
        return self._pages.first([saved, accounts_summary(report), *told])

    def _cited(self, quotes: list[Quote]) -> dict[str, Any]:
        first = quotes[0]
        return {
            "citation": full_citation(first),
            "document": first.document,
            "url": link(first) or None,
            "sentences": [
                {"number": self._numbering.number(q), "text": q.text, "speaker": q.speaker}
                for q in quotes
            ],
        }


def _headline(match: Match, language: str) -> Quote:
    """The whole line. It is not the words of whoever speaks in the passage beside it."""
    document = match.passage.document
    start = document.text.rfind("\n", 0, match.start) + 1
    end = document.text.find("\n", match.end)
    quote = quote_sentence(match.passage, start, len(document.text) if end < 0 else end, language)
    return replace(quote, metadata=document.metadata)
