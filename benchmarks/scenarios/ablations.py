"""The default model trained again without each addition, all on the same smaller budget."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace
from functools import cache

import numpy as np

from benchmarks.scenarios.curriculum import default_families
from benchmarks.scenarios.trained import model_cache, shared_bank, trained
from tellings.evaluation.mixtures.mixture import Mixture
from tellings.models.arrays import Floats
from tellings.models.runtime import Models
from tellings.scenario.inputs import Encoded
from tellings.scenario.surface_features import SurfaceFeatures
from tellings.scenario.weights import ScenarioModel
from tellings.training.scenario.examples import Bank, Family, MixtureExample
from tellings.training.scenario.fitting import TrainingPlan

SHARE = 0.2


class ClassesOnly(Models):
    """The inference model's three logits, without its hidden state."""

    def read(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        read = super().read(pairs)
        read[:, 3:] = 0
        return read


class Sharing(Bank):
    """The shared bank's sentences, beside other models."""

    def examples(self, mixtures: Sequence[Mixture]) -> list[MixtureExample]:
        return shared_bank().examples(mixtures)


class Wordless(Sharing):
    """Sentences that have no word in common."""

    def examples(self, mixtures: Sequence[Mixture]) -> list[MixtureExample]:
        found = super().examples(mixtures)
        return [replace(e, sentences=list(map(_wordless, e.sentences))) for e in found]


@cache
def _wordless(sentence: Encoded) -> Encoded:
    sets = {field.name: np.zeros(0, np.int64) for field in fields(SurfaceFeatures)}
    blank = replace(sentence)
    vars(blank)["wording"] = SurfaceFeatures(**sets | {"surface": sentence.wording.surface})
    return blank


@cache
def _families() -> list[Family]:
    return default_families(SHARE)


def _unread() -> list[Family]:
    return [Family(f.name, [*f.mixtures, *list(f.read) * f.repeats]) for f in _families()]


def _synthetic_only() -> list[Family]:
    return [family for family in _unread() if family.name.startswith(("news", "stories"))]


def variants() -> Iterator[tuple[str, ScenarioModel, Bank]]:
    plan, bank = TrainingPlan(epochs=1), shared_bank()
    for name, own_plan, families, own_bank in [
        ("Everything", plan, _families, bank),
        ("No probes", plan, _families, Sharing(ClassesOnly(model_cache()))),
        ("No inference", plan, _unread, bank),
        ("No inference or rival mixtures", plan, _synthetic_only, bank),
        ("No camps", replace(plan, camp_layers=0), _families, bank),
        ("No own mistakes", replace(plan, own_mistakes=False), _families, bank),
        ("No word overlap", plan, _families, Wordless(bank.models)),
    ]:
        file_name = "ablation-" + name.lower().replace(" ", "-")
        yield name, trained(file_name, own_plan, families, own_bank), own_bank
