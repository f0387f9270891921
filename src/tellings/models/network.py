"""One converted model, loaded and run on one input at a time."""

import json
from functools import cached_property
from threading import Lock
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

from tellings.core.errors import ModelError
from tellings.core.progress import Progress
from tellings.models.arrays import Floats
from tellings.models.catalogue import Pretrained
from tellings.models.checksums import condition

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

Input = str | tuple[str, str]

# Tokenising is linear, but nothing this far into a text survives truncation.
CHARACTERS_PER_TOKEN = 24


class Network:
    def __init__(self, model: Pretrained) -> None:
        self._model = model
        try:
            self._config = json.loads((model.folder / "config.json").read_text("utf-8"))
            self._tokenizer = Tokenizer.from_file(str(model.folder / "tokenizer.json"))
            self._tables = {
                file.stem: np.asarray(np.load(file, mmap_mode="r"))
                for file in model.folder.glob("*.npy")
            }
            self._words = self._tables["word"]
        except Exception as error:  # tokenizers raises the bare class
            raise self._damaged(error) from error
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(model.max_tokens)

    @cached_property
    def session(self) -> "InferenceSession":
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False
        options.log_severity_level = 4
        # The graph is written in fused operators already.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        path = str(self._model.folder / "model.onnx")
        try:
            return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors have no common base
            raise self._damaged(error) from error

    def labels(self) -> list[str]:
        """A classifier's classes, in the order of its logits."""
        return [label for _, label in sorted(self._config["id2label"].items())]

    def word_vectors(self, text: str) -> Floats:
        """The vector that each of the text's word pieces has before any context."""
        ids = self._tokenizer.encode(self._clip(text), add_special_tokens=False).ids
        return np.asarray(self._words[ids], np.float32)

    def run(self, item: Input) -> Floats:
        tokens = self._tokens(item)
        embedded = self._words[tokens.ids].astype(np.float32)
        feed: dict[str, NDArray[Any]] = {"embedded": embedded[None]}
        if "position" in self._tables:
            embedded += self._tables["position"][: len(tokens)]
            embedded += self._tables["token_type"][tokens.type_ids]
        else:
            feed |= self._relative_positions(len(tokens))
            second = np.array(tokens.type_ids, np.float32)
            for name, own in (("premise", 1 - second), ("hypothesis", second)):
                feed[name] = (own / own.sum())[None, None]
        return np.asarray(self.session.run(None, feed)[0], np.float32).ravel()

    def _tokens(self, item: Input) -> Encoding:
        if isinstance(item, str):
            return self._tokenizer.encode(self._clip(item))
        return self._tokenizer.encode(self._clip(item[0]), self._clip(item[1]))

    def _clip(self, text: str) -> str:
        clipped = text[: self._model.max_tokens * CHARACTERS_PER_TOKEN]
        return " ".join(clipped.encode("utf-8", "replace").decode().split())

    def _relative_positions(self, length: int) -> dict[str, NDArray[np.int64]]:
        places = np.arange(length, dtype=np.int64)
        offsets = places[:, None] - places + length - 1
        shape = (1, self._config["num_attention_heads"], length, length)
        return {
            "nearest": np.array([self._model.max_tokens - length], np.int64),
            "furthest": np.array([self._model.max_tokens + length - 1], np.int64),
            "offsets": np.ascontiguousarray(np.broadcast_to(offsets, shape)),
            "mirrored": np.ascontiguousarray(np.broadcast_to(offsets.T, shape)),
        }

    def _damaged(self, error: Exception) -> ModelError:
        return ModelError(
            f"The {self._model.role} model in {self._model.folder} is damaged ({error}). "
            "Delete that folder, and it will be fetched again."
        )


_loaded: dict[object, Network] = {}
_loading = Lock()


def load(model: Pretrained, progress: Progress) -> Network:
    """The process's one copy of a model, installed first where it is missing or damaged."""
    with _loading:
        if model.folder not in _loaded:
            if (found := condition(model)) != "installed":
                from tellings.models.install import install

                try:
                    install(model, progress)
                except ModelError as error:
                    if found != "damaged":
                        raise
                    raise ModelError(
                        f"The {model.role} model in {model.folder} is damaged. {error}"
                    ) from error
            _loaded[model.folder] = Network(model)
        return _loaded[model.folder]
