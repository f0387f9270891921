"""Whether sentences are evidence for a claim, by the default model's probe for rival accounts."""

from collections.abc import Sequence

import numpy as np

from tellings.models.arrays import Floats
from tellings.models.runtime import Models
from tellings.scenario.stance import probe, readings
from tellings.scenario.weights import load_model


def support(models: Models, claim: str, sentences: Sequence[str]) -> Floats:
    """A score for each sentence, relative to the others given, at one inference call each.

    Evidence for the claim lies near 0.5, and a rival's evidence or background near -0.3.
    """
    if not sentences:
        return np.zeros(0, np.float32)
    probes = load_model("default").weights["probes"]
    return probe(readings(models, claim, sentences), probes)[:, 0]
