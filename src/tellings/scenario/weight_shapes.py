"""The name and shape of every weight of each trainable model."""

from tellings.models.runtime import DIMENSIONS, READING
from tellings.scenario.default import HEADS, ROUTES
from tellings.scenario.pair_features import CUES
from tellings.scenario.stance import stance_width
from tellings.scenario.story_position import PLACE_BUCKETS
from tellings.scenario.surface_features import RARITY_BUCKETS, SURFACE

Shapes = dict[str, tuple[int, ...]]

RELATION_RANK, RELATION_SIZE = DIMENSIONS, 32
PAIR_HIDDEN = 64
OWN, LINK, SMALL = 128, 24, 16
CAMP_LAYERS = 3
# Counted or solved before training, not learned by it.
FIXED = ("rarity", "places", "probes")


def shapes_of(kind: str, *, probes: int = 0, camp_layers: int = CAMP_LAYERS) -> Shapes:
    d = DIMENSIONS
    if kind == "pairwise":
        return _perceptron("pair", 4 * d, PAIR_HIDDEN)
    if kind == "default":
        return _default(probes, camp_layers)
    shapes: Shapes = {"U": (d, d), "end": (d,), "end.bias": (1,)}
    shapes |= {"compatibility": (3, d)} if kind == "comp" else {"W": (d, 2 * d)}
    if kind == "comp-ins-rn":
        shapes |= {"P": (2 * d, RELATION_RANK), "G": (RELATION_RANK, RELATION_SIZE)}
        shapes |= _linear("relation", RELATION_SIZE, 1)
    return shapes


def _default(probes: int, camp_layers: int) -> Shapes:
    traits = OWN + stance_width(probes)
    layers = {
        "meaning": (2 * DIMENSIONS, OWN),
        "correction": (OWN, DIMENSIONS),
        "surface": (SURFACE, OWN),
        "left": (OWN, HEADS * SMALL),
        "right": (OWN, HEADS * SMALL),
        "cues": (CUES + HEADS + 1, LINK),
        "first": (traits, LINK),
        "second": (traits, LINK),
        "links": (LINK, 3),
    }
    for layer in range(camp_layers):
        layers |= {
            f"camps.{layer}.routes": (LINK, 2 * ROUTES),
            f"camps.{layer}.hidden": (LINK + 2 * ROUTES, LINK),
            f"camps.{layer}.first": (2 * LINK, LINK),
            f"camps.{layer}.second": (2 * LINK, LINK),
            f"camps.{layer}.update": (LINK, LINK),
        }
    shapes: Shapes = {"rarity": (RARITY_BUCKETS,), "places": (PLACE_BUCKETS,)}
    shapes |= {"probes": (3 + READING, probes), "order": (1,)}
    for name, size in layers.items():
        shapes |= _linear(name, *size)
    for name, width in {"place": OWN, "fit": 6, "end": 4}.items():
        shapes |= _perceptron(name, width, 2 * SMALL)
    return shapes


def _linear(name: str, inputs: int, outputs: int) -> Shapes:
    return {f"{name}.weight": (inputs, outputs), f"{name}.bias": (outputs,)}


def _perceptron(name: str, inputs: int, hidden: int) -> Shapes:
    return _linear(f"{name}.hidden", inputs, hidden) | _linear(f"{name}.out", hidden, 1)
