"""Runs that are cut short or overlap must end with what one calm local run gives."""

import shutil
import subprocess
import sys
from itertools import count

import pytest
from clusters import ask, contents, write_records

from tellings.core.errors import LibraryError
from tellings.store.pipeline import BATCH_DOCUMENTS
from tellings.store.sources import index

WORDS = ["owl", "wren", "goose", "swan"]

# From either state to the other, an id changes hands both ways and its passages change in number.
STATES = [
    {
        "a/1.jsonl": [("x", "Owl.\n\nOwl.\n\nOwl."), ("z", "Owl.")],
        "a/gone.jsonl": [("g", "Goose.\n\nGoose.")],
        "b/2.jsonl": [("x", "Wren.\n\nWren."), ("y", "Wren.\n\nWren.\n\nWren.")],
    },
    {
        "a/1.jsonl": [("y", "Swan.\n\nSwan."), ("z", "Swan."), ("z", "Goose.")],
        "b/2.jsonl": [("x", "Wren.\n\nWren."), ("y", "Wren.\n\nWren.\n\nWren.")],
    },
]


def lay_out(folder, state):
    shutil.rmtree(folder, ignore_errors=True)
    for name, records in state.items():
        write_records(folder / name, records)


@pytest.fixture
def calm(tmp_path):
    """What a local library of the same files holds."""

    def build(*paths):
        index(tmp_path / "local", paths)
        return contents(tmp_path / "local", WORDS)

    return build


def changes_rows(request):
    return request.calls("_bulk") and b'"revision"' not in request.body


@pytest.mark.parametrize("then_revert", [False, True])
def test_a_run_cut_at_any_write_is_mended_by_the_next(url, proxy, calm, tmp_path, then_revert):
    folder = tmp_path / "documents"
    for cut in count():
        lay_out(folder, STATES[0])
        index(url, [folder])
        assert contents(url, WORDS) == calm(folder), f"after the cut at write {cut - 1}"
        writes = count()

        def rule(request, cut=cut, writes=writes):
            if not changes_rows(request) or next(writes) < cut:
                return request.forward()
            request.forward(b"".join(request.writes()[::2]))
            return 400, {}

        proxy.rule = rule
        lay_out(folder, STATES[1])
        try:
            index(proxy.to(url), [folder])
        except LibraryError:
            if not then_revert:
                index(url, [folder])
                assert contents(url, WORDS) == calm(folder), f"after the cut at write {cut}"
        else:
            break
    assert cut > 10


def test_a_resumed_run_sends_only_what_may_be_missing(url, proxy, calm, tmp_path, monkeypatch):
    monkeypatch.setattr("tellings.store.fingerprints._CHEAP_BYTES", 0)  # hashed late, as if huge
    records = [(f"r{n}", "Owl.") for n in range(4 * BATCH_DOCUMENTS)]
    path = write_records(tmp_path / "many.jsonl", records)
    last = f'"id":"{records[-1][0]}"'.encode()
    proxy.rule = lambda request: (400, {}) if last in request.body else request.forward()
    with pytest.raises(LibraryError):
        index(proxy.to(url), [path])
    proxy.rule, proxy.requests = lambda request: request.forward(), []
    index(proxy.to(url), [path])
    assert sum(r.body.count(b'"kind":"document"') for r in proxy.requests) == BATCH_DOCUMENTS
    assert contents(url, WORDS) == calm(path)


def test_a_file_that_changed_while_it_was_read_is_read_again(url, calm, tmp_path, monkeypatch):
    path = tmp_path / "moving.jsonl"
    with monkeypatch.context() as patch:
        patch.setattr("tellings.store.fingerprints.Digester.digest", "")
        for text in ("Owl.", "Wren."):
            index(url, [write_records(path, [("x", text)])])
            assert [document.text for document in contents(url)[0]] == [text]
    index(url, [write_records(path, [("x", "Swan.")])])
    assert contents(url, WORDS) == calm(path)


@pytest.mark.parametrize(("ours", "theirs"), [("a", "b"), ("b", "a"), ("", "")])
def test_another_run_may_fall_before_any_write(url, proxy, calm, tmp_path, ours, theirs):
    folder = tmp_path / "documents"
    before = STATES[0] | {"b/2.jsonl": [("z", "Wren.\n\nWren.")]}
    for moment in count():
        lay_out(folder, before)
        index(url, [folder])
        lay_out(folder, STATES[1])
        writes = count()

        def rule(request, moment=moment, writes=writes):
            if changes_rows(request) and next(writes) == moment:
                index(url, [folder / theirs])
            return request.forward()

        proxy.rule = rule
        index(proxy.to(url), [folder / ours])
        if next(writes) <= moment:
            break
        assert contents(url, WORDS) == calm(folder), f"with the other run before write {moment}"
    assert moment > 5


def test_two_runs_never_give_two_files_one_name(url, proxy, tmp_path):
    for folder, text in [("north", "Owls hoot all night."), ("south", "Wrens sing all day.")]:
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "notes.txt").write_text(text)
    writes = count()

    def rule(request):
        if changes_rows(request) and not next(writes):
            index(url, [tmp_path / "north"])
        return request.forward()

    proxy.rule = rule
    status = index(proxy.to(url), [tmp_path / "south"])
    assert (status.documents, status.problems) == (2, ())


def test_several_processes_build_one_index(url, calm, tmp_path):
    def records(part):
        own = [(f"{part}-{n}", "Owl.") for n in range(1_200)]
        return own + [(f"both-{n}", "\n\n".join([WORDS[part]] * (part + 1))) for n in range(60)]

    paths = [write_records(tmp_path / f"{part}.jsonl", records(part)) for part in range(3)]
    command = [sys.executable, "-m", "tellings", "index", url]
    runs = [
        subprocess.Popen([*command, path, "--shards", "2"], stdout=subprocess.DEVNULL)
        for path in (*paths, paths[1])
    ]
    assert [run.wait() for run in runs] == [0] * 4
    assert contents(url, WORDS) == calm(*paths)
    assert ask("GET", f"{url}/_count?q=kind:root")[1]["count"] == 3
