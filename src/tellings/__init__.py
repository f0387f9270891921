"""Tellings hands back a pile of documents' own words, sorted and cited.

with tellings.open("articles") as library:
    report = library.accounts("Why did the bridge collapse?")
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tellings.core.results import (
    Account,
    Accounts,
    Check,
    CheckedLine,
    Dispute,
    Event,
    Events,
    Outline,
    Quotation,
    Quote,
    Said,
    Scenario,
    Search,
    Section,
    Speaker,
)
from tellings.core.results import Report as _Report
from tellings.core.version import VERSION as __version__
from tellings.library.exports import Exports as _Exports

if TYPE_CHECKING:
    from tellings.check.drafts import parse_draft
    from tellings.core.documents import Document, Heading
    from tellings.core.edits import Pin
    from tellings.core.errors import InputError, LibraryError, ModelError, TellingsError, UsageError
    from tellings.core.progress import Progress
    from tellings.library.api import Library
    from tellings.library.opening import forget, index, open
    from tellings.readers.outlines.outline_files import parse_outline, read_outlines
    from tellings.store.status import Status

__all__ = [
    "Account",
    "Accounts",
    "Check",
    "CheckedLine",
    "Dispute",
    "Document",
    "Event",
    "Events",
    "Heading",
    "InputError",
    "Library",
    "LibraryError",
    "ModelError",
    "Outline",
    "Pin",
    "Progress",
    "Quotation",
    "Quote",
    "Said",
    "Scenario",
    "Search",
    "Section",
    "Speaker",
    "Status",
    "TellingsError",
    "UsageError",
    "__version__",
    "forget",
    "index",
    "open",
    "parse_draft",
    "parse_outline",
    "read_outlines",
]

_Report._exporter = _Exports()

# Cheapest first: other names are imported on first use, so that a command starts at once.
_HOMES = (
    "core.errors",
    "core.progress",
    "core.documents",
    "core.edits",
    "store.status",
    "readers.outlines.outline_files",
    "library.opening",
    "check.drafts",
)


def __getattr__(name: str) -> Any:
    if name in __all__:
        for home in _HOMES:
            if value := getattr(import_module(f"tellings.{home}"), name, None):
                return value
    raise AttributeError(f"module 'tellings' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
