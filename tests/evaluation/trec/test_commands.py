import json
from hashlib import sha1

import pytest

SUBJECTS = {"Granite": "granite", "Sandstone": "sandstone", "Marble": "marble"}
PAGE = "tqa2:L_1"


@pytest.fixture(scope="module")
def quarry(tmp_path_factory):
    """A corpus with CAR's ids, and a Y3 outline for it."""
    folder = tmp_path_factory.mktemp("quarry")
    texts = [f"This rock is {kind}, from pit {i}." for kind in SUBJECTS.values() for i in range(25)]
    rows = [{"id": sha1(text.encode()).hexdigest(), "text": text} for text in texts]
    (folder / "corpus.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    facets = [{"heading": name, "heading_id": f"{PAGE}/{name}"} for name in SUBJECTS]
    pages = [
        {"squid": PAGE, "title": "Rocks", "query_facets": facets},
        {"squid": "tqa2:L_2", "title": "Pits", "query_facets": []},
    ]
    (folder / "outlines.jsonl").write_text("".join(json.dumps(page) + "\n" for page in pages))
    return folder / "corpus.jsonl", folder / "outlines.jsonl", {r["id"]: r["text"] for r in rows}


def rankings(text):
    found = {}
    for topic, _, passage, *_ in map(str.split, text.splitlines()):
        found.setdefault(topic, []).append(passage)
    return found


@pytest.mark.parametrize("options", [[], ["--ranker", "bm25", "--per-heading", "25"]])
def test_a_submission_passes_strict_mode_balanced_and_grouped(cli, quarry, tmp_path, options):
    corpus, outlines, texts = quarry
    path = tmp_path / "run.jsonl"
    assert (
        cli("outline", corpus, outlines, "--format", "car-y3", "-o", path, *options).exit_code == 0
    )
    checked = cli("trec", "validate", path, "--outlines", outlines, "--library", corpus, "--strict")
    assert checked.stdout == "Valid. Errors: 0. Warnings: 0.\n"
    kinds = [
        texts[p["para_id"]].split()[3][:-1] for p in json.loads(path.read_text())["paragraphs"]
    ]
    assert kinds == sorted(kinds, key=list(SUBJECTS.values()).index)
    assert sorted(map(kinds.count, SUBJECTS.values())) == [6, 7, 7]


def test_sub_headings_count_towards_their_facet(cli, quarry, tmp_path):
    corpus, _, texts = quarry
    (tmp_path / "o.md").write_text("# Rocks\n## Hard\n### Granite\n### Marble\n## Sandstone")
    result = cli("outline", corpus, tmp_path / "o.md", "--format", "car-y3", "--ranker", "bm25")
    page = json.loads(result.stdout)
    assert [facet["heading"] for facet in page["query_facets"]] == ["Hard", "Sandstone"]
    hard = [
        texts[o["para_id"]] for o in page["paragraph_origins"] if o["section_path"] == "Rocks/Hard"
    ]
    assert len(hard) == 20 and {"granite,", "marble,"} <= {text.split()[3] for text in hard}


@pytest.mark.parametrize("assign", ["top-down", "bottom-up-score", "bottom-up-sumscore"])
def test_assigning_a_run_equals_assigning_in_the_library(cli, quarry, tmp_path, assign):
    corpus, outlines, _ = quarry
    fill = ["outline", corpus, outlines, "--ranker", "bm25", "--format", "trec"]
    cli(*fill, "--assign", "none", "--per-heading", 100, "-o", tmp_path / "deep.run")
    direct = rankings(cli(*fill, "--assign", assign).stdout)
    later = cli("trec", "assign", tmp_path / "deep.run", outlines, "--assign", assign).stdout
    assert len(direct) == 5
    assert {t: set(r) for t, r in rankings(later).items()} == {t: set(r) for t, r in direct.items()}


def test_a_foreign_run_becomes_a_submission_with_no_library(cli, quarry, tmp_path):
    _, outlines, texts = quarry
    lines = (
        f"{PAGE}/{name} Q0 {key} 0 {-i / 10 - 20 * (kind not in text)} theirs\n"
        for name, kind in SUBJECTS.items()
        for i, (key, text) in enumerate(texts.items())
    )
    (tmp_path / "run").write_text("".join(lines) + "stray Q0 x 1 1 theirs\n")
    made = cli(
        "trec", "assign", tmp_path / "run", outlines, "--format", "car-y3", "-o", tmp_path / "y3"
    )
    assert "left out" in made.stderr and "stray" in made.stderr
    checked = cli("trec", "validate", tmp_path / "y3", "--outlines", outlines, "--strict")
    assert checked.stdout.startswith("Valid. Errors: 0. Warnings: 0.")


def test_rerank_takes_queries_from_outlines_or_topics(cli, quarry, tmp_path):
    corpus, outlines, texts = quarry
    granite, sandstone, marble = list(texts)[::25]
    topic = f"{PAGE}/Marble"
    run = tmp_path / "run"
    run.write_text(
        "".join(f"{topic} Q0 {p} 0 {-i} r\n" for i, p in enumerate([granite, sandstone, marble]))
    )
    (tmp_path / "topics").write_text(f"{topic}\tsandstone\n")

    def reranked(*options):
        return rankings(cli("trec", "rerank", corpus, run, *options).stdout)[topic]

    assert reranked("--outlines", outlines)[0] == marble
    assert reranked("--outlines", outlines, "--depth", 2)[2] == marble
    assert reranked("--topics", tmp_path / "topics")[0] == sandstone
    assert cli("trec", "rerank", corpus, run).exit_code == 2


def test_rerank_finds_passages_whose_ids_hold_white_space(cli, tmp_path):
    rows = [
        {"id": "doc one", "text": "Slate splits."},
        {"id": "doc\u00a02", "text": "Chalk is soft."},
    ]
    (tmp_path / "c.jsonl").write_text("\n".join(map(json.dumps, rows)))
    (tmp_path / "run").write_text("t Q0 doc%20one 1 2 r\nt Q0 doc%C2%A02 2 1 r\n")
    (tmp_path / "topics").write_text("t\tchalk\n")
    result = cli(
        "trec", "rerank", tmp_path / "c.jsonl", tmp_path / "run", "--topics", tmp_path / "topics"
    )
    assert rankings(result.stdout) == {"t": ["doc%C2%A02", "doc%20one"]}
    assert "lacks" not in result.stderr


def test_a_run_for_other_topics_or_another_corpus_is_refused(cli, quarry, tmp_path):
    corpus, outlines, _ = quarry
    (tmp_path / "run").write_text("301 Q0 d 1 1 r\n")
    result = cli("trec", "assign", tmp_path / "run", outlines)
    assert result.exit_code == 1 and "301" in result.stderr and PAGE in result.stderr
    (tmp_path / "run").write_text(f"{PAGE} Q0 d 1 1 r\n")
    result = cli("trec", "rerank", corpus, tmp_path / "run", "--outlines", outlines)
    assert result.exit_code == 1 and "holds none of the passages" in result.stderr


@pytest.mark.parametrize(
    "options", [["--run-id", "a b"], ["--disputes"], ["--per-heading", "0"], ["--by", "party"]]
)
def test_wrong_usage(cli, quarry, options):
    assert cli("outline", *quarry[:2], "--format", "trec", *options).exit_code == 2
