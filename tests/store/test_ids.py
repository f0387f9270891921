from contextlib import closing

from library_support import hit_ids, write_records

from tellings.store.sources import index, open_store


def test_passages_are_numbered_only_where_there_are_several(tmp_path):
    records = [
        {"id": "one", "text": "The storm came."},
        {"id": "two", "text": "The storm came in.\n\nThe storm went."},
        {"id": "odd#7", "text": "A storm again."},
    ]
    source = write_records(tmp_path / "records.jsonl", records)
    ids = ["odd#7", "one", "two#1", "two#2"]
    assert sorted(hit_ids(source, "storm")) == ids
    with closing(open_store(source)) as store:
        found = store.passages([*ids, "one#1", "two", "two#0", "two#3", "two#01", "two#²", "#"])
    assert list(found) == ids
    assert found["two#2"].text == "The storm went."


def test_the_same_id_and_text_is_one_document_while_any_file_holds_it(tmp_path):
    folder, record = tmp_path / "documents", {"id": "x", "text": "The storm came."}
    write_records(folder / "a.jsonl", [record, record])
    write_records(folder / "b.jsonl", [record])
    status = index(tmp_path / "library", [folder])
    assert (status.documents, status.problems) == (1, ())
    (folder / "a.jsonl").unlink()
    index(tmp_path / "library", [folder])
    with closing(open_store(tmp_path / "library")) as store:
        assert store.documents(["x"])["x"].source == str(folder / "b.jsonl")


def test_the_same_id_with_other_text_is_reported_whichever_came_first(tmp_path):
    first = write_records(tmp_path / "a.jsonl", [{"id": "x", "text": "The storm came."}])
    second = write_records(tmp_path / "b.jsonl", [{"id": "x", "text": "The fog came."}])
    index(tmp_path / "library", [second])
    (problem,) = index(tmp_path / "library", [first]).problems
    assert problem.source == str(second)
    assert f"'x' already names other text in {first}" in problem.reason
    assert hit_ids(tmp_path / "library", "storm") == ["x"]
    assert hit_ids(tmp_path / "library", "fog") == []


def test_files_of_one_name_in_two_folders_are_both_kept(tmp_path):
    for name in ("north", "south"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "notes.txt").write_text(f"A storm in the {name}.")
    for paths in (["north", "south"], ["south"], ["south/notes.txt", "north"]):
        assert index(tmp_path / "library", [tmp_path / path for path in paths]).problems == ()
        assert hit_ids(tmp_path / "library", "storm") == ["notes.txt", "south/notes.txt"]
