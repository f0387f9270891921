import json
import subprocess
import sys
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from support import EXAMPLES

from tellings.core.cache import MemoryCache
from tellings.core.errors import InputError
from tellings.core.filters import NO_FILTERS
from tellings.models.runtime import Models
from tellings.outline.filling import fill_outline
from tellings.outline.learned import ranker
from tellings.outline.learned.candidates import gather_pool
from tellings.outline.learned.pairs import best_rival
from tellings.outline.learned.usefulness import READ
from tellings.outline.learned.weights import SHIPPED, load_weights, shipped_weights
from tellings.outline.learned.years import period_of
from tellings.outline.settings import OutlineSettings
from tellings.readers.outlines.outline_files import parse_outline, read_outlines
from tellings.store.sources import open_store
from tellings.training.outline.examples import Lesson
from tellings.training.outline.usefulness import mark, train_usefulness

ARTICLES = EXAMPLES / "bridge/articles"
OUTLINE = EXAMPLES / "bridge-outline.md"
QRELS = EXAMPLES / "bridge-outline.qrels"


@pytest.fixture(scope="module")
def crowded(tmp_path_factory):
    """Three passages on a fictional viaduct, among 1,500 that share its headings' words."""
    texts = [
        "Quillon Viaduct is a railway viaduct, designed by Ottoline Varga for the Marsh Line.",
        "Quillon Viaduct was built by Ottoline Varga in 1871.",
        "Ottoline Varga chose blue brick for the arches, which the Marsh Line still crosses.",
        *(f"The history of design number {i} is told in volume {i % 7}." for i in range(1500)),
    ]
    path = tmp_path_factory.mktemp("crowded") / "passages.jsonl"
    path.write_text("".join(json.dumps({"id": i, "text": t}) + "\n" for i, t in enumerate(texts)))
    with closing(open_store(path)) as store:
        yield store


VIADUCT = parse_outline("# Quillon Viaduct\n## History\n## Design")


def test_the_sample_outline_is_fit_to_read(bridge, models):
    sections = fill_outline(bridge, models, read_outlines(OUTLINE)[0], OutlineSettings())
    text = {s.path[-1]: " ".join(quote.text for quote in s.passages) for s in sections}
    assert "Rowing Club" in text["The rescue"]
    assert "corrosion" in text["Rusted cables"] and "Dulcie" in text["The runaway barge"]
    assert text["Insurance claims"] == ""
    assert not {q.document[:2] for s in sections for q in s.passages} & {"09", "10"}


@pytest.mark.parametrize("title", ["The town", "The Tanners' Footbridge"])
@pytest.mark.parametrize("headings", [["Football results"], ["Volcanoes", "Income tax"]])
def test_headings_with_no_rival_still_stay_empty(bridge, models, title, headings):
    root = parse_outline("\n## ".join([f"# {title}", *headings]))
    _, *sections = fill_outline(bridge, models, root, OutlineSettings())
    assert not any(section.passages for section in sections)
    assert models.versions()["outline"].startswith("learned@")


def test_a_report_leaves_out_echoes_and_photo_galleries(tmp_path, models):
    texts = [
        "Flood damage.",
        "Photos: flood damage in the valley, hide caption. " * 8,
        "The flood damaged forty houses and swept two barns away.",
    ]
    (tmp_path / "flood.txt").write_text("Valley news\n\n" + "\n\n".join(texts))
    with closing(open_store(tmp_path)) as store:
        sections = fill_outline(
            store, models, parse_outline("# Flood\n## Damage"), OutlineSettings()
        )
    assert [quote.text for section in sections for quote in section.passages] == texts[2:]


@pytest.mark.xfail(strict=True, reason="The answer shares no word with its heading")
def test_the_sample_outline_gives_the_bridges_age(bridge, models):
    sections = fill_outline(bridge, models, read_outlines(OUTLINE)[0], OutlineSettings())
    [age] = [section for section in sections if section.path[-1] == "Age and construction"]
    assert any("opened in 1929" in quote.text for quote in age.passages)


@pytest.mark.parametrize(
    "heading",
    [
        "Prison terms for the barge crew",
        "Cost of the rescue to taxpayers",
    ],
)
def test_a_heading_on_the_subject_stays_empty_if_nothing_answers_it(bridge, models, heading):
    root = parse_outline(f"# The Tanners' Footbridge collapse\n## The injured\n## {heading}")
    _, injured, unanswered = fill_outline(bridge, models, root, OutlineSettings())
    assert injured.passages and not unanswered.passages


def test_a_heading_is_not_starved_by_the_one_above_it(debate, models):
    root = parse_outline("# The town\n## Money\n### Schools\n### Railway trains")
    _, money, schools, trains = fill_outline(debate, models, root, OutlineSettings())
    assert len(schools.passages) >= 3 and len(trains.passages) >= 2
    assert {quote.passage for quote in money.passages} <= {"s7"}


def test_the_re_ranker_reads_a_bounded_few_and_only_for_a_report(crowded):
    models = Models(MemoryCache())
    fill_outline(crowded, models, VIADUCT, OutlineSettings(selective=False))
    assert models.asked["re-ranker"] == 0
    fill_outline(crowded, models, VIADUCT, OutlineSettings())
    assert 0 < models.asked["re-ranker"] <= 3 * READ


def test_a_report_is_picked_by_the_files_own_network_or_else_the_shipped_one(
    bridge, models, tmp_path
):
    def report(useful):
        (tmp_path / "w").write_bytes(replace(shipped_weights(), useful=useful).to_bytes())
        settings = OutlineSettings(weights=tmp_path / "w")
        return fill_outline(bridge, models, read_outlines(OUTLINE)[0], settings)

    shipped = shipped_weights().useful
    assert report(None) == report(shipped) and any(section.passages for section in report(None))
    stern = replace(shipped, offset=shipped.offset - 50)
    assert not any(section.passages for section in report(stern))


def test_usefulness_is_learned_from_the_labels(bridge, models, monkeypatch):
    """Labels that favour short passages must turn the shipped network's taste round."""
    monkeypatch.setattr("tellings.training.networks.STEPS", 80)
    [root] = read_outlines(OUTLINE)
    every = {heading.id for heading in root.walk()}
    lesson = Lesson(bridge, root, lambda passage: every if len(passage.text) < 220 else set())
    marked = mark(lesson, models, shipped_weights())
    trained, shipped = (
        np.mean((network(np.array(marked.features)) > 0) == marked.labels)
        for network in (train_usefulness([marked]), shipped_weights().useful)
    )
    assert trained > 0.85 and trained > shipped + 0.1


def test_feedback_finds_a_passage_that_names_neither_title_nor_heading(crowded, models):
    assert "2" in {p.id for p in gather_pool(crowded, VIADUCT, [NO_FILTERS], 5).passages}
    settings = OutlineSettings(selective=False, per_heading=1)
    sections = fill_outline(crowded, models, VIADUCT, settings)
    assert [section.passages[0].passage for section in sections] == ["0", "1", "2"]


def test_work_is_bounded_and_the_cache_changes_nothing(crowded, monkeypatch):
    calls = []
    search = type(crowded).search
    monkeypatch.setattr(type(crowded), "search", lambda *a: calls.append(a) or search(*a))
    models, settings = Models(MemoryCache()), OutlineSettings(selective=False, per_heading=200)
    first = fill_outline(crowded, models, VIADUCT, settings)
    assert len(calls) <= 3
    assert sum(len(section.passages) for section in first) > 200 > 100 > models.computed.total()
    assert fill_outline(crowded, models, VIADUCT, settings) == first


def test_a_large_outline_is_ranked_in_parts_that_keep_their_ancestors(monkeypatch, bridge, models):
    monkeypatch.setattr(ranker, "MAX_HEADINGS", 5)
    [root] = read_outlines(OUTLINE)
    first, second = ([h.path[-1] for h in part.walk()][1:] for part in ranker.parts_of(root))
    assert first == ["The injured", "The rescue", "The cause", "Rusted cables"]
    assert second[:2] == ["The cause", "The runaway barge"] and len(second) == 5
    sections = fill_outline(bridge, models, root, OutlineSettings())
    assert any("Dulcie" in quote.text for quote in sections[5].passages)


@pytest.mark.parametrize(
    ("heading", "period"),
    [
        ("War (1914–18)", (1914, 1918)),
        ("The 1960s and 1970s", (1960, 1979)),
        ("19th century", (1800, 1899)),
        ("1995 to present", (1995, 2099)),
        ("1998-02", (1998, 2002)),
        ("Route 19999", None),
    ],
)
def test_the_period_of_a_heading(heading, period):
    assert period_of(heading) == period


def test_each_score_meets_the_best_of_the_others():
    assert best_rival(np.array([[1, 5, 3], [4, 4, 0]])).tolist() == [[5, 3, 5], [4, 4, 4]]


def test_the_shipped_model_is_small_and_needs_no_training_library():
    assert SHIPPED.stat().st_size < 500_000
    code = (
        "import sys, tellings.outline.learned.ranker as r; r.shipped_weights(); print(*sys.modules)"
    )
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True).stdout
    assert not {b"torch", b"lightgbm"} & set(loaded.split())


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b[:-9],
        lambda b: b"",
        lambda b: b.replace(b"prior", b"other"),
        lambda b: b.replace(b"useful.bias", b"useful.else"),
    ],
)
def test_a_file_that_is_no_outline_model_is_refused(tmp_path, damage):
    (tmp_path / "w").write_bytes(damage(SHIPPED.read_bytes()))
    with pytest.raises(InputError, match="train outline"):
        load_weights(tmp_path / "w")


def test_training_learns_the_users_own_judgments(cli, tmp_path, monkeypatch):
    """With two headings' judgments swapped, only a model that was really trained can agree."""
    monkeypatch.setattr("tellings.training.networks.STEPS", 80)
    swap = {"injured": "rescue", "rescue": "injured"}
    rows = (line.split(" ", 1) for line in QRELS.read_text().splitlines(keepends=True))
    qrels, weights, run = tmp_path / "qrels", tmp_path / "mine.safetensors", tmp_path / "run"
    qrels.write_text(
        "".join(
            f"{head}%20{swap.get(last, last)} {rest}"
            for topic, rest in rows
            for head, last in [topic.rsplit("%20", 1)]
        )
    )
    trained = cli("train", "outline", ARTICLES, OUTLINE, qrels, "-o", weights)
    assert trained.exit_code == 0, trained.stderr

    def mean_ap(*options):
        cli("outline", ARTICLES, OUTLINE, "--format", "trec", "-o", run, *options)
        scored = cli("trec", "eval", qrels, run, "--format", "json")
        return json.loads(scored.stdout)["runs"][0]["means"]["MAP"]

    assert mean_ap("--weights", weights) > mean_ap() + 0.15


@pytest.mark.parametrize(
    ("row", "message"),
    [("other 0 x 1", "no relevant passage"), ("Bridge 0 absent 1", "No search found")],
)
def test_training_on_qrels_that_do_not_fit(cli, tmp_path, row, message):
    (tmp_path / "qrels").write_text(row)
    (tmp_path / "o.md").write_text("# Bridge\n## Cables")
    result = cli(
        "train", "outline", ARTICLES, tmp_path / "o.md", tmp_path / "qrels", "-o", tmp_path / "w"
    )
    assert result.exit_code == 1 and message in result.stderr
    assert not (tmp_path / "w").exists()
