import gzip
import json
from dataclasses import asdict

import pytest
from support import ROOT

from tellings.core.errors import InputError
from tellings.evaluation import event_scores as scores
from tellings.evaluation.events import NewsArticle, load_events, pile_of, write_articles

# Fiction.
RUST = "Rusted cables brought the footbridge down."
FLAKES = "Inspectors had found flaking steel in May."
BARGE = "A gravel barge knocked the footbridge down."
SKIPPER = "The skipper admitted that he had lost power."
BOTH = "Some blame the cables and others the barge."
MAYOR = "The mayor visited the hospital on Tuesday."
BREAD = "The bakery has won a prize for its bread."
TEXTS = {"a": [RUST, FLAKES, BOTH], "b": [BARGE, SKIPPER, MAYOR], "c": [BREAD]}
ARTICLES = [NewsArticle(id, "2031-03-14", "Lamp", "News", " ".join(s)) for id, s in TEXTS.items()]


def at(*sentences):
    return [
        [a.id, a.text.index(s), a.text.index(s) + len(s)]
        for s in sentences
        for a in ARTICLES
        if s in a.text
    ]


def quotes(*sentences):
    return [{"text": s, "document": (at(s) or [["a"]])[0][0]} for s in sentences]


LABELS = {
    "question": "Why did the footbridge fall?",
    "documents": ["a", "b", "c"],
    "off_topic": ["c"],
    "accounts": [
        {"claim": "Rust did it.", "core": at(RUST), "evidence": at(FLAKES)},
        {"claim": "A barge did it.", "core": at(BARGE), "evidence": at(SKIPPER)},
    ],
    "mixed": at(BOTH),
    "points": [{"about": "the cause", "sides": [at(RUST), at(BARGE)]}],
    "speakers": [{"name": "The skipper", "said": at(SKIPPER, BARGE), "unclear": at(BOTH)}],
    "draft": [
        {"text": "The mayor came.", "verdict": "supported", "supports": at(MAYOR)},
        {"text": "The steel was sound.", "verdict": "contradicted", "contradicts": at(FLAKES)},
    ],
}


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "bridge.json").write_text(json.dumps(LABELS))
    write_articles(ARTICLES[:2], tmp_path / "events/test/any/articles.jsonl")
    (tmp_path / "news").mkdir()
    line = json.dumps(asdict(ARTICLES[2]) | {"topic": "food"})
    (tmp_path / "news/articles.jsonl.gz").write_bytes(gzip.compress(line.encode()))
    return tmp_path


@pytest.fixture
def event(folder):
    return load_events(folder, folder)[0]


def report(*accounts, disputes=(), undisputed=()):
    return {
        "accounts": [{"claim": own[0], "sentences": quotes(*own)} for own in accounts],
        "disputes": [{"sides": [quotes(side) for side in sides]} for sides in disputes],
        "undisputed": quotes(*undisputed),
    }


def test_labels_are_joined_to_articles_from_both_places(event):
    assert (event.name, list(event.articles.values())) == ("bridge", ARTICLES)
    assert event.text(event.accounts[1].evidence[0]) == SKIPPER


def test_what_is_missing_is_named(folder):
    with pytest.raises(InputError, match=r"tunnel\.json"):
        load_events(folder, folder, ["tunnel"])
    (folder / "news/articles.jsonl.gz").unlink()
    with pytest.raises(InputError, match=r"lacks 1 .* such as c\."):
        load_events(folder, folder)
    (folder / "bridge.json").write_text("{}")
    with pytest.raises(InputError, match="question"):
        load_events(folder, folder)


def test_unchanged_articles_are_not_written_again(tmp_path):
    written = write_articles(ARTICLES, tmp_path / "a.jsonl").stat().st_mtime_ns
    assert write_articles(ARTICLES, tmp_path / "a.jsonl").stat().st_mtime_ns == written


def test_in_a_pile_all_other_articles_are_off_topic(event):
    pile = pile_of([event]) | {"d": NewsArticle("d", None, "Comet", "Fair", "The fair opened.")}
    assert event.among(pile).off_topic == {"c", "d"}


def test_a_perfect_report_in_any_order(event):
    found = report([BARGE, SKIPPER, BOTH], [RUST, FLAKES], disputes=[(BARGE, RUST)])
    assert scores.score_accounts(event, found) == {
        **dict.fromkeys(["named", "headings", "shown", "f1", "disputes_real", "points_found"], 1),
        **dict.fromkeys(["wrong_side", "off_topic", "misquotes"], 0),
        "undisputed_wrong": None,
    }
    assert scores.score_accounts(event, found, claims_given=True)["wrong_side"] == 1


def test_each_fault_costs_its_own_figure(event):
    found = report(
        [RUST, FLAKES, SKIPPER],
        [MAYOR, BARGE],
        disputes=[(RUST, FLAKES)],
        undisputed=[BARGE, BREAD, "Nobody printed this."],
    )
    assert scores.score_accounts(event, found) == pytest.approx(
        {"named": 0, "headings": 0.5, "shown": 0.75, "f1": 6 / 9, "wrong_side": 0.25}
        | {"disputes_real": 0, "points_found": 0, "undisputed_wrong": 1 / 3}
        | {"off_topic": 0.1, "misquotes": 1}
    )


def test_an_account_too_many_or_too_few_is_not_named(event):
    assert scores.score_accounts(event, report([RUST], [BARGE], [MAYOR]))["headings"] == 2 / 3
    assert scores.score_accounts(event, report([RUST]))["named"] == 0


def test_a_sentence_cut_differently_is_still_known():
    known = {scores.letters(RUST)}
    assert scores.identify(f"“{RUST}” he said.", known) in known
    assert scores.identify("cables brought the footbridge", known) in known
    assert scores.identify("the footbridge", known) not in known


def test_said_ignores_the_unclear_and_the_off_topic(event):
    found = {"speakers": [{"statements": quotes(SKIPPER, BOTH, BREAD, MAYOR, RUST)}]}
    figures = scores.score_said(event, event.speakers[0], found)
    assert figures == {"precision": 1 / 3, "recall": 0.5, "f1": 0.4, "misquotes": 0}


def test_check_counts_a_slip_that_passes(event):
    lines = [
        {"text": line.text, "verdict": "supported", "supports": quotes(MAYOR), "contradicts": []}
        for line in event.draft
    ]
    figures = scores.score_check(event, {"lines": lines})
    assert figures == {"verdicts": 0.5, "passed_wrongly": 1, "cited": 0.5}


def test_an_article_in_no_group_stands_alone(event):
    figures = scores.score_grouping([event], {"events": [{"documents": ["a", "c"]}]})
    assert figures == {"precision": 1, "recall": 0.5, "f1": 2 / 3}


def test_no_training_event_is_labelled_on_a_test_events_article():
    def articles(split):
        labels = (json.loads(f.read_bytes()) for f in ROOT.glob(f"benchmarks/events/{split}/*"))
        return {id for own in labels for id in own["documents"] if id not in own["off_topic"]}

    assert articles("test") and articles("train") and articles("more")
    assert not articles("test") & (articles("train") | articles("more"))
