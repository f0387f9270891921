"""Models trained for the tables, each once."""

import sys
from collections.abc import Callable, Sequence
from functools import cache

from benchmarks.scenarios.corpora import FOLDER, unmixed_news
from benchmarks.scenarios.curriculum import default_families, synthetic
from tellings.core.progress import Progress
from tellings.models.runtime import Models
from tellings.scenario.weights import ScenarioModel, load_model, to_bytes
from tellings.store.local.cache import DiskCache
from tellings.training.scenario.examples import Bank, Family
from tellings.training.scenario.fitting import TrainingPlan, train

PAPER_MIXTURES = 3000  # from each corpus


class Notices(Progress):
    def notice(self, message: str) -> None:
        print(message, file=sys.stderr, flush=True)


@cache
def model_cache() -> DiskCache:
    FOLDER.mkdir(parents=True, exist_ok=True)
    return DiskCache(FOLDER)


@cache
def shared_bank() -> Bank:
    return Bank(Models(model_cache()))


def trained(
    name: str,
    plan: TrainingPlan,
    families: Callable[[], Sequence[Family]],
    bank: Bank | None = None,
) -> ScenarioModel:
    """Delete the file in FOLDER to train again."""
    path, checkpoint = FOLDER / f"{name}.safetensors", FOLDER / f"{name}.checkpoint"
    if not path.exists():
        bank, progress = bank or shared_bank(), Notices()
        progress.notice(f"Training {name}")
        unmixed = unmixed_news() if name == "default" else []
        model = train(
            plan, families(), [], bank, unmixed=unmixed, checkpoint=checkpoint, progress=progress
        )
        path.write_bytes(to_bytes(model))
        checkpoint.unlink()
    return load_model(path)


def paper_model(kind: str, corpora: Sequence[str], recipe: str, longer: int = 1) -> ScenarioModel:
    def families() -> list[Family]:
        return [Family(c, synthetic(c, recipe, longer * PAPER_MIXTURES)) for c in corpora]

    name = "-".join([kind, *corpora, recipe]) + (f"-x{longer}" if longer > 1 else "")
    return trained(name, TrainingPlan(kind=kind, epochs=1), families)


def shipped_model(kind: str) -> ScenarioModel:
    """The paper's models ship as its final one was trained: jointly, on hybrids of four."""
    if kind == "default":
        return trained(kind, TrainingPlan(epochs=3), default_families)
    return paper_model(kind, ("news", "stories"), "4", longer=4 if kind == "comp-ins-rn" else 1)
