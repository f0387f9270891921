import gzip
import json

import numpy as np
import pytest
from support import require

from tellings.attribution import features, resolver, tagger
from tellings.attribution.lexicon import Lexicon
from tellings.attribution.mentions import link
from tellings.attribution.reading import read
from tellings.attribution.weights import read_model, shipped_model
from tellings.evaluation.attribution import document_of, score_spans
from tellings.training.attribution import fitting
from tellings.training.attribution.lexicon import learn_lexicon, write_lexicon

# Fiction.
TEXT = "Mayor Ann Voss said that the bridge was safe. She said it twice. Peter Lind left."
MARKED = [{"source": [0, 14], "cue": [15, 19], "content": [[20, 44]]}]
RECORD = {"id": "a", "text": TEXT, "attributions": MARKED}


@pytest.fixture(scope="module")
def torch():
    try:
        import torch
    except ImportError:
        require(False, "torch is not installed")
    return torch


def test_numpy_runs_the_networks_that_torch_fits(torch):
    from tellings.training.attribution.resolver import Resolver
    from tellings.training.attribution.tagger import KNOWN_WIDTH, Tagger

    torch.manual_seed(0)
    reading = read(document_of(RECORD), shipped_model())
    known = np.random.default_rng(0).normal(size=(reading.codes.max() + 1, KNOWN_WIDTH))
    first = Tagger(known.astype(np.float32)).eval()
    weights = first.weights()
    states = first(torch.from_numpy(reading.codes)[None])[0].detach()
    assert np.allclose(tagger.tag(reading.codes, weights)[1], states, atol=1e-3)

    link([reading])
    seen = features.describe(reading, range(3), features.candidates(reading, range(3)))
    second = Resolver(weights["tagger.embeddings.0.weight"]).eval()
    weights |= {f"resolver.{name}": values.numpy() for name, values in second.state_dict().items()}
    inputs = map(torch.from_numpy, (seen.facts, seen.words, seen.slots, seen.pairs))
    assert np.allclose(
        resolver.resolve(seen, weights), second(*inputs).sigmoid().detach(), atol=1e-5
    )


@pytest.mark.usefixtures("torch")
def test_training_goes_on_from_a_finished_tagger(tmp_path):
    for name in ("polnear", "gum"):
        (tmp_path / f"{name}-train.jsonl.gz").write_bytes(
            gzip.compress(json.dumps(RECORD).encode())
        )
    (tmp_path / "articles.jsonl").write_text(json.dumps(RECORD))
    speaker = {"name": "Ann Voss", "said": [["a", 0, 45], ["a", 46, 64]], "unclear": []}
    (tmp_path / "gold.json").write_text(json.dumps({"off_topic": [], "speakers": [speaker]}))
    fitting.train_attribution([tmp_path], tmp_path, tmp_path / "work", tmp_path / "one")
    fitting.train_attribution([tmp_path], tmp_path / "gone", tmp_path / "work", tmp_path / "two")
    one, two = read_model(tmp_path / "one").weights, read_model(tmp_path / "two").weights
    assert one.keys() == shipped_model().weights.keys()
    assert all(np.array_equal(one[name], two[name]) for name in one)


def test_scores_count_a_sentence_that_the_labels_lack():
    figures = score_spans([(document_of(RECORD), MARKED)], shipped_model())
    assert (figures["precision"], figures["recall"]) == (0.5, 1.0)


def test_words_are_learned_from_how_news_uses_them(tmp_path):
    story = "A pilot who saw it met Ulla {0} in Holmvik. It sank, Ms. {0} said of the barge."
    learned = learn_lexicon(story.format(name) for name in ["Voss", "Lind"] * 50)
    assert learned == Lexicon(
        {"ulla"}, set(), {"ulla"}, {"ulla-voss", "ulla-lind"}, {"holmvik"}, {"pilot"}
    )
    write_lexicon(learned, tmp_path / "words.json")
    assert json.loads((tmp_path / "words.json").read_text())["famous"] == "ulla-lind ulla-voss"
