"""When a file that was not read in full is tried again, though its content is the same."""

import shutil
import subprocess
from functools import cached_property
from pathlib import Path

from tellings.store.writing import FileRecord

_SECONDS = 10  # Tesseract lists its languages in a few hundredths.


class OcrState:
    """Tesseract as it is now. It is asked only once, and only if a scan waits for it."""

    def __init__(self) -> None:
        self.program = shutil.which("tesseract")

    @cached_property
    def packs(self) -> str:
        """Changes when Tesseract or a language is installed. Empty unless it works."""
        if self.program is None:
            return ""
        try:
            listed = subprocess.run(
                [self.program, "--list-langs"], capture_output=True, timeout=_SECONDS, check=True
            )
            size = Path(self.program).stat().st_size
        except (OSError, subprocess.SubprocessError):
            return ""
        return f"{self.program} {size} {listed.stdout.decode(errors='replace')}"


def needs_ocr(record: FileRecord) -> bool:
    reasons = [record.reason or "", *(problem.reason for problem in record.problems)]
    return any("Tesseract" in reason for reason in reasons)


def deserves_another_try(
    old: FileRecord, new: FileRecord, ocr: OcrState, *, retry_failed: bool
) -> bool:
    """`retry_failed` is for `tellings index`: the cause may have been memory, time or a disk."""
    if not (old.reason or old.problems):
        return False
    return (
        (retry_failed and old.state == "failed")
        or old.stamp not in ("", new.stamp)
        or (new.ocr and not old.ocr)
        or (needs_ocr(old) and ocr.packs not in ("", old.packs))
    )
