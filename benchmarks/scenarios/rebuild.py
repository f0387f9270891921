"""Trains the shipped scenario weights: `python -m benchmarks.scenarios.rebuild [MODEL|order...]`.

Stopped, it goes on where it was. A model that is already in the work folder is only copied.
"""

import sys

from benchmarks.scenarios.corpora import FOLDER, news, stories, unmixed_news
from benchmarks.scenarios.trained import shipped_model
from tellings.scenario.option_names import TRAINABLE
from tellings.scenario.weights import SHIPPED, to_bytes
from tellings.training.scenario.order import order_examples, tune_order
from tellings.training.tuning.states import TrainingModels


def order() -> bytes:
    examples = order_examples(news("train") + unmixed_news(), 2)
    examples += order_examples(stories("train"), 4)
    return tune_order(examples, TrainingModels(FOLDER)).to_bytes()


if __name__ == "__main__":
    for kind in sys.argv[1:] or [*TRAINABLE, "order"]:
        if kind == "order":
            name, weights = kind, order()
        else:
            name, weights = f"scenario-{kind}", to_bytes(shipped_model(kind))
        (path := SHIPPED / f"{name}.safetensors").write_bytes(weights)
        print(path)
