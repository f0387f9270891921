"""Edits that follow a reworded question or a changed folder, and edits made in place."""

import io
import json
import zipfile

import pytest
from web.rooms import ask, client_for, texts, write_files
from web.scripted import HEARD, LANTERN, NEWS, SEEN, SOLD, STRUCK, WIRE

from tellings.core.results import Section
from tellings.readers.outlines.outline_files import parse_outline
from tellings.web.carrying_over import heading_heirs
from tellings.web.page_wording import for_the_page


@pytest.fixture
def client(news):
    with client_for(news) as client:
        yield client


def quote(client, words):
    return ask(client, words, phrase=True)["result"]["passages"][0]


def edit(client, answer, **editing):
    response = client.post(f"/api/answers/{answer['id']}/edits", json=editing)
    assert response.status_code == 200, response.text
    return response.json()


def save(client, answer):
    return client.post("/api/reports", json={"name": "Fire", "answer": answer["id"]}).json()


def told(answer):
    return {a["claim"]: [q["text"] for q in a["sentences"]] for a in answer["result"]["accounts"]}


@pytest.mark.parametrize(
    ("text", "heirs"),
    [
        ("# Mill\n## Cause\n### Lamp\n## Cost", ["Mill", "Cause", "Lamp", "Cost"]),
        ("# Mil\n## Why\n### Lamp\n## Cost", ["Mil", "Why", "Lamp", "Cost"]),
        ("# Mil\n## Cost\n## Lamp\n## Cause", ["Mil", "Cause", "Lamp", "Cost"]),
        ("# Mil\n## Cause\n### Lamp\n## Jobs\n## Costs", ["Mil", "Cause", "Lamp", "Costs"]),
        ("# Mil\n## Cause\n## Cost", ["Mil", "Cause", None, "Cost"]),
    ],
)
def test_a_heading_is_followed_through_a_rewording(text, heirs):
    old = parse_outline("# Mil\n## Cause\n### Lamp\n## Cost").walk()
    before = [Section(id=heading.id, path=heading.path, passages=()) for heading in old]
    root = parse_outline(text)
    found = heading_heirs((), before, root)
    names = {heading.id: heading.path[-1] for heading in root.walk()}
    assert [names.get(found.get(section.id)) for section in before] == heirs


def test_an_account_edited_in_place_is_headed_and_counted_anew_and_can_be_put_back(client):
    answer = ask(client, "fire", "accounts")
    edits = {"pins": [{"quote": quote(client, LANTERN), "under": STRUCK}]}
    named = {"names": [{"under": LANTERN, "name": "Lamp"}]}
    moved = edit(client, answer, edits=edits, own_words=named)
    assert told(moved) == {SEEN: [SEEN, SOLD], STRUCK: [STRUCK, HEARD, LANTERN]}
    assert [a["independent_sources"] for a in moved["result"]["accounts"]] == [1, 2]
    own_words = moved["question"]["own_words"]
    assert own_words["names"] == [{"under": SEEN, "name": "Lamp"}]
    back = edit(client, moved, own_words=own_words)
    assert back["result"] == answer["result"]
    assert back["question"]["own_words"]["names"] == named["names"]


def test_an_edit_in_place_cannot_add_words_or_restore_a_quote_that_has_no_place(client):
    sold = quote(client, SOLD)
    answer = ask(client, "lantern", edits={"drops": [sold]})
    invented = {"pins": [{"quote": sold | {"text": "The miller lit it."}}], "drops": [sold]}
    assert texts(edit(client, answer, edits=invented)) == texts(answer)
    assert client.post(f"/api/answers/{answer['id']}/edits", json={}).status_code == 409


def test_pins_for_an_account_that_has_gone_wait_for_it_and_make_no_new_one(client, news):
    edits = {"pins": [{"quote": quote(client, SOLD), "under": STRUCK}]}
    question = ask(client, "fire", "accounts", edits=edits)["question"]
    (news / "comet.txt").unlink()
    for _ in range(2):
        answer = ask(client, **question)
        assert list(told(answer)) == [LANTERN] and "not in this answer" in answer["notices"][0]
        question = answer["question"]
    write_files(news, NEWS)
    assert SOLD in told(ask(client, **question))[STRUCK]


def test_a_pin_under_a_claim_that_was_never_shown_still_makes_an_account(client):
    edits = {"pins": [{"quote": quote(client, SOLD), "under": "It was arson."}]}
    assert told(ask(client, "fire", "accounts", edits=edits))["It was arson."] == [SOLD]


def test_a_drop_follows_a_renamed_file_with_no_earlier_answer(client, news):
    edits = {"drops": [quote(client, SOLD)]}
    (news / "lamp.txt").rename(news / "torch.txt")
    answer = ask(client, "lantern", edits=edits)
    assert sorted(texts(answer)) == sorted([LANTERN, SEEN])
    assert answer["question"]["edits"]["drops"][0]["document"] == "torch.txt"


@pytest.mark.parametrize("format", ["html", "markdown", "docx", "csv", "json"])
def test_every_export_has_the_users_words_and_no_dropped_quote(client, format):
    seen, heard = quote(client, "saw the lantern fall"), quote(client, "shook the whole mill")
    own_words = {
        "names": [{"under": LANTERN, "name": "The lamp story"}],
        "notes": [{"text": "Retracted.", "quote": seen}],
        "speakers": [{"quote": heard, "speaker": "Ada Okoro"}, {"quote": seen, "speaker": None}],
    }
    answer = ask(client, "fire", "accounts", edits={"drops": [seen]}, own_words=own_words)
    content = client.get(f"/api/answers/{answer['id']}/{format}").content
    if format == "docx":
        content = zipfile.ZipFile(io.BytesIO(content)).read("word/document.xml")
    assert all(words in content for words in (b"The lamp story", b"Retracted.", b"Ada Okoro"))
    assert b"saw the lantern" not in content


def test_only_a_stale_version_is_refused(client):
    answer = ask(client, "lantern")
    first = save(client, answer)
    path, body = f"/api/reports/{first['id']}", {"name": "Later", "answer": answer["id"]}
    statuses = [client.put(path, json=body | {"version": first["version"]}) for _ in range(2)]
    assert [response.status_code for response in statuses] == [200, 409]
    assert client.get(path).json()["report"]["version"] == statuses[0].json()["version"]
    assert client.put(path, json=body).status_code == 200


def test_a_report_opens_while_its_folder_is_missing_and_moves_when_saved_from_the_new(client, news):
    id = save(client, ask(client, "lantern"))["id"]
    moved = news.rename(news.with_name("moved"))
    answer = client.get(f"/api/reports/{id}").json()["answer"]
    assert len(texts(answer)) == 3 and "no longer exists" in answer["notices"][0]
    with client_for(moved) as there:
        answer = there.get(f"/api/reports/{id}").json()["answer"]
        assert answer["result"]["passages"][0]["source"] == str(moved / "lamp.txt")
        there.put(f"/api/reports/{id}", json={"name": "Fire", "answer": answer["id"]})
        listed = there.get("/api/reports").json()
    assert [report["id"] for report in listed["reports"]] == [id]
    assert id not in json.dumps(listed["elsewhere"])


@pytest.mark.parametrize(
    ("now", "copies"),
    [(f"New words.\n\n{WIRE}", 1), (WIRE.replace("shut", "open"), 0), (f"Not so: {WIRE}", 0)],
)
def test_a_copy_counts_only_while_it_carries_the_quote(client, news, now, copies):
    answer = ask(client, "inspectors")
    id = save(client, answer)["id"]
    write_files(news, {answer["result"]["passages"][0]["copies"][0]["document"]: now})
    result = client.get(f"/api/reports/{id}").json()["answer"]["result"]
    assert (len(result["passages"][0]["copies"]), len(result["notes"])) == (copies, 1 - copies)


def test_a_saved_speaker_is_kept_until_the_source_names_another(client, news):
    words = '"The sluice had been left open all night," she said.'
    write_files(news, {"weir.txt": f"Jo Ash said that the weir was old.\n\n{words}"})
    id = save(client, ask(client, "sluice"))["id"]

    def speaker():
        return client.get(f"/api/reports/{id}").json()["answer"]["result"]["passages"][0]["speaker"]

    assert speaker() == "Jo Ash"
    write_files(news, {"weir.txt": f"Ada Okoro said that the weir was old.\n\n{words}"})
    assert speaker() == "Ada Okoro"


def test_a_touched_up_reprint_goes_with_its_original_and_dates_come_in_order(client, news):
    lead = "The canal closed on Monday after three boats sank in 2 basins below the old Hale mill."
    body = "Engineers will inspect every lock before the spring, the trust announced, " * 3
    body += (
        "and boaters who have paid for winter moorings will be offered their money back in full."
    )
    touched = lead.replace("after", "when").replace("below", "by")
    records = [
        {"id": "a", "date": "2029-03-02", "text": f"{lead}\n\n{body}"},
        {"id": "b", "date": "2029-03-02", "text": f"{touched}\n\n{body}"},
        {"id": "c", "date": "2029-01-09", "text": "The canal froze, and boats stayed in."},
    ]
    write_files(news, {"canal.jsonl": "\n".join(map(json.dumps, records))})

    def canal(**options):
        return ask(client, "# Town\n## Canal boats", "outline", **options)["result"]["sections"][1]

    (first,) = (q for q in canal()["passages"] if "closed" in q["text"])
    for edits, shown in (
        ({"drops": [first]}, 0),
        ({"pins": [{"quote": first, "under": canal()["id"]}]}, 1),
    ):
        assert sum("closed" in q["text"] for q in canal(edits=edits)["passages"]) == shown
    assert [group["value"] for group in canal(by="date")["groups"]] == ["2029-01-09", "2029-03-02"]


def test_the_start_screens_events_are_found_again_only_after_a_change(client, news, monkeypatch):
    from tellings.events import finding

    calls, find = [], finding.find_events
    monkeypatch.setattr(finding, "find_events", lambda *a, **k: calls.append(1) or find(*a, **k))
    assert client.get("/api/events").json()["result"] == client.get("/api/events").json()["result"]
    write_files(news, {"late.txt": "The mill has opened again."})
    assert "late.txt" in client.get("/api/events").text and len(calls) == 2


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("../my draft.txt", b"The mill burned.", "The mill burned."),
        ("empty.txt", b"", "empty.txt"),
        ("cut.docx", b"PK\x03\x04", "cut.docx"),
    ],
)
def test_an_uploaded_draft_gives_its_text_or_a_sentence(client, name, content, said):
    headers = {"Content-Type": "application/octet-stream"}
    response = client.post("/api/drafts", params={"name": name}, content=content, headers=headers)
    assert said in response.json().get("text" if response.is_success else "detail")
    assert response.is_success == (said == "The mill burned.")


def test_messages_name_the_pages_controls_and_leave_quoted_words_alone():
    message = "Try `search` with --phrase, or --since, --until or --where: “use --phrase”"
    assert for_the_page(message) == "Try Search with Exact phrase, or Filters: “use --phrase”"
