import json
from concurrent.futures import ThreadPoolExecutor

import pypdfium2
import pytest
from web.rooms import ask, pdf, texts, write_files

from tellings.core.progress import SILENT
from tellings.web.activity import Activity, ActivityStep


def read(client, quote, document=None):
    body = {"quote": quote, "document": document or quote["document"]}
    return client.post("/api/readings", json=body).json()


def test_the_page_and_the_command_give_the_same_answer(client, cli, folder):
    printed = cli("search", folder, "mill", "--format", "json").stdout
    assert ask(client, "mill", limit=10)["result"] == json.loads(printed)


def test_a_question_follows_the_folder_and_lists_what_was_not_read(client, folder):
    write_files(folder, {"weir.txt": "The weir held.", "broken.pdf": "%PDF-1.4 cut short"})
    answer = ask(client, "weir")
    assert texts(answer) == ["The weir held."]
    assert "not read" in answer["sheet"]["notes"][0]
    library = client.get("/api/library").json()
    assert (library["name"], library["documents"], library["unread"]) == ("mill", 4, 1)
    assert library["problems"][0]["source"].endswith("broken.pdf")


@pytest.mark.parametrize("format", ["html", "markdown", "csv", "json"])
def test_an_export_honours_filters_and_edits(client, folder, format):
    records = [("Lamp", "2029-11-03", word) for word in ("north", "south")]
    records += [("Comet", "2029-11-03", "east"), ("Lamp", "2020-01-01", "western")]
    lines = [
        json.dumps({"id": f"r{n}", "outlet": outlet, "date": date, "text": f"A {word} weir, {n}."})
        for n, (outlet, date, word) in enumerate(records)
    ]
    write_files(folder, {"wire.jsonl": "\n".join(lines)})
    filters = {"where": [["outlet", "lamp"]], "since": "2029"}
    north, south = ask(client, "weir", filters=filters)["result"]["passages"]
    answer = ask(client, "weir", filters=filters, edits={"drops": [north]})
    export = client.get(f"/api/answers/{answer['id']}/{format}")
    assert export.headers["content-disposition"].startswith('attachment; filename="weir.')
    assert south["text"] in export.text and "1 dropped" in export.text
    assert not any(gone in export.text for gone in (north["text"], "east weir", "western weir"))
    assert client.get("/api/values?field=outlet").json() == ["Lamp", "Comet"]


def test_a_pin_is_remade_from_the_library_and_cannot_put_words_in_a_source(client):
    (real,) = ask(client, "bakery")["result"]["passages"]
    relabelled = real | {"metadata": {"outlet": "Invented"}, "start": 5, "source": "/elsewhere"}
    invented = real | {"text": "The bakery set the fire."}
    answer = ask(client, "lightning", edits={"pins": [{"quote": relabelled}, {"quote": invented}]})
    assert texts(answer) == [real["text"], "Lightning struck the mill roof."]
    assert answer["result"]["passages"][0] == real
    assert "A pinned quote is left out" in answer["result"]["notes"][0]


def test_a_quote_opens_in_its_document_and_in_its_copies(client, folder):
    story = "The miller told the inquiry that the sluice gate had been open all night."
    write_files(folder, {"a.txt": f"🔥 First words.\n\n{story}\n\nLast words.", "b.txt": story})
    (quote,) = ask(client, "sluice")["result"]["passages"]
    assert {quote["document"], quote["copies"][0]["document"]} == {"a.txt", "b.txt"}
    view = read(client, quote, "a.txt")
    assert (view["quote"], view["after"].strip()) == (story, "Last words.")
    assert view["before"].strip() == "🔥 First words."
    assert ["file", str(folder / "a.txt")] in view["facts"]
    assert view["copies"] == [["b.txt", "b.txt"]]
    assert read(client, quote, "b.txt")["quote"] == story
    assert "nothing is highlighted" in read(client, quote, "lamp.txt")["cautions"][0]


def test_a_pdf_opens_at_the_quotes_page(client, folder):
    pages = ["The inquiry sat for a week.", "Nobody had oiled the sluice.", "It then adjourned."]
    (folder / "an inquiry & more.pdf").write_bytes(pdf(*pages))
    (quote,) = ask(client, "sluice")["result"]["passages"]
    view = read(client, quote)
    assert ["page", "2 of 3"] in view["facts"] and view["original"].endswith("#page=2")
    response = client.get(view["original"])
    assert (response.headers["content-type"], response.content) == ("application/pdf", pdf(*pages))


def test_an_attachments_page_is_not_looked_for_in_the_file_that_holds_it(client, folder):
    with pypdfium2.PdfDocument(pdf("The inquiry sat.", "It then adjourned.")) as holder:
        holder.new_attachment("memo.pdf").set_data(pdf("It rained.", "Nobody oiled the sluice."))
        holder.save(folder / "bundle.pdf")
    (quote,) = ask(client, "sluice")["result"]["passages"]
    view = read(client, quote)
    assert ["page", "2 of 2"] in view["facts"] and "#page" not in view["original"]
    assert client.get(view["original"]).content == (folder / "bundle.pdf").read_bytes()


def test_an_original_in_an_old_encoding_reads_properly(client, folder):
    (folder / "cafe.txt").write_bytes("The café by the weir shut.".encode("cp1252"))
    ask(client, "weir")
    assert client.get("/api/original?document=cafe.txt").text == "The café by the weir shut."


@pytest.mark.parametrize(
    ("question", "message"),
    [
        ({"text": " "}, "empty"),
        ({"text": "x" * 20_000}, "limit"),
        ({"kind": "outline", "text": ""}, "outline"),
        ({"kind": "poem"}, "kind"),
        ({"limit": 0}, "limit"),
        ({"limt": 3}, "limt"),
        ({"filters": {"since": "last week"}}, "Give a date"),
        ({"filters": {"since": "2030", "until": "2029"}}, "Swap them"),
    ],
)
def test_a_bad_question_gets_a_sentence(client, question, message):
    response = client.post("/api/answers", json={"kind": "search", "text": "mill"} | question)
    assert response.status_code in (400, 422) and message in response.json()["detail"]


def test_half_an_emoji_breaks_no_route(client):
    def post(path, body):
        headers = {"Content-Type": "application/json"}
        return client.post(path, content=json.dumps(body), headers=headers)

    quote = ask(client, "mill")["result"]["passages"][0]
    half = "mill \ud83d"
    responses = [
        post("/api/answers", {"kind": "search", "text": half}),
        post(
            "/api/answers", {"kind": "search", "text": "mill", "filters": {"where": [[half] * 2]}}
        ),
        post("/api/readings", {"quote": quote, "document": half}),
    ]
    assert all(response.status_code < 500 for response in responses)


def test_an_answer_that_is_no_longer_held_says_what_to_do(client, monkeypatch):
    monkeypatch.setattr("tellings.web.answers.REMEMBERED", 1)
    first, _ = ask(client, "mill"), ask(client, "flour")
    response = client.get(f"/api/answers/{first['id']}/csv")
    assert response.status_code == 404 and "Reload" in response.json()["detail"]


def test_progress_holds_the_latest_step_until_it_is_finished():
    activity = Activity(SILENT)
    activity.update("Reading files", 3, 10)
    assert activity.step == ActivityStep("Reading files", 3, 10)
    activity.update("Reading files", 10, 10)
    assert activity.step is None


def test_a_question_collects_only_its_own_notices():
    activity = Activity(SILENT)
    with activity.question() as notices, ThreadPoolExecutor(1) as other_question:
        activity.notice("Mine.")
        other_question.submit(activity.notice, "Theirs.").result()
    assert (notices, activity.step) == (["Mine."], None)


def test_openapi_describes_each_route_and_the_shape_of_a_quote(client):
    description = client.get("/openapi.json").json()
    operations = [op for path in description["paths"].values() for op in path.values()]
    assert len(operations) == 16
    assert all(op["description"] and op["security"] for op in operations)
    quote = ask(client, "mill")["result"]["passages"][0]
    schemas = description["components"]["schemas"]
    assert set(schemas["Quote"]["properties"]) == set(quote)
