"""Tellings hands back a pile of documents' own words, sorted and cited.

with tellings.open("articles") as library:
    report = library.accounts("Why did the bridge collapse?")
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tellings.version import VERSION as __version__

if TYPE_CHECKING:
    from tellings.errors import InputError, LibraryError, ModelError, TellingsError, UsageError
    from tellings.library.api import Library
    from tellings.library.opening import forget, index, open
    from tellings.progress import Progress
    from tellings.readers.outlines import parse_outline, read_outlines
    from tellings.results import Accounts, Outline, Quote, Scenario, Search

__all__ = [
    "Accounts",
    "InputError",
    "Library",
    "LibraryError",
    "ModelError",
    "Outline",
    "Progress",
    "Quote",
    "Scenario",
    "Search",
    "TellingsError",
    "UsageError",
    "__version__",
    "forget",
    "index",
    "open",
    "parse_outline",
    "read_outlines",
]

# Cheapest first: a name is imported when it is first used, so that the command starts at once.
_HOMES = ("errors", "progress", "results", "readers.outlines", "library.opening")


def __getattr__(name: str) -> Any:
    if name in __all__:
        for home in _HOMES:
            if value := getattr(import_module(f"tellings.{home}"), name, None):
                return value
    raise AttributeError(f"module 'tellings' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
