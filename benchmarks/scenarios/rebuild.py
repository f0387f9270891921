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
        path = SHIPPED / (
            f"scenario-{kind}.safetensors" if kind != "order" else "order.safetensors"
        )
        path.write_bytes(order() if kind == "order" else to_bytes(shipped_model(kind)))
        print(path)
