"""Documents given in memory. They are read as JSON Lines are, into a temporary library."""

import json
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from tellings.core.errors import InputError, UsageError
from tellings.core.progress import Progress
from tellings.library.api import Library
from tellings.store import sources
from tellings.store.writing import Choices

Records = Iterable[Mapping[str, object]]
_ADVICE = 'Give a path, or records such as [{"text": "..."}] or frame.to_dict("records").'


def open_records(records: Records, choices: Choices, progress: Progress) -> Library:
    if not isinstance(records, Iterable):
        raise UsageError(f"The source is of type {type(records).__name__}. {_ADVICE}")
    with ExitStack() as held:
        folder = Path(held.enter_context(TemporaryDirectory(prefix="tellings-")))
        file, library = folder / "documents.jsonl", folder / "library"
        with file.open("w", encoding="ascii") as lines:
            lines.writelines(_line(record, number) for number, record in enumerate(records, 1))
        if not file.stat().st_size:
            raise UsageError(f"There are no documents. {_ADVICE}")
        status = sources.index(library, [file], options=choices, progress=progress)
        if not status.documents:
            causes = " ".join(problem.reason for problem in status.problems[:3])
            raise InputError(f"None of the records could be read. {causes}")
        return Library(sources.open_store(library, progress=progress), progress, held.pop_all())


def _line(record: object, number: int) -> str:
    if not isinstance(record, Mapping):
        raise UsageError(f"Document {number} is of type {type(record).__name__}. {_ADVICE}")
    # pandas fills an empty cell with NaN or NaT, which alone differ from themselves.
    filled = {str(key): value for key, value in record.items() if (value != value) is not True}
    try:
        return json.dumps(filled, default=str) + "\n"
    except (TypeError, ValueError, RecursionError) as error:
        raise UsageError(f"Document {number} is not plain data ({error}). Flatten it.") from None
