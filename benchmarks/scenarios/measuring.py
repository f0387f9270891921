"""The test sets, and a model's figures on one."""

import json
import random
from dataclasses import replace
from functools import cache
from statistics import fmean, stdev

from benchmarks.common import DATA
from benchmarks.scenarios.corpora import FOLDER
from benchmarks.scenarios.curriculum import synthetic
from benchmarks.scenarios.trained import shared_bank
from tellings.evaluation.mixtures import scoring
from tellings.evaluation.mixtures.files import read_mixtures
from tellings.evaluation.mixtures.mixture import Mixture
from tellings.models.catalogue import PRETRAINED
from tellings.models.learned import shipped
from tellings.scenario.option_names import BASELINES
from tellings.scenario.scorers import construct, select
from tellings.scenario.weights import ScenarioModel
from tellings.training.scenario.examples import Bank

RIVALS = ("rival-written", "rival-events", "rival-arguments", "rival-branches")
SWAPPED = "rival swapped"


@cache
def mixtures_of(name: str) -> list[Mixture]:
    """A test set, or "held-out CORPUS RECIPE", made from training documents that were set aside."""
    if name == SWAPPED:
        return _with_strangers(mixtures_of("rival-written"))
    if name.startswith("held-out"):
        _, corpus, recipe = name.split()
        return synthetic(corpus, recipe, 200, "dev")
    return read_mixtures(DATA / f"mixtures/{name}.jsonl.gz")


def _with_strangers(mixtures: list[Mixture]) -> list[Mixture]:
    """The paper's Table 8: the rival account gives way to a scenario on another topic."""
    rng, swapped = random.Random(0), []
    for own in mixtures:
        other = rng.choice([m for m in mixtures if set(m.candidates).isdisjoint(own.candidates)])
        strangers = (other.candidates[index] for index in other.target)
        kept = [s if i in own.target else next(strangers) for i, s in enumerate(own.candidates)]
        swapped.append(replace(own, candidates=tuple(kept)))
    return swapped


def selections(
    model: ScenarioModel,
    name: str,
    *,
    fixed: bool = True,
    bank: Bank | None = None,
    ordered: bool = False,
) -> list[list[int]]:
    """Reading for order is most of the work, and all but leaves F1 as it is."""
    used = ["order"] * (ordered or model.judged) + ["judge", "camps"] * model.judged
    graphs = "-".join(str(own.graph) for own in PRETRAINED)
    readers = " ".join([graphs, *(shipped(part).version for part in used)])
    saved = FOLDER / "selections" / f"{model.version} {name} {fixed} {ordered} {readers}.json"
    if not saved.exists():
        bank, mixtures, found = bank or shared_bank(), mixtures_of(name), []
        for mixture, example in zip(mixtures, bank.examples(mixtures), strict=True):
            count = len(mixture.target) if fixed else None
            if model.kind == "unif":
                found.append(select(model, bank.models, mixture.query, mixture.candidates, count))
                continue
            scenario = construct(model, bank.models, example.sentences, count, ordered=ordered)
            found.append([index - 1 for index in scenario if index])
        saved.parent.mkdir(exist_ok=True)
        saved.write_text(json.dumps(found))
    return json.loads(saved.read_text())


def f1(model: ScenarioModel, name: str, *, fixed: bool = True, bank: Bank | None = None) -> str:
    if not fixed and model.kind in BASELINES:
        return "–"
    found = selections(model, name, fixed=fixed, bank=bank)
    return interval(list(map(scoring.f1, mixtures_of(name), found)))


def f1_selecting_all(name: str) -> str:
    return interval([scoring.f1(m, range(len(m.candidates))) for m in mixtures_of(name)])


def order(model: ScenarioModel, name: str, *, fixed: bool = True) -> tuple[str, str]:
    """Kendall's τ, and Spearman's ρ between it and F1."""
    mixtures, found = mixtures_of(name), selections(model, name, fixed=fixed, ordered=True)
    taus = [tau for tau in map(scoring.kendall_tau, mixtures, found) if tau is not None]
    figures = scoring.score(mixtures, {m.id: s for m, s in zip(mixtures, found, strict=True)})
    return interval(taus), short(figures["rho"], 2)


def interval(values: list[float]) -> str:
    """The mean, and the half-width of its 95% confidence interval."""
    return f"{short(fmean(values), 3)} ±{short(1.96 * stdev(values) / len(values) ** 0.5, 2)}"


def short(value: float, digits: int) -> str:
    return f"{value:.{digits}f}".replace("0.", ".")
