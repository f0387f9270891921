"""The training loop: seeded, validated after each epoch, and resumable."""

import json
import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from hashlib import sha256
from pathlib import Path
from statistics import fmean

import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file

from tellings.core.progress import SILENT, Progress
from tellings.evaluation.mixtures.mixture import Mixture, Sentences
from tellings.evaluation.mixtures.scoring import f1
from tellings.models.arrays import Floats
from tellings.scenario.scorers import construct
from tellings.scenario.surface_features import rarity_table
from tellings.scenario.weight_shapes import CAMP_LAYERS, FIXED, shapes_of
from tellings.scenario.weights import ScenarioModel
from tellings.training.scenario.examples import Bank, Family, MixtureExample, batches
from tellings.training.scenario.losses import batch_loss
from tellings.training.scenario.probes import fit_probes
from tellings.training.scenario.starting import starting_weights
from tellings.training.scenario.story_position import fit_places

RATES = {"default": 4e-3, "pairwise": 1e-3}
PAPER_RATE = 1.5e-3


@dataclass(frozen=True, slots=True, kw_only=True)
class TrainingPlan:
    kind: str = "default"
    epochs: int = 3
    seed: int = 0
    camp_layers: int = CAMP_LAYERS
    own_mistakes: bool = True


def train(
    plan: TrainingPlan,
    families: Sequence[Family],
    validation: Sequence[Mixture],
    bank: Bank,
    *,
    unmixed: Sequence[Sentences] = (),
    checkpoint: Path | None = None,
    progress: Progress = SILENT,
) -> ScenarioModel:
    """Several families make for joint training. `checkpoint` is written after each epoch.

    `unmixed` scenarios, which stand in no mixture, teach the default model more of order.
    """
    torch.set_num_threads(1)  # The matrices are small, and sums then add up in one order.
    groups, start = _prepare(plan, families, unmixed, bank)
    w = {
        name: torch.tensor(array, requires_grad=name not in FIXED) for name, array in start.items()
    }
    learned = {name: tensor for name, tensor in w.items() if name not in FIXED}
    rate = RATES.get(plan.kind, PAPER_RATE)
    decay = 0.05 if plan.kind in RATES else 0.0
    optimiser = torch.optim.AdamW(learned.values(), rate, weight_decay=decay)
    job = _name_job(plan, families, unmixed)
    done = _resume(checkpoint, job, learned, optimiser) if checkpoint else 0
    if done:
        progress.notice(f"Resuming after epoch {done}, from {checkpoint}.")

    for epoch in range(done, plan.epochs):
        rng = random.Random(f"{plan.seed}/{epoch}")
        torch.manual_seed(rng.getrandbits(63))
        steps, losses = list(batches(groups, rng)), []
        for step, batch in enumerate(steps):
            along = (epoch + (step + 0.5) / len(steps)) / plan.epochs
            optimiser.param_groups[0]["lr"] = rate * min(along / 0.03, 1 - along)
            optimiser.zero_grad()
            loss = batch_loss(plan.kind, w, batch, rng, own_mistakes=plan.own_mistakes)
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(learned.values(), 1.0)
            optimiser.step()
            losses.append(loss.item())
            progress.update(f"Epoch {epoch + 1} of {plan.epochs}", step + 1, len(steps))
        if checkpoint:
            _save(checkpoint, job, epoch + 1, learned, optimiser)
        report = f"Epoch {epoch + 1} of {plan.epochs}: loss {fmean(losses):.3f}"
        if validation:
            report += f", validation F1 {validate(_model(plan, w), validation, bank):.3f}"
        progress.notice(report)
    return _model(plan, w)


def validate(model: ScenarioModel, mixtures: Sequence[Mixture], bank: Bank) -> float:
    """Fixed-count F1."""
    scores = []
    for mixture, example in zip(mixtures, bank.examples(mixtures), strict=True):
        count = len(mixture.target)
        scenario = construct(model, bank.models, example.sentences, count, ordered=False)
        scores.append(f1(mixture, [index - 1 for index in scenario if index]))
    return fmean(scores)


def _prepare(
    plan: TrainingPlan, families: Sequence[Family], unmixed: Sequence[Sentences], bank: Bank
) -> tuple[list[list[MixtureExample]], dict[str, Floats]]:
    if plan.kind != "default":
        groups = [bank.examples([*family.mixtures, *family.read]) for family in families]
        return groups, starting_weights(plan.kind, shapes_of(plan.kind), plan.seed)
    groups = [bank.examples(family.mixtures) for family in families]
    rivals = [family for family in families if family.read]
    probes, stances = fit_probes([family.read for family in rivals], bank.models)
    for family, cues in zip(rivals, stances, strict=True):
        pairs = zip(bank.examples(family.read), cues, strict=True)
        groups += [[replace(example, stance=stance) for example, stance in pairs]] * family.repeats
    sentences = {s.text: s for group in groups for example in group for s in example.sentences}
    rarity = rarity_table(sentence.wording for sentence in sentences.values())
    examples = (example for group in groups for example in group if example.ordered)
    told = (tuple(e.sentences[i].text for i in own) for e in examples for own in e.scenarios)
    places = fit_places([*dict.fromkeys(told), *unmixed])
    shapes = shapes_of(plan.kind, probes=len(rivals), camp_layers=plan.camp_layers)
    weights = starting_weights(plan.kind, shapes, plan.seed)
    return groups, weights | {"rarity": rarity, "places": places, "probes": probes}


def _model(plan: TrainingPlan, w: dict[str, torch.Tensor]) -> ScenarioModel:
    return ScenarioModel(plan.kind, {name: t.detach().numpy().copy() for name, t in w.items()})


def _name_job(plan: TrainingPlan, families: Sequence[Family], unmixed: Sequence[Sentences]) -> str:
    digest = sha256(json.dumps([asdict(plan), unmixed]).encode())
    for family in families:
        for part in (family.repeats, *family.mixtures, "read", *family.read):
            digest.update(ascii(part).encode())
    return digest.hexdigest()


def _save(
    path: Path, job: str, epoch: int, w: dict[str, torch.Tensor], optimiser: torch.optim.Optimizer
) -> None:
    moments = {f"{n}/{key}": v for n, t in w.items() for key, v in optimiser.state[t].items()}
    partial = path.with_name(f"{path.name}.partial")
    save_file(w | moments, partial, {"job": job, "epoch": str(epoch)})
    partial.replace(path)


def _resume(
    path: Path, job: str, w: dict[str, torch.Tensor], optimiser: torch.optim.Optimizer
) -> int:
    """The epochs done, where the checkpoint is whole and of this very job."""
    try:
        with safe_open(path, "numpy") as file:
            note = file.metadata() or {}
        if note.get("job") != job:
            return 0
        saved = load_file(path)
    except (OSError, SafetensorError):
        return 0
    for name, tensor in saved.items():
        weight, _, moment = name.partition("/")
        if moment:
            optimiser.state[w[weight]][moment] = tensor.clone()
        else:
            w[weight].data.copy_(tensor)
    return int(note["epoch"])
