"""Trains the shipped scenario weights: `python -m benchmarks.scenarios.rebuild [MODEL...]`.

Stopped, it goes on where it was. A model that is already in the work folder is only copied.
"""

import sys

from benchmarks.scenarios.trained import shipped_model
from tellings.scenario.option_names import TRAINABLE
from tellings.scenario.weights import SHIPPED, to_bytes

if __name__ == "__main__":
    for kind in sys.argv[1:] or TRAINABLE:
        path = SHIPPED / f"scenario-{kind}.safetensors"
        path.write_bytes(to_bytes(shipped_model(kind)))
        print(path)
