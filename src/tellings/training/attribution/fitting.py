"""Training the attribution model from start to end."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from tellings.attribution.weights import Model, read_model
from tellings.models.arrays import Floats
from tellings.training.attribution.examples import event_examples
from tellings.training.extra import require_torch

TAGGER_EPOCHS, RESOLVER_EPOCHS = 8, 7


def train_attribution(
    events: Sequence[Path], attribution_data: Path, work: Path, output: Path
) -> None:
    """Write the weights to `output`. A tagger that an earlier run left in `work` is kept.

    Each event is a folder with articles.jsonl and gold.json. `attribution_data` holds
    polnear-train.jsonl.gz and gum-train.jsonl.gz.
    """
    require_torch()
    from tellings.training.attribution.resolver import fit_resolver
    from tellings.training.attribution.tagger import fit_tagger

    tagger = work / "attribution-tagger.safetensors"
    if not tagger.exists():
        write_model(fit_tagger(attribution_data, TAGGER_EPOCHS), {}, tagger)
    model = read_model(tagger)
    examples = [example for event in events for example in event_examples(event, model)]
    known = model.weights["tagger.embeddings.0.weight"]
    write_model(model, fit_resolver(examples, known, RESOLVER_EPOCHS), output)


def write_model(model: Model, more: Mapping[str, Floats], path: Path) -> None:
    weights = {
        name: values.astype(np.float16) for name, values in {**model.weights, **more}.items()
    }
    lists = {
        "words": json.dumps(list(model.vocabulary)),
        "common": json.dumps(sorted(model.common)),
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".part")
    save_file(weights, partial, lists)
    partial.replace(path)
