import json

import pytest

from tellings.evaluation.folder_scores import LabelledFolder, score_accounts, score_scenario
from tellings.evaluation.outline_scores import score_run

RUST, AGAIN, BARGE = "The cables had rusted.", "The cables rusted.", "A barge hit the pier."
MAYOR, BREAD = "The mayor came.", "Bread won a prize."
FILES = {"a.txt": f"{RUST} {BARGE} {MAYOR}", "copy.txt": AGAIN, "other.txt": BREAD}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "articles").mkdir()
    for name, text in FILES.items():
        (tmp_path / "articles" / name).write_text(text)
    labels = {
        "accounts": [
            {"claim": "rust", "sentences": [RUST, AGAIN]},
            {"claim": "barge", "sentences": [BARGE]},
        ],
        "conflicts": [[RUST, BARGE]],
        "not_conflicts": [[RUST, MAYOR]],
        "copies": [["a.txt", "copy.txt"]],
        "off_topic": ["other.txt"],
    }
    (tmp_path / "gold.json").write_text(json.dumps(labels))
    return LabelledFolder(tmp_path)


def quotes(*texts):
    sources = [next((name for name in FILES if t in FILES[name]), "a.txt") for t in texts]
    return [
        {"text": text, "source": source, "start": 0, "end": len(text)}
        for text, source in zip(texts, sources, strict=True)
    ]


def test_a_reprint_counts_once_in_a_scenario(folder):
    told = quotes(RUST, AGAIN, BARGE, BREAD)
    found = score_scenario(folder, {"claim": "rust", "sentences": told, "opposed": quotes("No.")})
    assert list(found.values()) == [1, 0.5, 2, 1, 1]


def test_background_is_padding_and_a_stray_costs_f1(folder):
    report = {
        "accounts": [{"sentences": quotes(BARGE, MAYOR)}, {"sentences": quotes(AGAIN, BREAD)}],
        "undisputed": quotes(MAYOR, RUST),
        "disputes": [{"sides": [quotes(AGAIN), quotes(BARGE)]}],
    }
    found = score_accounts(folder, report)
    names = ("account_f1", "padding", "undisputed_wrong", "conflict_recall", "false_alarms")
    assert [found[name] for name in names] == pytest.approx([0.8, 0.5, 0.5, 1, 0])


def test_an_unanswered_heading_scores_zero_and_repeats_are_within_an_outline():
    qrels = {"dam/gate": {"p": 1, "q": 1, "r": 0}, "dam/cost": {"s": 1}, "dam": {"p": 0}}
    run = {"dam/gate": [("p", 1.0), ("r", 2.0)], "dam": [("p", 1.0)], "mill": [("p", 1.0)]}
    assert score_run(qrels, run) == {"map": 0.125, "repeats": 1}
