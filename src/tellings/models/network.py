"""One converted model, loaded and run on one input at a time."""

import json
from collections.abc import Mapping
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
from tellings.models.learned import Learned

if TYPE_CHECKING:
    from onnxruntime import InferenceSession

Input = str | tuple[str, str]

# Tokenising is linear, but nothing this far into a text survives truncation.
CHARACTERS_PER_TOKEN = 24


class Network:
    def __init__(self, model: Pretrained) -> None:
        self.model = model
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
        self._sessions: dict[str, InferenceSession] = {}
        self._opening = Lock()

    def labels(self) -> list[str]:
        """A classifier's classes, in the order of its logits."""
        return [label for _, label in sorted(self._config["id2label"].items())]

    def word_vectors(self, text: str) -> Floats:
        """The vector that each of the text's word pieces has before any context."""
        ids = self._tokenizer.encode(self._clip(text), add_special_tokens=False).ids
        return np.asarray(self._words[ids], np.float32)

    def run(self, item: Input, tuning: Learned | None = None) -> Floats:
        if tuning is None:
            return self._step("model", self._feed(item)).ravel()
        return self.finish(item, self.start(item), tuning)

    def start(self, item: Input) -> Floats:
        """Each token's vector as it enters the tuned layers."""
        return self._step("frozen", self._feed(item)).squeeze(0)

    def finish(self, item: Input, states: Floats, tuning: Learned) -> Floats:
        feed = {**self._feed(item), **tuning.arrays, "states": states[None]}
        return self._step("tuned", feed).ravel()

    def second_text(self, item: Input) -> Floats:
        """For each token, 1 if it is of a pair's second text."""
        return np.array(self._tokens(item).type_ids, np.float32)

    def _feed(self, item: Input) -> dict[str, NDArray[Any]]:
        tokens = self._tokens(item)
        embedded = self._words[tokens.ids].astype(np.float32)
        feed: dict[str, NDArray[Any]] = {"embedded": embedded[None]}
        if "position" in self._tables:
            embedded += self._tables["position"][: len(tokens)]
            embedded += self._tables["token_type"][tokens.type_ids]
        else:
            feed |= self._relative_positions(len(tokens))
        if not isinstance(item, str):
            second = np.array(tokens.type_ids, np.float32)
            for name, own in (("first", 1 - second), ("second", second)):
                feed[name] = (own / own.sum())[None, None]
        return feed

    def _step(self, graph: str, feed: Mapping[str, NDArray[Any]]) -> Floats:
        with self._opening:
            if graph not in self._sessions:
                try:
                    self._sessions[graph] = open_session(str(self.model.folder / f"{graph}.onnx"))
                except Exception as error:  # onnxruntime's errors have no common base
                    raise self._damaged(error) from error
        session = self._sessions[graph]
        wanted = {own.name: feed[own.name] for own in session.get_inputs()}
        return np.asarray(session.run(None, wanted)[0], np.float32)

    def _tokens(self, item: Input) -> Encoding:
        if isinstance(item, str):
            return self._tokenizer.encode(self._clip(item))
        return self._tokenizer.encode(self._clip(item[0]), self._clip(item[1]))

    def _clip(self, text: str) -> str:
        clipped = text[: self.model.max_tokens * CHARACTERS_PER_TOKEN]
        return " ".join(clipped.encode("utf-8", "replace").decode().split())

    def _relative_positions(self, length: int) -> dict[str, NDArray[np.int64]]:
        places = np.arange(length, dtype=np.int64)
        offsets = places[:, None] - places + length - 1
        shape = (1, self._config["num_attention_heads"], length, length)
        return {
            "nearest": np.array([self.model.max_tokens - length], np.int64),
            "furthest": np.array([self.model.max_tokens + length - 1], np.int64),
            "offsets": np.ascontiguousarray(np.broadcast_to(offsets, shape)),
            "mirrored": np.ascontiguousarray(np.broadcast_to(offsets.T, shape)),
        }

    def _damaged(self, error: Exception) -> ModelError:
        return ModelError(
            f"The {self.model.role} model in {self.model.folder} is damaged ({error}). "
            "Delete that folder, and it will be fetched again."
        )


def open_session(graph: str | bytes) -> "InferenceSession":
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 4
    # The graph is written in fused operators already.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])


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
