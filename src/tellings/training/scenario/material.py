"""What a user gives to train on, as families of mixtures."""

from collections.abc import Sequence
from pathlib import Path

from tellings.core.errors import InputError
from tellings.core.progress import Progress
from tellings.evaluation.mixtures.corpus import read_scenarios
from tellings.evaluation.mixtures.files import json_lines, read_mixtures
from tellings.evaluation.mixtures.mixture import Mixture
from tellings.evaluation.mixtures.recipes import make_splits
from tellings.readers.options import ReadOptions
from tellings.scenario.stance import MAX_READ
from tellings.training.scenario.examples import Family

MAX_VALIDATION = 300  # mixtures from each path


def gather_material(
    paths: Sequence[Path], recipe: str, seed: int, options: ReadOptions, progress: Progress
) -> tuple[list[Family], list[Mixture]]:
    """A family to train on from each path, and the mixtures to validate on."""
    families, validation = [], []
    for path in paths:
        if (path / "train.jsonl").is_file() and _holds_mixtures(path / "train.jsonl"):
            train, dev = read_mixtures(path / "train.jsonl"), read_mixtures(path / "dev.jsonl")
        elif _holds_mixtures(path):
            # Its lines share sentences, so none of them can be held out.
            train, dev = read_mixtures(path), []
        else:
            scenarios = read_scenarios([path], seed=seed, options=options, progress=progress)
            splits = make_splits(scenarios, recipe, len(scenarios), seed=seed)
            train, dev = splits["train"], splits["dev"]
        families.append(Family(path.name, train))
        validation += dev[:MAX_VALIDATION]
    return families, validation


def rival_family(path: Path) -> Family:
    mixtures = read_mixtures(path)
    for mixture in mixtures:
        if len(mixture.candidates) > MAX_READ:
            raise InputError(
                f"{path}: mixture {mixture.id!r} has {len(mixture.candidates)} candidates, and "
                f"--rivals takes at most {MAX_READ}. Shorten it, or give the file as a PATH."
            )
    return Family(path.name, [], mixtures)


def _holds_mixtures(path: Path) -> bool:
    try:
        first = next(json_lines(path), None)
    except InputError:
        return False
    return first is not None and "candidates" in first.fields
