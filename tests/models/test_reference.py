"""Each int8 model against sentence-transformers at the same revision."""

import numpy as np
import pytest
import torch
from sentence_transformers import CrossEncoder, SentenceTransformer

from tellings.models.catalogue import ENCODER, INFERENCE, RERANKER

LONG = "The council met again and put off its vote on the harbour wall. " * 40
PAIRS = [
    ("The mill burned down on Sunday night.", "The mill was destroyed by fire."),
    ("Nobody was hurt when the crane fell.", "Four workers were injured by the falling crane."),
    ("The mayor opened a school in the north ward.", "The barge was carrying gravel."),
    ("why do bees swarm", "A colony swarms when its hive grows crowded and a new queen is reared."),
    ("Zoë paid £4.50 — “far too much”, she said.", "The café was cheap."),
    ("harbour wall vote", LONG),
]


def reference(kind, model, **options):
    return kind(
        model.repository,
        revision=model.revision,
        device="cpu",
        model_kwargs={"dtype": torch.float32},
        **options,
    )


def test_encoder(models):
    texts = [text for pair in PAIRS for text in pair]
    wanted = reference(SentenceTransformer, ENCODER).encode(texts, normalize_embeddings=True)
    assert (models.encode(texts) * wanted).sum(axis=1).min() > 0.98


def test_reranker(models):
    wanted = reference(CrossEncoder, RERANKER, max_length=RERANKER.max_tokens).predict(PAIRS)
    assert models.rerank(PAIRS) == pytest.approx(wanted, abs=0.6)


def test_inference(models):
    judge = reference(CrossEncoder, INFERENCE, max_length=INFERENCE.max_tokens)
    labels = judge.config.label2id
    columns = [labels[name] for name in ("contradiction", "entailment", "neutral")]
    wanted = judge.predict(PAIRS)[:, columns]
    assert np.corrcoef(models.read(PAIRS)[:, :3].ravel(), wanted.ravel())[0, 1] > 0.98
    assert models.read(PAIRS[:3])[:, :3].argmax(axis=1).tolist() == [1, 0, 2]
