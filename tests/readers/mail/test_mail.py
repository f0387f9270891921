import textwrap
from email.message import EmailMessage

import pytest
from made_pdfs import pdf, set_lines
from read_back import ARTICLE, PARAGRAPHS, TITLE, passages

from tellings.core import limits
from tellings.core.documents import Problem

BODY = "\n\n".join(textwrap.fill(text, 72) for text in PARAGRAPHS)


def message(body=BODY, **how):
    mail = EmailMessage()
    mail["From"], mail["To"] = "Renée Abara <ra@example.org>", "desk@example.org"
    mail["Subject"], mail["Date"] = "The café bridge", "Fri, 14 Mar 2031 23:30:00 -0500"
    mail.set_content(body, **how)
    return mail


@pytest.mark.parametrize("cte", ["8bit", "base64", "quoted-printable"])
@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
def test_a_message(read, cte, charset):
    document = read.one("a.eml", bytes(message(cte=cte, charset=charset)))
    assert passages(document) == PARAGRAPHS
    found = [document.metadata[name] for name in ("title", "author", "date", "date_origin")]
    assert found == ["The café bridge", "Renée Abara", "2031-03-14", "e-mail header"]


def test_a_message_in_two_forms_is_read_once(read):
    html = "".join(f"<p>{text}</p>" for text in PARAGRAPHS)
    both = message()
    both.add_alternative(html, subtype="html")
    for mail in (both, message(html, subtype="html")):
        assert passages(read.one("a.eml", bytes(mail))) == PARAGRAPHS


@pytest.mark.parametrize(
    "earlier",
    [
        "On Thu, 13 Mar 2031 at 09:10, Jo Voss <jv@example.org> wrote:\n> The pump was\n> checked.",
        "-----Original Message-----\nFrom: Jo Voss <jv@example.org>\nSent: Thursday\n"
        "Subject: Pump\n\nThe pump was checked.",
    ],
)
def test_quoted_words_are_not_the_senders(read, earlier):
    document = read.one("a.eml", bytes(message(f"That is false.\n\n{earlier}\n")))
    found = [
        (p.text, p.metadata["author"]) for p in map(document.passage, range(len(document.spans)))
    ]
    assert found == [("That is false.", "Renée Abara"), ("The pump was checked.", "Jo Voss")]


def test_attachments_are_documents_and_a_bad_one_costs_only_itself(read):
    mail = message("See these.")
    mail.add_attachment(ARTICLE, filename="cutting.txt")
    mail.add_attachment(b"%PDF-1.4 cut", "application", "pdf", filename="cut.pdf")
    mail.add_attachment(
        pdf([set_lines(["The pump failed."])]), "application", "pdf", filename="r.pdf"
    )
    mail.add_attachment(message("It was checked."))
    mail.add_attachment(b"\x89PNG", "image", "png", disposition="inline")
    body, cutting, problem, report, inner = read.all("a.eml", bytes(mail))
    assert [d.id for d in (body, cutting, report, inner)] == [
        *("a.eml", "a.eml/cutting.txt", "a.eml/r.pdf", "a.eml/part-4.eml")
    ]
    assert (cutting.metadata["title"], passages(cutting)) == (TITLE, PARAGRAPHS)
    assert (report.text, report.metadata["date"]) == ("The pump failed.", "2031-03-14")
    assert passages(inner) == ["It was checked."]
    assert "cut.pdf: The PDF is damaged" in problem.reason


def test_a_mailbox(read):
    bodies = ["One.\n\n>From the quay it looked shut.", "", "Three."]
    box = b"".join(
        b"From ra@example.org Fri Mar 14 09:00:00 2031\n" + bytes(message(b)) + b"\n"
        for b in bodies
    )
    first, empty, third = read.all("Inbox", box)
    assert (first.id, passages(first)) == ("Inbox:1", ["One.", "From the quay it looked shut."])
    assert empty.reason == "Message 2: It holds no text."
    assert (third.id, passages(third)) == ("Inbox:3", ["Three."])


def test_messages_within_messages_are_limited(read):
    mail = message("Innermost.")
    for _ in range(limits.ATTACHMENT_NESTING + 1):
        inner, mail = mail, message("Forwarded.")
        mail.add_attachment(inner)
    *documents, problem = read.all("a.eml", bytes(mail))
    assert len(documents) == limits.ATTACHMENT_NESTING + 1
    assert isinstance(problem, Problem)
    assert "deeper than the limit" in problem.reason


@pytest.mark.parametrize(
    "block",
    [
        "Van: Ann Lee <al@example.org>\nVerzonden: 3 maart 2031\nAan: Renée\nOnderwerp: brug",
        "-----Ursprüngliche Nachricht-----\nVon: Ann Lee\nAn: Renée\nBetreff: Brücke",
        "De\xa0: Ann Lee\nEnvoyé\xa0: 3 mars 2031\nÀ\xa0: Renée\nObjet\xa0: pont",
        "De: Ann Lee\nEnviado el: 3 de marzo\nPara: Renée\nAsunto: puente",
    ],
)
def test_an_earlier_message_keeps_its_writer_in_any_language(read, block):
    document = read.one("m.eml", message(f"No.\n\n{block}\n\nI stopped the pump.").as_bytes())
    assert passages(document) == ["No.", "I stopped the pump."]
    assert document.passage(1).metadata["author"] == "Ann Lee"
