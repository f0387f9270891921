"""Showing the model as many numbered sentences as its context has room for."""

from collections.abc import Callable, Sequence
from typing import Any

from tellings.chat.client import Chat, TooLong
from tellings.chat.schemas import Schema
from tellings.chat.tokens import tokens_in
from tellings.core.results import Quote
from tellings.numbered.lines import numbered_line
from tellings.reports.wording import counted

# Of the context. The rest is for the reply, and by default a request fits Ollama's 4,096 tokens.
_SHARE = 0.45
_SCHEMA_TOKENS = 200
_FEWEST = 2  # sentences, below which asking about less is given up


class Sheets:
    """Each sheet is numbered from 1. `shown` and `sent` hold rows: a cached reply sends none."""

    def __init__(self, chat: Chat, quote: Callable[[int], Quote]) -> None:
        self._chat, self._quote = chat, quote
        self._room = _SHARE * chat.endpoint.context
        self.shown: set[int] = set()
        self.sent: set[int] = set()

    def ask(
        self,
        instructions: str,
        preface: str,
        rows: Sequence[int],
        schema: Callable[[int], Schema],
    ) -> tuple[Sequence[int], Any]:
        """The first rows that fitted, and the reply on them. `schema` is given their count."""
        left = self._room - tokens_in(instructions + preface) - _SCHEMA_TOKENS
        lines: list[str] = []
        for row in rows:
            line = numbered_line(len(lines) + 1, self._quote(row))
            left -= tokens_in(line)
            if left < 0 and len(lines) >= _FEWEST:
                break
            lines.append(line)
        while True:
            fitted, requests = rows[: len(lines)], self._chat.requests
            text = "\n".join([preface, "", "Sentences:", *lines])
            try:
                return fitted, self._chat.ask(instructions, text, schema(len(lines)))
            except TooLong:
                if len(lines) <= _FEWEST:
                    raise
                del lines[max(_FEWEST, len(lines) // 2) :]
                self._room = sum(map(tokens_in, [instructions + preface, *lines])) + _SCHEMA_TOKENS
            finally:
                self.shown.update(fitted)
                self.sent.update(fitted if self._chat.requests > requests else ())


def sent_notice(chat: Chat, sent: int, shown: int) -> str:
    reused = " Earlier replies were reused." if sent < shown else ""
    return f"Sent {counted(sent, 'sentence')} to {chat.endpoint}.{reused}"
