"""From a checkpoint, on the hub or in a folder, to a converted model that is whole or absent."""

import json
import shutil
import tempfile
from hashlib import file_digest
from pathlib import Path

import numpy as np
from filelock import FileLock
from safetensors.numpy import load_file

from tellings.core.errors import ModelError
from tellings.core.progress import Progress
from tellings.models.catalogue import Pretrained
from tellings.models.graph import build_graph
from tellings.models.hub import download

CHECKPOINT_FILES = ("config.json", "tokenizer.json", "model.safetensors")


def install(model: Pretrained, progress: Progress, *, source: Path | None = None) -> None:
    """Convert the model unless that is done. `source` holds checkpoints in place of the hub."""
    parent = model.folder.parent
    try:
        parent.mkdir(parents=True, exist_ok=True)
        with FileLock(parent / f".{model.name}.lock"):
            if model.folder.is_dir():
                return
            prefix = f".{model.name}.partial-"
            for abandoned in parent.glob(f"{prefix}*"):
                shutil.rmtree(abandoned, ignore_errors=True)
            with tempfile.TemporaryDirectory(prefix=prefix, dir=parent) as name:
                scratch = Path(name)
                if source is None:
                    download(model, CHECKPOINT_FILES, scratch, progress)
                checkpoint = scratch if source is None else _find_checkpoint(model, source)
                _convert(model, checkpoint, scratch / "converted")
                (scratch / "converted").rename(model.folder)
    except OSError as error:
        raise ModelError(
            f"Cannot install the {model.role} model in {parent}: {error.strerror or error}. "
            "Make room there, or set TELLINGS_MODELS to a folder that you can write."
        ) from error


def _find_checkpoint(model: Pretrained, source: Path) -> Path:
    for folder in (source / model.name, source / model.repository):
        if all((folder / name).is_file() for name in CHECKPOINT_FILES):
            return folder
    raise ModelError(
        f"{source} has no copy of {model.repository}. Put {', '.join(CHECKPOINT_FILES)} from "
        f"revision {model.revision} in {source / model.name}."
    )


def _convert(model: Pretrained, checkpoint: Path, target: Path) -> None:
    try:
        with (checkpoint / "model.safetensors").open("rb") as file:
            if file_digest(file, "sha256").hexdigest() != model.sha256:
                raise ValueError(f"its weights are not those of revision {model.revision}")
        config = json.loads((checkpoint / "config.json").read_text("utf-8"))
        weights = {
            name.removeprefix("bert.").removeprefix("deberta."): array.astype(np.float32)
            for name, array in load_file(checkpoint / "model.safetensors").items()
        }
        graph = build_graph(weights, config, model.max_tokens)
    except (KeyError, ValueError) as error:
        raise ModelError(
            f"{checkpoint} is not a whole copy of {model.repository} ({error}). Fetch it again."
        ) from error
    target.mkdir()
    (target / "model.onnx").write_bytes(graph.SerializeToString())
    for table in ("word", "position", "token_type"):
        if (vectors := weights.get(f"embeddings.{table}_embeddings.weight")) is not None:
            np.save(target / f"{table}.npy", vectors.astype(np.float16))
    for name in ("config.json", "tokenizer.json"):
        shutil.copyfile(checkpoint / name, target / name)
