"""The pretrained models, each pinned to one revision."""

from dataclasses import dataclass
from pathlib import Path

from tellings.core.paths import models_folder


@dataclass(frozen=True, slots=True)
class Pretrained:
    role: str
    repository: str
    revision: str
    sha256: str  # of model.safetensors
    megabytes: int
    max_tokens: int
    graph: int = 1  # Raise it when the graph changes: converted models and cached outputs go by it.
    tuned: range = range(0)  # the layers that our low-rank updates change.

    @property
    def version(self) -> str:
        return f"{self.repository}@{self.revision[:12]}"

    @property
    def name(self) -> str:
        return self.repository.partition("/")[2]

    @property
    def folder(self) -> Path:
        """Where the converted model lives. It exists only when it is whole."""
        return models_folder() / f"{self.name}-{self.revision[:12]}-int8-v{self.graph}"


ENCODER = Pretrained(
    "encoder",
    "sentence-transformers/all-MiniLM-L6-v2",
    "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    megabytes=91,
    max_tokens=256,
)
RERANKER = Pretrained(
    "re-ranker",
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
    megabytes=92,
    max_tokens=320,
    graph=2,
    tuned=range(6),
)
INFERENCE = Pretrained(
    "inference",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707",
    megabytes=378,
    max_tokens=160,
    graph=5,
    tuned=range(7, 12),
)
PRETRAINED = (ENCODER, RERANKER, INFERENCE)
