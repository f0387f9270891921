"""Long replies, a page at a time. A page is made only when it is asked for."""

from collections.abc import Iterable, Iterator
from itertools import count

from tellings.chat.tokens import tokens_in
from tellings.core.errors import UsageError

_REMEMBERED = 50  # replies
_MORE = 'Not the end. For the next page, call `more` with cursor "{}".'


class Pages:
    def __init__(self, tokens: int) -> None:
        self._room = tokens - tokens_in(_MORE.format("1000000.1000000"))
        self._ids = count(1)
        self._replies: dict[str, tuple[list[str], Iterator[str]]] = {}

    def first(self, lines: Iterable[str]) -> str:
        id = str(next(self._ids))
        self._replies[id] = [], self._paged(id, lines)
        if len(self._replies) > _REMEMBERED:
            del self._replies[next(iter(self._replies))]
        return self.at(f"{id}.1")

    def at(self, cursor: str) -> str:
        id, _, number = cursor.partition(".")
        made, rest = self._replies.get(id, ([], iter(())))
        if number == str(len(made) + 1) and (page := next(rest, None)) is not None:
            made.append(page)
        if (page := {str(n): text for n, text in enumerate(made, 1)}.get(number)) is None:
            raise UsageError(
                "There is no page at that cursor. Give the one from a reply's last line, or ask "
                f"again: only the last {_REMEMBERED} replies are kept."
            )
        return page

    def _paged(self, id: str, lines: Iterable[str]) -> Iterator[str]:
        """A line is never cut, since it may be a quote."""
        page: list[str] = []
        used, numbers = 0, count(2)
        for line in lines:
            if page and used + tokens_in(line) > self._room:
                yield "\n".join([*page, _MORE.format(f"{id}.{next(numbers)}")])
                page, used = [], 0
            page.append(line)
            used += tokens_in(line)
        yield "\n".join(page)
