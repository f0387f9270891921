import json
import shutil
from pathlib import Path

import pytest
from web.rooms import ask, client_for, texts, write_files

from tellings.library.saved_reports import FORMAT, SavedReportStore
from tellings.reports.citations import CHANGED, GONE, SINCE_SAVED

LANTERN = "A lantern fell into the flour store."


def save(client, answer, name="The mill"):
    response = client.post("/api/reports", json={"name": name, "answer": answer["id"]})
    assert response.status_code == 201, response.text
    return response.json()["id"]


def reopen(client, id):
    response = client.get(f"/api/reports/{id}")
    assert response.status_code == 200, response.text
    return response.json()["answer"]


def only_quote(client, id):
    (quote,) = reopen(client, id)["result"]["passages"]
    return quote


def test_a_report_survives_a_restart_and_a_cleared_cache(folder, tmp_path, monkeypatch, cli):
    monkeypatch.setenv("TELLINGS_CACHE", str(tmp_path / "cache"))
    before = sorted(folder.iterdir())
    with client_for(folder) as client:
        (bakery,) = ask(client, "bakery")["result"]["passages"]
        answer = ask(client, "lantern", edits={"pins": [{"quote": bakery}]})
        id = save(client, answer)
    assert cli("forget", folder).exit_code == 0
    shutil.rmtree(tmp_path / "cache")
    with client_for(folder) as client:
        again = reopen(client, id)
        assert client.get(f"/reports/{id}").status_code == 200
    assert (again["question"], again["result"]) == (answer["question"], answer["result"])
    assert sorted(folder.iterdir()) == before


def test_reports_belong_to_their_source_and_can_be_renamed_and_deleted(client, tmp_path):
    id = save(client, ask(client, "lantern"))
    with client_for(write_files(tmp_path / "other")) as other:
        assert other.get("/api/reports").json()["reports"] == []
    body = {"name": "Renamed", "answer": ask(client, "bakery")["id"]}
    assert client.put(f"/api/reports/{id}", json=body).json()["id"] == id
    assert [report["name"] for report in client.get("/api/reports").json()["reports"]] == [
        "Renamed"
    ]
    assert only_quote(client, id)["document"] == "bakery.txt"
    assert client.delete(f"/api/reports/{id}").status_code == 204
    assert client.get(f"/api/reports/{id}").status_code == 404


def test_a_moved_quote_is_found_again_by_its_neighbours_and_says_so(client, folder):
    id = save(client, ask(client, "lantern"))
    text = f"An invented rumour ran so.\n\n{LANTERN}\n\nThe mill burned on Monday.\n\n{LANTERN}"
    write_files(folder, {"lamp.txt": text})
    quote = only_quote(client, id)
    assert (quote["start"], quote["passage"]) == (text.rindex(LANTERN), "lamp.txt#4")
    assert quote["metadata"][SINCE_SAVED] == CHANGED


def test_a_renamed_file_is_followed(client, folder):
    id = save(client, ask(client, "lantern"))
    (folder / "lamp.txt").rename(folder / "renamed.txt")
    assert only_quote(client, id)["document"] == "renamed.txt"


@pytest.mark.parametrize("now", [None, "A candle fell into the flour store.", f"X{LANTERN}"])
def test_a_quote_that_left_its_source_is_kept_and_says_so_everywhere(client, folder, now):
    id = save(client, ask(client, "lantern"))
    write_files(folder, {"lamp.txt": now}) if now else (folder / "lamp.txt").unlink()
    write_files(folder, {"unrelated.txt": f"A novel begins.\n\n{LANTERN}"})
    answer = reopen(client, id)
    (quote,) = answer["result"]["passages"]
    assert (quote["text"], quote["metadata"][SINCE_SAVED]) == (LANTERN, GONE)
    assert "changed or gone" in client.get(f"/api/answers/{answer['id']}/html").text
    saved_again = reopen(client, save(client, answer))
    assert saved_again["result"] == answer["result"] and len(answer["result"]["notes"]) == 1


def test_edits_follow_their_quotes(client, folder):
    (lantern,) = ask(client, "lantern")["result"]["passages"]
    id = save(client, ask(client, "flour", edits={"drops": [lantern]}))
    write_files(folder, {"lamp.txt": f"A new opening.\n\nAnd a second.\n\n{LANTERN}"})
    question = reopen(client, id)["question"]
    assert question["edits"]["drops"][0]["passage"] == "lamp.txt#3"
    assert texts(ask(client, **question)) == ["Its flour comes from the mill."]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps({"format": FORMAT + 1}), "newer Tellings"),
        ('{"format": 1', "damaged"),
        ("[]", "damaged"),
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(client, folder, content, message):
    answer = ask(client, "lantern")
    good, bad = save(client, answer), save(client, answer)
    path = SavedReportStore(str(folder)).folder / f"{bad}.json"
    path.write_text(content)
    listed = client.get("/api/reports").json()
    assert [report["id"] for report in listed["reports"]] == [good]
    assert message in listed["problems"][0]["reason"]
    assert str(path) in client.get(f"/api/reports/{bad}").json()["detail"]
    client.put(f"/api/reports/{bad}", json={"name": "x", "answer": answer["id"]})
    assert path.read_text() == content


@pytest.mark.parametrize(
    ("was", "now", "status"),
    [
        ("fell", "felt", 400),
        ("The mill", "The hill", 400),
        (f'"format": {FORMAT}', f'"format": {FORMAT + 1}', 400),
        ('"checksum"', '"checksun"', 400),
        ("\n", "\r\n", 200),
    ],
)
def test_a_report_whose_content_was_altered_is_refused(client, folder, was, now, status):
    id = save(client, ask(client, "lantern"))
    path = SavedReportStore(str(folder)).folder / f"{id}.json"
    path.write_text(path.read_text().replace(was, now))
    response = client.get(f"/api/reports/{id}")
    assert (response.status_code, "is damaged" in response.text) == (status, status != 200)


def test_a_failed_save_says_why_and_keeps_the_earlier_one(client, folder, monkeypatch):
    id = save(client, ask(client, "lantern"))
    body = {"name": "Later", "answer": ask(client, "bakery")["id"]}

    def full(_handle):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr("tellings.library.saved_reports.os.fsync", full)
        assert "No space left" in client.put(f"/api/reports/{id}", json=body).json()["detail"]
    assert only_quote(client, id)["text"] == LANTERN
    (kept,) = SavedReportStore(str(folder)).folder.iterdir()
    assert kept.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("kind", ["search", "scenario", "accounts", "outline"])
def test_a_report_saved_in_format_1_still_opens(client, folder, kind):
    """These files are never rewritten: users have ones like them."""
    fixture = Path(__file__).with_name("format-1") / f"{kind}.json"
    saved_reports = SavedReportStore(str(folder)).folder
    saved_reports.mkdir(parents=True)
    shutil.copy(fixture, saved_reports / "0123456789ab.json")
    answer = reopen(client, "0123456789ab")
    assert answer["sheet"]["kind"].lower() == kind and answer["result"]["notes"] == []
    assert LANTERN in json.dumps(answer["result"]) and SINCE_SAVED not in json.dumps(answer)
    assert answer["question"]["edits"]["pins"][0]["quote"]["text"] == LANTERN


@pytest.mark.parametrize(
    ("now", "change"),
    [
        ("1,200 sacks burned.", GONE),
        ("It is false that 200 sacks burned.", GONE),
        ("The fire spread. 200 sacks burned. Nobody was hurt.", CHANGED),
        ("A new start.\n\n200 sacks\nburned.", CHANGED),
    ],
)
def test_a_quote_is_not_found_inside_a_sentence_that_says_something_else(
    client, folder, now, change
):
    write_files(folder, {"count.txt": "200 sacks burned."})
    id = save(client, ask(client, "sacks"))
    write_files(folder, {"count.txt": now})
    assert only_quote(client, id)["metadata"][SINCE_SAVED] == change
