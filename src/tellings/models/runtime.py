"""The three pretrained models behind one cached interface."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from hashlib import blake2b
from typing import TYPE_CHECKING

import numpy as np

from tellings.core.cache import Cache
from tellings.core.progress import SILENT, Progress
from tellings.models.arrays import Floats, unit
from tellings.models.catalogue import ENCODER, INFERENCE, RERANKER, Pretrained
from tellings.models.learned import Learned

if TYPE_CHECKING:
    from tellings.models.network import Input, Network

DIMENSIONS = 384
HIDDEN = 768
READING = 2 * HIDDEN
SAVE_EVERY = 256


class Models:
    """Outputs are rounded to the half precision of the cache, so cached or not they are equal."""

    def __init__(self, cache: Cache, progress: Progress = SILENT) -> None:
        self._cache = cache
        self._progress = progress
        self._used: dict[str, str] = {}
        self.asked: Counter[str] = Counter()  # inputs by role, cached or not
        self.computed: Counter[str] = Counter()

    def encode(self, texts: Sequence[str]) -> Floats:
        """A unit vector for each text."""
        vectors = self._outputs(ENCODER, "Encoding", texts, lambda net, text: net.run(text))
        return unit(vectors.reshape(len(texts), DIMENSIONS))

    def rerank(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """A relevance logit for each (query, passage)."""
        return self._outputs(RERANKER, "Re-ranking", pairs, lambda net, pair: net.run(pair))

    def read(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """For each (premise, hypothesis), the stock model's logits of contradiction, entailment
        and neither, and then READING hidden values."""

        def in_our_order(network: "Network", pair: "Input") -> Floats:
            output = network.run(pair)
            output[:3] = output[np.argsort(network.labels())]
            return output

        outputs = self._outputs(INFERENCE, "Comparing sentences", pairs, in_our_order)
        return outputs.reshape(len(pairs), 3 + READING)

    def tuned(self, model: Pretrained, tuning: Learned, pairs: Sequence[tuple[str, str]]) -> Floats:
        """A row of logits for each pair, from a model with our updates and head."""
        task = "Comparing sentences" if model is INFERENCE else "Reading sentences"
        outputs = self._outputs(
            model, task, pairs, lambda net, pair: self._run_tuned(net, pair, tuning), tuning.version
        )
        return outputs.reshape(len(pairs), len(tuning["offset"]))

    def word_vectors(self, text: str) -> Floats:
        """The encoder's vector for each word piece of a text, without context."""
        return self._network(ENCODER).word_vectors(text)

    def word_sums(self, texts: Sequence[str]) -> Floats:
        """The sum of each text's word vectors."""
        sums = [self.word_vectors(text).sum(axis=0) for text in texts]
        return np.array(sums, np.float32).reshape(len(texts), DIMENSIONS)

    def uses(self, role: str, version: str) -> None:
        """Record one of our own models, so that the report names it too."""
        self._used[role] = version

    def versions(self) -> dict[str, str]:
        """The models that were asked anything, by role."""
        return dict(sorted(self._used.items()))

    def _network(self, model: Pretrained) -> "Network":
        from tellings.models.network import load

        return load(model, self._progress)

    def _run_tuned(self, network: "Network", pair: "Input", tuning: Learned) -> Floats:
        return network.run(pair, tuning)

    def _outputs(
        self,
        model: Pretrained,
        task: str,
        items: Sequence["Input"],
        run: Callable[["Network", "Input"], Floats],
        variant: str = "",
    ) -> Floats:
        if items:
            self.uses(model.role, model.version)
            self.asked[model.role] += len(items)
        name = model.folder.name + variant
        keys = [_key(name, item) for item in items]
        known = self._cache.get(keys)
        missing = [(k, v) for k, v in dict(zip(keys, items, strict=True)).items() if k not in known]
        if missing:
            network = self._network(model)
            pool = ThreadPoolExecutor(cores())
            try:
                for first in range(0, len(missing), SAVE_EVERY):
                    batch, fresh = missing[first : first + SAVE_EVERY], dict[bytes, bytes]()
                    outputs = pool.map(lambda entry: run(network, entry[1]), batch)
                    for (key, _item), output in zip(batch, outputs, strict=True):
                        fresh[key] = output.astype("<f2").tobytes()
                        self._progress.update(task, first + len(fresh), len(missing))
                    self._cache.put(fresh)
                    known |= fresh
            finally:
                pool.shutdown(cancel_futures=True)
            self.computed[model.role] += len(missing)
        return np.frombuffer(b"".join(known[key] for key in keys), "<f2").astype(np.float32)


def _key(model: str, item: "Input") -> bytes:
    return blake2b(ascii((model, item)).encode(), digest_size=16).digest()


def cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
