"""Telling whether a converted model is as it was written. A damaged one runs without complaint."""

import json
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Literal

from tellings.core.errors import ModelError
from tellings.models.catalogue import Pretrained

_RECORD = "checksums.json"
_PARTS = ("*.onnx", "*.npy", "config.json", "tokenizer.json")
_ESSENTIAL = {"model.onnx", "word.npy", "config.json", "tokenizer.json"}
_CHUNK = 1 << 20


def condition(model: Pretrained) -> Literal["installed", "damaged", "not installed"]:
    """Reads every byte. A folder from before there were checksums gets them now, on trust."""
    if not model.folder.is_dir():
        return "not installed"
    try:
        if not (model.folder / _RECORD).exists():
            return "installed" if _adopt(model.folder) else "damaged"
        whole = json.loads((model.folder / _RECORD).read_bytes()) == _checksums(model.folder)
    except (FileNotFoundError, ValueError):
        return "damaged"
    except OSError as error:
        raise ModelError(
            f"{error.filename or model.folder} cannot be read ({error.strerror}). Check its "
            "rights, or delete the model's folder, and it will be fetched again."
        ) from error
    return "installed" if whole else "damaged"


def record_checksums(folder: Path) -> None:
    draft = folder / f".{_RECORD}.{os.getpid()}"
    with draft.open("w", encoding="ascii") as file:  # first, so a read-only folder costs nothing
        json.dump(_checksums(folder), file)
    draft.replace(folder / _RECORD)


def _adopt(folder: Path) -> bool:
    if not all((folder / name).is_file() and (folder / name).stat().st_size for name in _ESSENTIAL):
        return False
    with suppress(OSError):
        record_checksums(folder)
    return True


def _checksums(folder: Path) -> dict[str, int]:
    # A copy from a Mac may have a hidden ._NAME beside each file.
    paths = (path for part in _PARTS for path in folder.glob(part) if path.name[0] != ".")
    return {path.name: _crc(path) for path in paths}


def _crc(path: Path) -> int:
    """CRC-32 finds accidents as surely as a hash does, and at several times the speed."""
    crc = 0
    with path.open("rb", buffering=0) as file:
        while chunk := file.read(_CHUNK):
            crc = zlib.crc32(chunk, crc)
    return crc
