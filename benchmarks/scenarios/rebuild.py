"""Trains the shipped scenario weights.

python -m benchmarks.scenarios.rebuild [MODEL|camps|order...]

Stopped, it goes on where it was. A model that is already in the work folder is only copied.
`camps` builds on the default model and on the judge.
"""

import sys

from benchmarks.scenarios.curriculum import held_out_rivals
from benchmarks.scenarios.order import order
from benchmarks.scenarios.trained import shared_bank, shipped_model
from tellings.models.learned import Learned
from tellings.scenario.option_names import TRAINABLE
from tellings.scenario.weights import SHIPPED, load_model, to_bytes
from tellings.training.scenario.camps import fit_camps


def camps() -> Learned:
    return fit_camps(held_out_rivals(), load_model("default"), shared_bank())


READERS = {step.__name__: step for step in (order, camps)}

if __name__ == "__main__":
    for kind in sys.argv[1:] or [*TRAINABLE, *READERS]:
        if kind in READERS:
            name, weights = kind, READERS[kind]().to_bytes()
        else:
            name, weights = f"scenario-{kind}", to_bytes(shipped_model(kind))
        (path := SHIPPED / f"{name}.safetensors").write_bytes(weights)
        print(path)
