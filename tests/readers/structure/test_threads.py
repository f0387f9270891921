"""Who wrote each part of a mail thread, and when. Everyone in them is fiction."""

import pytest
from made_pdfs import pdf, set_lines
from read_back import PARAGRAPHS, told

TOP = "From: Ada Rook <ada@example.org>\nDate: Tue, 18 Mar 2031 09:12:00 +0000\nSubject: Weir\n\n"
GUS = "Gus Hale <gus@example.org>"
OWN = ("That is false.", "Ada Rook", "2031-03-18", None)
EARLIER = ("It was tested.", "Gus Hale", "2028-11-06", "true")
FIELDS = ("author", "date", "quoted")


@pytest.mark.parametrize("name", ["a.eml", "a.txt"])
@pytest.mark.parametrize(
    "heading",
    [
        f"*From:* {GUS}\n*Sent:* Monday, November 6, 2028 4:40 PM\n*To:* Ada\n*Subject:* Weir\n\n",
        "**From: **Gus Hale [mailto:gus@example.org]\n**Date: **6 Nov 2028\n\n",
        "_______\nFrom: Desk On Behalf Of Gus Hale\nSent: 06 November 2028 16:40\n"
        "To: Ada Rook; Bo Marsh;\nCy Dunn\nSubject: Weir\n",
        f"---------- Forwarded message ---------\nFrom: {GUS}\nDate: Mon, 6 Nov 2028 at 10:02\n\n",
        f"On Mon, Nov 6, 2028 at 4:40\u202fPM {GUS} wrote:\n\n> ",
        "On Mon, Nov 6, 2028 at 4:40 PM Gus Hale <\ngus@example.org> wrote:\n\n> ",
        f"On Mon, Nov 6, 2028 at 4:40 PM {GUS}\nwrote:\n> ",
        f"> On Nov 6, 2028, at 4:40 p.m., {GUS} wrote:\n>\n> ",
        f"On Monday, 6 November 2028, 16:40:00 GMT, {GUS} wrote:\n\n",
        f"On Monday, November 6, 2028, 04:40:11 PM GMT+1, {GUS} wrote:\n\n",
        "On Mon, Nov 6, 2028 at 4:40 PM 'Gus Hale' via Quay <list@example.org> wrote:\n\n> ",
        f"* {GUS} [2028-11-06 16:40]:\n> ",
        f">>> {GUS} 2028-11-06 4:40 PM >>>\n",
        f"---- On Mon, 06 Nov 2028 16:40:11 +0000 {GUS} wrote ----\n\n",
        f"------ Original Message ------\nFrom {GUS}\nDate 6 Nov 2028\nSubject Weir\n\n>",
        f"Från: {GUS}\nSkickat: 2028-11-06 16:40\nTill: Ada\nÄmne: Weir\n\n",
        f"Am 06.11.28 um 16:40 schrieb {GUS}:\n> ",
        f"Op 6 nov. 2028 om 16:40 heeft {GUS} het volgende geschreven:\n> ",
        f"Le lun. 6 nov. 2028 à 16:40, {GUS} a écrit\xa0:\n> ",
        f"2028-11-06 16:40 GMT+01:00 {GUS}:\n> ",
    ],
)
def test_an_earlier_message_has_its_own_writer_and_date(read, heading, name):
    document = read.one(name, f"{TOP}That is false.\n\n{heading}It was tested.\n")
    assert told(document, *FIELDS) == [OWN, EARLIER]


@pytest.mark.parametrize(
    "forward",
    [
        f"Begin forwarded message:\n\n> From: {GUS}\n> Date: 6 Nov 2028\n>\n> It was tested.",
        f"----- Forwarded message from {GUS} -----\n\nDate: 6 Nov 2028\nFrom: {GUS}\n\n"
        "It was tested.\n\n----- End forwarded message -----",
    ],
)
def test_the_sender_goes_on_below_a_forward(read, forward):
    document = read.one("a.eml", f"{TOP}{forward}\n\nThat is false.\n")
    assert told(document, *FIELDS) == [EARLIER, OWN]


def test_a_day_that_could_be_either_is_not_the_covering_messages(read):
    document = read.one("a.eml", f"{TOP}On 06/11/2028 16:40, Gus Hale wrote:\n> It was tested.")
    assert told(document, "date", "date_written") == [("It was tested.", None, "06/11/2028")]
    document = read.one("a.eml", f"{TOP}On 03/04/2031 16:40, Gus Hale wrote:\n> It was tested.")
    assert told(document, "date") == [("It was tested.", "2031-03-04")]  # April is yet to come


def test_prose_is_no_heading(read):
    lines = ["From: the quay it looked shut.", "The keeper wrote:", "That is false."]
    document = read.one("a.eml", TOP + "\n\n".join(lines))
    assert told(document, "author") == [(line, "Ada Rook") for line in lines]


@pytest.mark.parametrize(
    "top",
    [
        ["From: Ada Rook", "Sent: Tuesday, March 18, 2031 9:12 AM", "To: Desk", "Subject: Weir"],
        ["Ada Rook <ada@example.org> Tue, Mar 18, 2031 at 9:12 AM", "To: Desk <d@example.org>"],
        ["From:", "Sent:", "To:", "", "Ada Rook", "", "18 March 2031", "", "Desk"],
    ],
    ids=["outlook", "gmail", "columns"],
)
def test_a_thread_printed_to_pdf(read, top):
    earlier = [f"From: {GUS}", "Sent: Monday, November 6, 2028 4:40 PM", "To: Ada Rook"]
    lines = [*top, "", "That is false.", "", *earlier, "", "It was tested."]
    document = read.one("a.pdf", pdf([set_lines(lines)], "/CreationDate(D:20330101)"))
    assert told(document, *FIELDS) == [OWN, EARLIER]


def test_an_article_that_reprints_a_mail_is_not_the_mail_writers(read):
    text = "\n\n".join(
        [*PARAGRAPHS * 4, f"From: {GUS}\nTo: Ada", "It was tested.", "He denies it."]
    )
    assert {author for _, author in told(read.one("a.txt", text), "author")} == {None}
