"""Reading the files within a file, each as it would be read alone."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import IO, NamedTuple

from tellings.core import limits
from tellings.core.documents import Document, Problem
from tellings.readers.files import Stream, check_expansion, decompressed, parser_failure
from tellings.readers.formats import format_of
from tellings.readers.options import SourceFile, UnreadableError
from tellings.readers.structure.drafts import merged
from tellings.text.cleaning import squeezed

Item = Document | Problem


class Member(NamedTuple):
    name: str
    open: Callable[[], IO[bytes]]


@dataclass(frozen=True, slots=True)
class Nesting:
    """How deep a file lies within others, and what all the archives among them expand to."""

    depth: int = 0
    sizes: list[tuple[int, int]] = field(default_factory=list)  # expanded and packed

    def deeper(self) -> "Nesting":
        if self.depth >= limits.ATTACHMENT_NESTING:
            raise UnreadableError(
                f"It lies deeper than the limit of {limits.ATTACHMENT_NESTING} files within each "
                "other. Save it as a file of its own."
            )
        return Nesting(self.depth + 1, self.sizes)

    def expand(self, expanded: int, packed: int) -> None:
        """Archives within archives share the limit of the outermost."""
        if self.sizes:
            before, packed = self.sizes.pop()
            expanded += before
        self.sizes.append((expanded, packed))
        check_expansion(expanded, packed)


class Enclosed:
    def __init__(
        self, parse: Callable[[str, Stream, SourceFile, Nesting], Iterator[Item]], nesting: Nesting
    ) -> None:
        self.nesting, self._parse = nesting, parse
        self._taken: set[str] = set()

    def read(self, member: Member, within: SourceFile, label: str = "") -> Iterator[Item]:
        """Its documents, which are known as `ARCHIVE/NAME`. Any failure costs only this file."""
        name = self._free(member.name)
        file = SourceFile(within.path, f"{within.name}/{name}", within.metadata)
        try:
            with member.open() as raw, decompressed(raw) as stream:
                format = format_of(name, stream.peek(1))
                for item in self._parse(format, stream, file, self.nesting.deeper()):
                    if isinstance(item, Problem):
                        yield replace(item, reason=f"{label}{name}: {item.reason}")
                    else:
                        yield item
        except Exception as error:
            reason = error.reason if isinstance(error, UnreadableError) else parser_failure(error)
            yield Problem(str(within.path), f"{label}{name}: {reason}")

    def attachments(self, members: Iterable[Member], within: SourceFile) -> Iterator[Item]:
        for member in members:
            name = squeezed(member.name).replace("\\", "/").rpartition("/")[2] or "attachment"
            about = merged(within.metadata, {"attachment": name, "attached_to": within.name})
            file = replace(within, metadata=about)
            yield from self.read(member._replace(name=name), file, "Attachment ")

    def _free(self, name: str) -> str:
        if name in self._taken:
            folder, slash, last = name.rpartition("/")
            return self._free(f"{folder}{slash}{len(self._taken) + 1}-{last}")
        self._taken.add(name)
        return name
