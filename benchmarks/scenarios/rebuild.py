"""Trains the shipped scenario weights.

python -m benchmarks.scenarios.rebuild [MODEL|camps|order...]

Stopped, it goes on where it was. A model that is already in the work folder is only copied.
`camps` builds on the default model and on the judge.
"""

import sys

from benchmarks.scenarios.corpora import FOLDER, news, stories, unmixed_news
from benchmarks.scenarios.curriculum import held_out_rivals
from benchmarks.scenarios.trained import shared_bank, shipped_model
from tellings.models.learned import Learned
from tellings.scenario.option_names import TRAINABLE
from tellings.scenario.weights import SHIPPED, load_model, to_bytes
from tellings.training.scenario.camps import fit_camps
from tellings.training.scenario.order import order_examples, tune_order
from tellings.training.tuning.states import TrainingModels

PAIRS = ((2, 4), (6, 8))  # in each pass, from an article and from a story


def camps() -> Learned:
    return fit_camps(held_out_rivals(), load_model("default"), shared_bank())


def order() -> Learned:
    passes = [
        order_examples(news("train") + unmixed_news(), of_article, seed)
        + order_examples(stories("train"), of_story, seed)
        for seed, (of_article, of_story) in enumerate(PAIRS)
    ]
    return tune_order(passes, TrainingModels(FOLDER))


READERS = {step.__name__: step for step in (camps, order)}

if __name__ == "__main__":
    for kind in sys.argv[1:] or [*TRAINABLE, *READERS]:
        if kind in READERS:
            name, weights = kind, READERS[kind]().to_bytes()
        else:
            name, weights = f"scenario-{kind}", to_bytes(shipped_model(kind))
        (path := SHIPPED / f"{name}.safetensors").write_bytes(weights)
        print(path)
