"""Tellings hands back a pile of documents' own words, sorted and cited.

with tellings.open("articles") as library:
    report = library.accounts("Why did the bridge collapse?")
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from tellings.core.version import VERSION as __version__

if TYPE_CHECKING:
    from tellings.core.errors import InputError, LibraryError, ModelError, TellingsError, UsageError
    from tellings.core.progress import Progress
    from tellings.core.results import Accounts, Outline, Quote, Scenario, Search
    from tellings.library.api import Library
    from tellings.library.opening import forget, index, open
    from tellings.readers.outlines.outline_files import parse_outline, read_outlines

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
_HOMES = (
    "core.errors",
    "core.progress",
    "core.results",
    "readers.outlines.outline_files",
    "library.opening",
)


def __getattr__(name: str) -> Any:
    if name in __all__:
        for home in _HOMES:
            if value := getattr(import_module(f"tellings.{home}"), name, None):
                return value
    raise AttributeError(f"module 'tellings' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
