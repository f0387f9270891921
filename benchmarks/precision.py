"""What int8 costs in F1 and MAP: `python -m benchmarks.precision`.

The same code runs twice, once on our graphs and once on the checkpoints in torch at fp32.
"""

from dataclasses import replace
from functools import cache
from statistics import fmean

import numpy as np
import torch
from transformers import AutoModel, AutoModelForSequenceClassification

from benchmarks.common import DATA, WORK, table
from benchmarks.scenarios.measuring import mixtures_of
from benchmarks.scenarios.trained import model_cache
from tellings.core.filters import NO_FILTERS
from tellings.evaluation.mixtures.scoring import f1
from tellings.evaluation.trec.qrels import read_qrels
from tellings.library.opening import index
from tellings.models.arrays import Floats
from tellings.models.catalogue import ENCODER, INFERENCE, Pretrained
from tellings.models.graph import READING_LAYER
from tellings.models.network import Input, Network
from tellings.models.runtime import Models
from tellings.outline.rankers import bm25, rerank, section_path
from tellings.readers.outlines.outline_files import read_outlines
from tellings.scenario.inputs import encode
from tellings.scenario.scorers import construct
from tellings.scenario.weights import load_model
from tellings.store.local.cache import DiskCache
from tellings.store.sources import open_store

CAR = DATA / "car/test200-v2.0"
FOLDER = WORK / "precision"
MIXTURES, HEADINGS, DEPTH = 100, 80, 8


class TorchNetwork(Network):
    def __init__(self, model: Pretrained) -> None:
        super().__init__(model)
        kind = AutoModel if model is ENCODER else AutoModelForSequenceClassification
        pinned = {"revision": model.revision}
        self.reference = kind.from_pretrained(model.repository, dtype=torch.float32, **pinned)

    @torch.inference_mode()
    def run(self, item: Input) -> Floats:
        tokens = self._tokens(item)
        ids, types = torch.tensor([tokens.ids]), torch.tensor([tokens.type_ids])
        out = self.reference(ids, token_type_ids=types, output_hidden_states=True)
        if self.model is ENCODER:
            return out.last_hidden_state[0].mean(0).numpy()
        if self.model is not INFERENCE:
            return out.logits[0].numpy()
        hypothesis = out.hidden_states[READING_LAYER][types == 1].mean(0)
        return torch.cat([out.logits[0], hypothesis, out.hidden_states[-1][0, 0]]).numpy()


class TorchModels(Models):
    _network = staticmethod(cache(TorchNetwork))


def mixture_scores(models: Models, name: str) -> list[float]:
    model, scores = replace(load_model("default"), judged=False), []  # The judge runs only in int8.
    for mixture in mixtures_of(name)[:MIXTURES]:
        texts = [mixture.query, *mixture.candidates]
        chosen = construct(model, models, encode(models, texts), len(mixture.target), ordered=False)
        scores.append(f1(mixture, [index - 1 for index in chosen if index]))
    return scores


def average_precisions(models: Models) -> list[float]:
    """Of BM25's best passages in test200, re-ranked, for evenly spaced judged headings."""
    index(FOLDER / "library", [CAR / "train.pages.cbor-paragraphs.cbor"])
    qrels = read_qrels(CAR / "train.pages.cbor-hierarchical.qrels")
    roots = read_outlines(CAR / "train.pages.cbor-outlines.cbor")
    judged = [heading for root in roots for heading in root.walk() if heading.id in qrels]
    headings = judged[:: len(judged) // HEADINGS][:HEADINGS]
    store, texts = open_store(FOLDER / "library"), list(map(section_path, headings))
    rankings = rerank(store, models, texts, bm25(store, texts, DEPTH, [NO_FILTERS]), DEPTH)
    scores = []
    for heading, hits in zip(headings, rankings, strict=True):
        right = np.array([hit.passage in qrels[heading.id] for hit in hits])
        scores.append(
            (right * right.cumsum() / (1 + np.arange(len(right)))).sum() / len(qrels[heading.id])
        )
    return scores


if __name__ == "__main__":
    torch.set_num_threads(1)
    FOLDER.mkdir(parents=True, exist_ok=True)
    both = Models(model_cache()), TorchModels(DiskCache(FOLDER))
    measures = {
        "F1, default model, news-w18": lambda models: mixture_scores(models, "news-w18"),
        "F1, default model, rival-written": lambda models: mixture_scores(models, "rival-written"),
        "MAP, re-ranker": average_precisions,
    }
    rows = []
    for work, measure in measures.items():
        ours, theirs = (fmean(measure(models)) for models in both)
        rows.append([work, f"{ours:.3f}", f"{theirs:.3f}", f"{ours - theirs:+.3f}"])
    print(table(["Measure", "int8", "fp32", "Difference"], rows))
