"""The weights that training starts from."""

import numpy as np

from tellings.models.arrays import Floats
from tellings.scenario.weight_shapes import Shapes

# Sentence vectors have length one, so a cosine needs this factor to serve as a logit.
SHARPNESS = 12.0


def starting_weights(kind: str, shapes: Shapes, seed: int) -> dict[str, Floats]:
    """Random, but the paper's models start as cosines: a few thousand documents cannot teach a
    bilinear form from nothing, as the paper's million could.
    """
    rng = np.random.default_rng(seed)
    w = {
        name: rng.normal(0, shape[0] ** -0.5, shape) if len(shape) == 2 else np.zeros(shape)
        for name, shape in shapes.items()
    }
    if kind == "default":
        w["meaning.weight"] *= 8
        w["order"] += 0.5
        w["cues.weight"][-1] *= 3  # the corrected cosine
        for name in w:
            if name.endswith(("update.weight", "out.weight", "links.weight", "left.weight")):
                w[name] *= 0.2
    elif kind == "pairwise":
        d = len(w["pair.hidden.weight"]) // 4
        w["pair.hidden.weight"][2 * d : 3 * d, :8] += 0.1
        w["pair.out.weight"][:8] = 0.5
    else:
        d = len(w["U"])
        w["U"] = np.eye(d) * SHARPNESS / 4
        w["end.bias"] += SHARPNESS / 3
        if kind == "comp":
            w["compatibility"] = np.outer([0, 0, SHARPNESS], np.ones(d))
        else:
            w["W"] = np.hstack([np.zeros((d, d)), np.eye(d) * SHARPNESS])
        if kind == "comp-ins-rn":
            w["W"] /= 3
            w["P"] = np.vstack([np.eye(d), np.eye(d) / 2]) * SHARPNESS**0.5
            w["G"][:, 0] = w["relation.weight"][0] = 1
    return {name: array.astype(np.float32) for name, array in w.items()}
