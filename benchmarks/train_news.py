"""Trains the weights that come from labelled events: python -m benchmarks.train_news [STEP...]

The steps are words, attribution, events, coverage, accounts and check. Each builds on the earlier.
Model outputs are cached, so a run that is stopped goes on at little cost.
"""

import gzip
import json
import random
import shutil
import sys

from safetensors.numpy import load_file

from benchmarks.common import DATA, ROOT, WORK
from tellings.attribution import lexicon
from tellings.evaluation.events import load_events, pile_of, write_articles
from tellings.events.weights import pack
from tellings.models.learned import SHIPPED
from tellings.training.accounts.coverage import coverage_examples, fit_coverage
from tellings.training.accounts.folds import Folds
from tellings.training.accounts.judge import public_example, rival_examples
from tellings.training.accounts.labels import fictional_coverage, fictional_folder, real_event
from tellings.training.accounts.scenarios import fit_scenarios, scenario_cases
from tellings.training.accounts.stages import Training
from tellings.training.attribution.fitting import train_attribution
from tellings.training.attribution.lexicon import learn_lexicon, write_lexicon
from tellings.training.check import train_check
from tellings.training.events import fit_events
from tellings.training.tuning.states import TrainingModels

LABELS = ROOT / "benchmarks/events"
FOLDER = WORK / "train-news"
# Emergent's neutral pairs report a claim, which for us supports it.
PUBLIC = {"emergent": ("supports", "refutes"), "climate-fever": ("supports", "refutes", "neutral")}
FICTION = ["examples/bridge", *(f"benchmarks/folders/{n}" for n in ("fishkill", "recall", "flood"))]


def event_folders(part="train"):
    """A folder for each training event, with articles.jsonl and gold.json."""
    folders = []
    for event in load_events(LABELS / part, DATA):
        folders.append(folder := FOLDER / "events" / event.name)
        write_articles(event.articles.values(), folder / "articles.jsonl")
        shutil.copyfile(LABELS / part / f"{event.name}.json", folder / "gold.json")
    return folders


def real_events(folders):
    stances = json.loads((ROOT / "training-data/stances.json").read_bytes())
    return [
        real_event(
            folder.name,
            folder / "articles.jsonl",
            json.loads((folder / "gold.json").read_bytes()),
            stances.get(folder.name, ()),
        )
        for folder in folders
    ]


def labelled(folders):
    files = sorted((ROOT / "training-data/coverage").glob("*.txt"))
    written = [event for file in files for event in fictional_coverage(file, FOLDER / "fiction")]
    return real_events(folders) + written + [fictional_folder(ROOT / name) for name in FICTION]


def more_labelled():
    """The events that have only accounts and points. The tunings take them in a second pass."""
    written = fictional_coverage(ROOT / "training-data/folders.txt", FOLDER / "fiction")
    return real_events(event_folders("more")) + written


def untested_news(step=1):
    tested = pile_of(load_events(LABELS / "test", DATA))
    with gzip.open(DATA / "news/articles.jsonl.gz") as lines:
        news = [json.loads(line) for line in lines][::step]
    return [a for a in news if a["id"] not in tested and a["date"][:4] not in ("2015", "2018")]


def words(_folders, _models):
    write_lexicon(learn_lexicon(a["text"] for a in untested_news()), lexicon.SHIPPED)


def attribution(folders, _models):
    train_attribution(folders, DATA / "attribution", FOLDER, SHIPPED / "attribution.safetensors")


def events(folders, _models):
    tested = pile_of(load_events(LABELS / "test", DATA))
    gold = {folder: json.loads((folder / "gold.json").read_bytes()) for folder in folders}
    apart = [folder for folder in folders if tested.keys().isdisjoint(gold[folder]["documents"])]
    fitted = fit_events(apart, (article["text"] for article in untested_news(3)))
    (SHIPPED / "events.safetensors").write_bytes(pack(fitted).to_bytes())


def coverage(folders, models):
    examples = list(coverage_examples(labelled(folders), FOLDER))
    (SHIPPED / "coverage.safetensors").write_bytes(fit_coverage(examples, models).to_bytes())


def sorted_events(every):
    """The events that are sorted from labelled sentences, from their claims, and as in use."""
    found = [labels for n, labels in enumerate(every) if n % 4]
    claimed = [labels for labels in every if len(labels.accounts) > 1][::4]
    return found, claimed, [labels for n, labels in enumerate(every) if labels.fiction or n % 2]


def public_pairs():
    """Pairs from outside the news, so that the judge knows plain contradiction and rival causes."""
    pairs = []
    for name, kinds in PUBLIC.items():
        with gzip.open(DATA / f"claims/{name}.jsonl.gz") as lines:
            records = [json.loads(line) for line in lines]
        for kind in kinds:
            own = [record for record in records if record["label"] == kind]
            pairs += random.Random(0).sample(own, min(len(own), 250))
    examples = [public_example(pair["text"], pair["claim"], pair["label"]) for pair in pairs]
    for file in sorted((ROOT / "training-data").glob("rivals-*.jsonl")):
        for event in map(json.loads, file.read_text("utf-8").splitlines()):
            examples += rival_examples([account["sentences"] for account in event["accounts"]])
    return random.Random(0).sample(examples, len(examples))


def accounts(folders, models):
    training, first = Training(), labelled(folders)
    for new, public in ((first, public_pairs()), (more_labelled(), [])):
        training.fit_roles(new, models)
        found, claimed, as_in_use = sorted_events(list(training.events))
        training.plan(models, found, claimed)
        training.tune_judge(models, public)
    training.join_halves(models)
    training.plan(models, found, claimed, as_in_use)
    print("Fitting the judge's heads", flush=True)
    training.fit_judge(models)
    training.plan(models, found, claimed, as_in_use)
    print("Fitting rivals and sorting", flush=True)
    training.fit(models)
    print("Fitting disputes and scenarios", flush=True)
    training.plan_disputes(models)
    training.fit_clashes(models)
    cases = [case for own in first[::4] for case in scenario_cases(own, training.folds, models)]
    fit_scenarios(training.folds, cases)
    for name, weights in training.folds.shipped().items():
        (SHIPPED / f"{name}.safetensors").write_bytes(weights.to_bytes())
    for fold, weights in enumerate(training.folds.weights):
        (FOLDER / f"without-fold{fold}.safetensors").write_bytes(weights.to_bytes())


def check(folders, models):
    judges, tested = Folds(), pile_of(load_events(LABELS / "test", DATA))
    judges.add(lambda fold: load_file(FOLDER / f"without-fold{fold}.safetensors"))
    real = real_events(folders)
    gold = [json.loads((folder / "gold.json").read_bytes()) for folder in folders]
    apart = [e for e, g in zip(real, gold, strict=True) if tested.keys().isdisjoint(g["documents"])]
    weights = train_check(apart, [event for event in real[::2] if event in apart], judges, models)
    (SHIPPED / "check.safetensors").write_bytes(weights.to_bytes())


STEPS = {step.__name__: step for step in (words, attribution, events, coverage, accounts, check)}


def main(*names):
    if not STEPS.keys() >= set(names):
        sys.exit(__doc__)
    folders = event_folders()
    models = TrainingModels(FOLDER)
    for name in names or STEPS:
        print(f"Training {name}", flush=True)
        STEPS[name](folders, models)


if __name__ == "__main__":
    main(*sys.argv[1:])
