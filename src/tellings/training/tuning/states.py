"""What the frozen layers make of each pair, kept on disk: they are most of a reading's cost."""

from hashlib import blake2b
from pathlib import Path

import numpy as np

from tellings.models.arrays import Floats
from tellings.models.catalogue import INFERENCE
from tellings.models.learned import Learned
from tellings.models.network import Input, Network
from tellings.models.runtime import HIDDEN, Models
from tellings.store.local.cache import DiskCache


class TrainingModels(Models):
    """Models that keep their work in a folder, so that a stopped run goes on at little cost."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        (states := folder / INFERENCE.folder.name).mkdir(parents=True, exist_ok=True)
        super().__init__(DiskCache(folder))
        self._states = DiskCache(states)

    def states(self, network: Network, pair: Input) -> Floats:
        if not network.model.tuned.start:
            return network.start(pair)
        key = blake2b(ascii(pair).encode(), digest_size=16).digest()
        if not (known := self._states.get([key])):
            self._states.put(known := {key: network.start(pair).astype("<f2").tobytes()})
        return np.frombuffer(known[key], "<f2").astype(np.float32).reshape(-1, HIDDEN)

    def _run_tuned(self, network: Network, pair: Input, tuning: Learned) -> Floats:
        return network.finish(pair, self.states(network, pair), tuning)
