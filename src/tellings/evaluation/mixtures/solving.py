"""Solving a file of mixtures, each alone."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress

from tellings.core.limits import CACHE_BYTES
from tellings.core.paths import cache_folder
from tellings.core.progress import SILENT, Progress
from tellings.evaluation.mixtures.mixture import Puzzle
from tellings.models.runtime import Models
from tellings.scenario.scorers import select
from tellings.scenario.weights import ScenarioModel
from tellings.store.local.cache import DiskCache


@contextmanager
def cached_models(progress: Progress = SILENT) -> Iterator[Models]:
    """Mixtures belong to no library, so their model outputs share one cache."""
    folder = cache_folder() / "mixtures"
    with suppress(OSError):  # The cache does without.
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(DiskCache(folder, CACHE_BYTES)) as cache:
        yield Models(cache, progress)


def solve_all(
    model: ScenarioModel, models: Models, puzzles: Sequence[Puzzle], progress: Progress = SILENT
) -> dict[str | int, list[int]]:
    selections = {}
    for done, puzzle in enumerate(puzzles, 1):
        selected = select(model, models, puzzle.query, puzzle.candidates, puzzle.count)
        selections[puzzle.id] = selected
        progress.update("Solving mixtures", done, len(puzzles))
    return selections
