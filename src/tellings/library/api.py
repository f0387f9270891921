"""The public face of a library: plain arguments in, frozen results out."""

import os
from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Self

from tellings.core.documents import Heading
from tellings.core.errors import UsageError
from tellings.core.filters import Where, make_filters
from tellings.core.results import Accounts, Outline, Scenario, Search
from tellings.library.answerer import Answerer
from tellings.outline.settings import OutlineSettings
from tellings.readers.outlines.outline_files import read_outlines
from tellings.store.status import Status, Verification

_DEFAULT = OutlineSettings()


class Library:
    """What `tellings.open` returns. Close it, or use it in a `with` block.

    Every question takes the same filters. `where` maps a metadata field to a value or a list of
    values. `since` and `until` are dates, or text such as "2031", "2031-03" or "2031-03-14".
    """

    def __init__(self, answerer: Answerer) -> None:
        self._answerer = answerer

    def search(
        self,
        query: str,
        *,
        limit: int = 10,
        phrase: bool = False,
        where: Where = (),
        since: date | str | None = None,
        until: date | str | None = None,
    ) -> Search:
        """The best passages for some words, or with `phrase` those that hold them exactly."""
        filters = make_filters(where, since, until)
        return self._answerer.search(query, limit=limit, phrase=phrase, filters=filters)

    def scenario(
        self,
        claim: str,
        *,
        sentences: int | None = None,
        model: str | Path = "default",
        where: Where = (),
        since: date | str | None = None,
        until: date | str | None = None,
    ) -> Scenario:
        """The story that goes with a claim. Without `sentences`, the model decides how long."""
        filters = make_filters(where, since, until)
        return self._answerer.scenario(claim, sentences=sentences, model=model, filters=filters)

    def accounts(
        self,
        topic: str | None = None,
        *,
        claims: Sequence[str] = (),
        depth: int = 1,
        where: Where = (),
        since: date | str | None = None,
        until: date | str | None = None,
    ) -> Accounts:
        """An event's rival accounts and disputes. Two or more `claims` name the accounts."""
        if isinstance(claims, str):
            raise UsageError("claims is one string. Give a list of two or more claims.")
        filters = make_filters(where, since, until)
        return self._answerer.accounts(topic, claims=claims, depth=depth, filters=filters)

    def outline(
        self,
        outline: str | os.PathLike[str] | Heading,
        *,
        per_heading: int = _DEFAULT.per_heading,
        ranker: str = _DEFAULT.ranker,
        assign: str = _DEFAULT.assign,
        by: str | None = None,
        disputes: bool = False,
        where: Where = (),
        since: date | str | None = None,
        until: date | str | None = None,
    ) -> Outline:
        """Fill the outline in a file, or one from `parse_outline` or `read_outlines`."""
        root = outline if isinstance(outline, Heading) else _only_outline(Path(outline))
        settings = OutlineSettings(per_heading=per_heading, ranker=ranker, assign=assign, by=by)
        filters = make_filters(where, since, until)
        return self._answerer.outline(root, settings, disputes=disputes, filters=filters)

    def status(self) -> Status:
        """What was read, skipped or failed, and why."""
        return self._answerer.store.status()

    def verify(self) -> Verification:
        """Check the store and its index, and which source files changed or vanished."""
        return self._answerer.store.verify()

    def close(self) -> None:
        self._answerer.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        self.close()


def _only_outline(path: Path) -> Heading:
    if "\n" in str(path):
        raise UsageError("outline takes a file's path. For text, use tellings.parse_outline(text).")
    roots = read_outlines(path)
    if len(roots) != 1:
        raise UsageError(
            f"{path} holds {len(roots)} outlines. Fill each of tellings.read_outlines(path)."
        )
    return roots[0]
