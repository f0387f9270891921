import json
import pickle
import random

import numpy as np
import pytest
import torch
from safetensors.numpy import save
from support import ROOT

from tellings.core.errors import ModelError, UsageError
from tellings.core.progress import Progress
from tellings.evaluation.mixtures.files import format_mixtures
from tellings.evaluation.mixtures.recipes import make_mixtures, mix
from tellings.scenario import default, paper
from tellings.scenario.inputs import default_inputs, paper_inputs
from tellings.scenario.option_names import TRAINABLE
from tellings.scenario.scorers import PAPER, stance_of
from tellings.scenario.state import State, state_of
from tellings.scenario.weights import NOTE, ScenarioModel, load_model, to_bytes
from tellings.training.scenario.examples import Bank, Family, MixtureExample
from tellings.training.scenario.fitting import TrainingPlan, train, validate
from tellings.training.scenario.losses import tensors

LINES = (ROOT / "training-data/branches.jsonl").read_text("utf-8").splitlines()
BRANCHES = [[tuple(branch) for branch in json.loads(line)["branches"]] for line in LINES[:110]]
STORIES = [first for first, _ in BRANCHES]
TRAIN = make_mixtures(STORIES[:90], "w18", 300, seed=0)
HELD_OUT = make_mixtures(STORIES[90:], "w18", 40, seed=0)


@pytest.fixture(scope="module")
def bank(models):
    return Bank(models)


@pytest.mark.parametrize("kind", TRAINABLE)
def test_inference_equals_the_training_models_scores(kind, bank, models):
    model = load_model(kind)
    w = {name: torch.from_numpy(array) for name, array in model.weights.items()}
    sentences = bank.examples(HELD_OUT[:1])[0].sentences
    stance = stance_of(model, models, [s.text for s in sentences])
    batch = tensors(kind, w, [MixtureExample(sentences, [[0]], True, stance)])
    if kind == "pairwise":
        ours = [paper.pairwise_chances(model.weights, paper_inputs(sentences)["vectors"], 0)]
        theirs = [paper.pairwise_chances(w, batch["vectors"][0], 0)]
    else:
        forward, inputs = PAPER.get(kind, default.default), paper_inputs(sentences)
        if kind == "default":
            inputs = default_inputs(sentences, model.weights, stance)
        state = state_of([[[2, 0, 5]]], len(sentences))
        ours = forward(model.weights, {name: a[None] for name, a in inputs.items()}, state)
        theirs = forward(w, batch, State(*map(torch.from_numpy, state)))
    for mine, trained in zip(ours, theirs, strict=True):
        assert isinstance(mine, np.ndarray)
        assert mine == pytest.approx(trained.numpy(), abs=2e-3)


@pytest.mark.parametrize("kind", TRAINABLE)
def test_training_lowers_the_loss_and_beats_chance(kind, bank):
    class Losses(Progress, list):
        def notice(self, message):
            self.append(float(message.rpartition(" ")[2]))

    losses = Losses()
    model = train(
        TrainingPlan(kind=kind, epochs=3), [Family("s", TRAIN)], [], bank, progress=losses
    )
    assert losses[-1] < losses[0]
    assert validate(model, HELD_OUT, bank) > 0.7  # chance is 3/7


def test_a_stopped_run_resumes_to_the_same_weights(bank, tmp_path):
    class Stop(Progress):
        def update(self, task, done, total=None):
            if task.startswith("Epoch 2"):
                raise KeyboardInterrupt

    class Heard(Progress, list):
        notice = list.append

    job, checkpoint, heard = (
        (TrainingPlan(epochs=2), [Family("s", TRAIN[:60])], [], bank),
        tmp_path / "c",
        Heard(),
    )
    with pytest.raises(KeyboardInterrupt):
        train(*job, checkpoint=checkpoint, progress=Stop())
    resumed = train(*job, checkpoint=checkpoint, progress=heard)
    assert heard[0].startswith("Resuming after epoch 1")
    assert to_bytes(resumed) == to_bytes(train(*job))
    other_seed = train(TrainingPlan(epochs=2, seed=1), *job[1:], checkpoint=checkpoint)
    assert to_bytes(other_seed) != to_bytes(resumed)


def test_a_user_trains_on_documents_and_passes_the_result_on(cli, tmp_path):
    documents, weights = tmp_path / "stories.jsonl", tmp_path / "mine.safetensors"
    documents.write_text("\n".join(json.dumps({"text": " ".join(story)}) for story in STORIES))
    rivals = [mix(str(n), pair, random.Random(n)) for n, pair in enumerate(BRANCHES[:3])]
    (tmp_path / "rivals.jsonl").write_text(format_mixtures(rivals))
    options = ["--recipe", "w18", "--epochs", 2, "--rivals", tmp_path / "rivals.jsonl"]
    result = cli("train", "scenario", documents, *options, "-o", weights)
    assert "validation F1" in result.stderr
    assert load_model(weights).weights["probes"].any()
    assert not list(tmp_path.glob("*.checkpoint"))
    solved = cli("mixtures", "solve", tmp_path / "rivals.jsonl", "--model", weights)
    assert [len(json.loads(line)["selected"]) for line in solved.stdout.splitlines()] == [3] * 3


def altered(**changes):
    return to_bytes(ScenarioModel("comp", {**load_model("comp").weights, **changes}))


def noted(**note):
    return save(dict(load_model("comp").weights), {NOTE: json.dumps({"kind": "comp", **note})})


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: altered()[:5000], "not a whole safetensors file"),
        (lambda: save({"x": np.zeros(1)}), "weights for something else"),
        (lambda: noted(format=2), "its format is 2"),
        (lambda: noted(format=1, encoder="other@1"), "trained on the encoder model other@1"),
        (lambda: altered(U=np.zeros((3, 3))), r"shape of 'U' is \(3, 3\)"),
        (lambda: altered(end=np.full(384, np.nan)), "not finite"),
    ],
)
def test_incompatible_weights_are_refused_with_the_cause(tmp_path, make, cause):
    (tmp_path / "w").write_bytes(make())
    with pytest.raises(ModelError, match=cause):
        load_model(tmp_path / "w")


def test_loading_never_unpickles(tmp_path):
    class Marker:
        def __reduce__(self):
            return (tmp_path / "unpickled").touch, ()

    (tmp_path / "w.pt").write_bytes(pickle.dumps(Marker()))
    with pytest.raises(ModelError, match="pickles are never loaded"):
        load_model(tmp_path / "w.pt")
    assert not (tmp_path / "unpickled").exists()


def test_an_unknown_model_lists_the_choices():
    with pytest.raises(UsageError, match="comp-ins-rn"):
        load_model("comp-in")
