import json
import random

import pytest
import safetensors.numpy
from library_support import write_records

from tellings.core.errors import InputError, UsageError
from tellings.events.weights import pack, unpack
from tellings.models.learned import Learned
from tellings.training.events import b_cubed, fit_events


def made_event(folder, number, rng):
    """Three articles with words of their own, and a look-alike from years before."""
    words = [f"own{number}x{n}" for n in range(30)] + [f"common{n}" for n in range(30)]
    articles = [
        {"id": f"{number}-{n}", "date": date, "text": " ".join(rng.choices(pool, k=60))}
        for n, (date, pool) in enumerate([("2031-03-01", words)] * 3 + [("2020-01-01", words[20:])])
    ]
    write_records(folder / "articles.jsonl", articles)
    (folder / "gold.json").write_text(json.dumps({"off_topic": [f"{number}-3"]}))
    return folder


def test_it_learns_that_shared_words_and_near_dates_mean_one_event(tmp_path):
    rng = random.Random(0)
    folders = [made_event(tmp_path / str(number), number, rng) for number in range(4)]
    fitted = fit_events(folders, ["Officials said so.", "The ferry sank, they said."])
    assert fitted["en"].usual == {"said": 1, "offici": 0.5, "so": 0.5, "ferri": 0.5, "sank": 0.5}
    assert fitted["other"].usual == {}
    assert fitted["en"].pairs["cosine"] > 0 > fitted["en"].pairs["days apart"]
    stored = Learned(safetensors.numpy.load(pack(fitted).to_bytes()))
    assert (unpack(stored, "en"), unpack(stored, "nl")) == (fitted["en"], fitted["other"])


def test_b_cubed_has_its_known_values():
    assert b_cubed([7, 7, 8, 9], [0, 0, 1, -1]) == 1
    assert b_cubed([7, 8], [0, 0]) == pytest.approx(2 / 3)
    assert b_cubed([7, 7, 7], [0, 0, -1]) == pytest.approx(0.8)


def test_what_cannot_be_learned_from_is_refused(tmp_path):
    with pytest.raises(UsageError, match="two or more"):
        fit_events([tmp_path], [])
    with pytest.raises(InputError, match="not a labelled event"):
        fit_events([tmp_path / "a", tmp_path / "b"], [])
