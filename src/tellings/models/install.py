"""From a checkpoint, on the hub or in a folder, to a converted model that is whole or absent."""

import json
import shutil
import tempfile
from hashlib import file_digest
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from safetensors.numpy import load_file

from tellings.core.errors import ModelError
from tellings.core.progress import Progress
from tellings.models.arrays import Floats
from tellings.models.catalogue import Pretrained
from tellings.models.checksums import condition, record_checksums
from tellings.models.graph import build_graphs

CHECKPOINT_FILES = ("config.json", "tokenizer.json", "model.safetensors")


def install(model: Pretrained, progress: Progress, *, source: Path | None = None) -> None:
    """Convert the model unless it is there and whole. `source` holds checkpoints, for the hub."""
    parent = model.folder.parent
    try:
        parent.mkdir(parents=True, exist_ok=True)
        with FileLock(parent / f".{model.name}.lock"):
            if (found := condition(model)) == "installed":
                return
            if found == "damaged":
                progress.notice(
                    f"The {model.role} model in {model.folder} is damaged. Replacing it."
                )
            prefix = f".{model.name}.partial-"
            for abandoned in parent.glob(f"{prefix}*"):
                shutil.rmtree(abandoned, ignore_errors=True)
            with tempfile.TemporaryDirectory(prefix=prefix, dir=parent) as name:
                scratch = Path(name)
                _convert(
                    model, _checkpoint(model, source, scratch, progress), scratch / "converted"
                )
                if found == "damaged":
                    model.folder.rename(scratch / "damaged")
                (scratch / "converted").rename(model.folder)
    except OSError as error:
        raise ModelError(
            f"Cannot install the {model.role} model in {parent}: {error.strerror or error}. "
            "Make room there, or set TELLINGS_MODELS to a folder that you can write."
        ) from error


def _checkpoint(model: Pretrained, source: Path | None, scratch: Path, progress: Progress) -> Path:
    if source is None:
        from tellings.models.hub import download

        download(model, CHECKPOINT_FILES, scratch, progress)
        return scratch
    for folder in (source / model.name, source / model.repository):
        if all((folder / name).is_file() for name in CHECKPOINT_FILES):
            return folder
    raise ModelError(
        f"{source} has no copy of {model.repository}. Put {', '.join(CHECKPOINT_FILES)} from "
        f"revision {model.revision} in {source / model.name}."
    )


def read_checkpoint(folder: Path) -> tuple[dict[str, Floats], dict[str, Any]]:
    weights = {
        name.removeprefix("bert.").removeprefix("deberta."): array.astype(np.float32)
        for name, array in load_file(folder / "model.safetensors").items()
    }
    return weights, json.loads((folder / "config.json").read_text("utf-8"))


def _convert(model: Pretrained, checkpoint: Path, target: Path) -> None:
    try:
        with (checkpoint / "model.safetensors").open("rb") as file:
            if file_digest(file, "sha256").hexdigest() != model.sha256:
                raise ValueError(f"its weights are not those of revision {model.revision}")
        weights, config = read_checkpoint(checkpoint)
        target.mkdir()
        for name, graph in build_graphs(weights, config, model):
            (target / f"{name}.onnx").write_bytes(graph.SerializeToString())
    except (KeyError, ValueError) as error:
        raise ModelError(
            f"{checkpoint} is not a whole copy of {model.repository} ({error}). Fetch it again."
        ) from error
    for table in ("word", "position", "token_type"):
        if (vectors := weights.get(f"embeddings.{table}_embeddings.weight")) is not None:
            np.save(target / f"{table}.npy", vectors.astype(np.float16))
    for name in ("config.json", "tokenizer.json"):
        shutil.copyfile(checkpoint / name, target / name)
    record_checksums(target)
