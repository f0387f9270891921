"""What every reader is given."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from tellings.core.documents import Metadata
from tellings.core.errors import InputError, UsageError
from tellings.text.language import LANGUAGES


@dataclass(frozen=True, slots=True)
class ReadOptions:
    text_column: str | None = None
    id_column: str | None = None
    language: str = "en"
    encoding: str | None = None  # of the files that are not Unicode

    def __post_init__(self) -> None:
        if self.language not in LANGUAGES:
            raise UsageError(
                f"There are no rules for the language {self.language!r}. "
                f"Choose one of {', '.join(LANGUAGES)}."
            )
        try:
            b"\xe9".decode(self.encoding or "utf-8", "replace")
        except (LookupError, ValueError):
            raise UsageError(
                f"There is no encoding {self.encoding!r}. Give --encoding a name such as "
                "windows-1250, mac-roman or shift-jis."
            ) from None


@dataclass(frozen=True, slots=True)
class SourceFile:
    """A file to read. `name` is its path below the given folder; `metadata` is its row in a
    metadata CSV. That CSV is itself a source file, marked `is_catalogue`, with no documents.
    """

    path: Path
    name: str
    metadata: Metadata = field(default_factory=dict)
    is_catalogue: bool = False

    @property
    def id(self) -> str:
        """The name, with white space and "#" percent-encoded so that it can stand in a run."""
        return encode_name(self.name)


def encode_name(name: str) -> str:
    return re.sub(r"[\s#]", lambda found: quote(found[0]), name)


class UnreadableError(InputError):
    """Why a file was not read, as `reason`. The message adds the file's path."""

    def __init__(self, reason: str, path: Path | None = None) -> None:
        super().__init__(f"{path}: {reason}" if path else reason)
        self.reason = reason


class SkippedError(UnreadableError):
    """A file that is not damaged, but is empty or of a kind that holds no documents."""
