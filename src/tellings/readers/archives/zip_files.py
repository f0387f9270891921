"""ZIP archives, read like folders. No name in one is ever used as a path."""

import io
import stat
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO

from tellings.core import limits
from tellings.core.documents import Metadata, Problem
from tellings.core.paths import cache_folder
from tellings.readers.archives.members import Enclosed, Item, Member
from tellings.readers.discovery import is_clutter, saved_pages
from tellings.readers.files import Stream, decompressed, read_whole
from tellings.readers.options import SkippedError, SourceFile, UnreadableError
from tellings.readers.records.metadata_csv import NAMES, read_catalogue
from tellings.readers.structure.drafts import merged
from tellings.text.cleaning import squeezed

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800  # an entry's flags
_Describe = Callable[[PurePosixPath], Metadata]


def read_zip(stream: Stream, file: SourceFile, language: str, enclosed: Enclosed) -> Iterator[Item]:
    # Its index lies at its end, so one that is not a file of its own must be held in memory.
    on_disk = isinstance(stream.raw, io.FileIO)
    source = (
        stream if on_disk else io.BytesIO(read_whole(stream, limits.BINARY_BYTES, "Unpack it."))
    )
    try:
        archive = zipfile.ZipFile(source)
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        raise UnreadableError("The archive is damaged or cut short. Get a complete copy.") from None
    with archive:
        entries = _entries(archive)
        if not entries:
            raise SkippedError("The archive is empty.")
        expanded = sum(entry.file_size for _, entry in entries)
        enclosed.nesting.expand(expanded, source.seek(0, io.SEEK_END))
        catalogues: list[_Describe] = []
        for path, entry in entries:
            member = Member(str(path), partial(_open, archive, entry))
            try:
                if path.name.lower() in NAMES and (found := _catalogue(member, path, language)):
                    catalogues.append(found)
                    continue
            except (UnreadableError, zipfile.BadZipFile, OSError) as error:
                yield Problem(str(file.path), f"{path}: {getattr(error, 'reason', error)}")
                continue
            metadata = merged(file.metadata, *(describe(path) for describe in catalogues))
            yield from enclosed.read(member, replace(file, metadata=metadata))


def _entries(archive: zipfile.ZipFile) -> list[tuple[PurePosixPath, zipfile.ZipInfo]]:
    """The files, with the metadata CSVs first."""
    named = [(_path(entry), entry) for entry in archive.infolist()]
    pages = saved_pages(path.name for path, _ in named)
    files = [
        (path, entry)
        for path, entry in named
        if path.parts
        and not entry.filename.endswith(("/", "\\"))
        and not stat.S_ISLNK(entry.external_attr >> 16)
        and not any(is_clutter(part, pages) for part in path.parts)
    ]
    return sorted(files, key=lambda file: (file[0].name.lower() not in NAMES, file[0].parent.parts))


def _path(entry: zipfile.ZipInfo) -> PurePosixPath:
    name = entry.filename
    if not entry.flag_bits & _UTF8_NAME:  # macOS and Info-ZIP write UTF-8 without saying so
        meant = name.encode("cp437", "replace").decode(errors="replace")
        name = name if "\ufffd" in meant or "?" in meant else meant
    parts = squeezed(name).replace("\\", "/").split("/")
    return PurePosixPath(*(part for part in parts if part not in ("", ".", "..")))


def _open(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> IO[bytes]:
    if entry.flag_bits & _ENCRYPTED:
        raise UnreadableError("It is encrypted. Unpack the archive with its password.")
    try:
        return archive.open(entry)
    except NotImplementedError:
        raise UnreadableError("It is compressed in an unusual way. Unpack the archive.") from None
    except zipfile.BadZipFile:
        raise UnreadableError("It is damaged. Get a complete copy of the archive.") from None


def _catalogue(member: Member, path: PurePosixPath, language: str) -> _Describe | None:
    """What a metadata CSV says of each file in its folder and below."""
    cache_folder().mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache_folder()) as folder:
        copy = Path(folder, NAMES[NAMES.index(path.name.lower())])
        with member.open() as raw, decompressed(raw) as stream:
            copy.write_bytes(read_whole(stream, limits.TEXT_BYTES))
        catalogue = read_catalogue(copy, (), language)
    if catalogue is None:
        return None

    def describe(other: PurePosixPath) -> Metadata:
        within = other.is_relative_to(path.parent)
        return catalogue.describe(copy.parent / other.relative_to(path.parent)) if within else {}

    return describe
