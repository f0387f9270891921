"""Transcripts as each kind of program or reporter writes them. Everyone in them is fiction."""

import pytest
from made_pdfs import pdf, set_lines
from read_back import PARAGRAPHS, passages, told

ASKS, ANSWERS = "When did you hear of it?", "in November, and I told the office"


@pytest.mark.parametrize(
    ("label", "speaker", "party"),
    [
        ("Ms. VAN ELST.", "Ms. VAN ELST", None),
        ("Mr. de la RIVA of New Tarn.", "Mr. de la RIVA of New Tarn", None),
        ("Mrs. McKAY-OBI.", "Mrs. McKAY-OBI", None),
        ("Ms. ADA T. ROOK of Tarn.", "Ms. ADA T. ROOK of Tarn", None),
        ("Mr. ABARA (during the reading).", "Mr. ABARA", None),
        ("The Acting CHAIRMAN.", "The Acting CHAIRMAN", None),
        ("The SPEAKER pro tempore (Mr. Quill).", "Mr. Quill", None),
        ("Mr. ST. CLAIR.", "Mr. ST. CLAIR", None),
        ("Ms. ROOK of the District of Tarn.", "Ms. ROOK of the District of Tarn", None),
        ("Governor de la Riva.", "Governor de la Riva", None),
        ("Mr.\xa0ABARA.", "Mr. ABARA", None),
        ("Mr. Ng.", "Mr. Ng", None),
        ("UNIDENTIFIED MALE #2:", "UNIDENTIFIED MALE #2", None),
        ("Ann Lee, harbour master:", "Ann Lee", None),
        ("Ann Lee - Harbour Master:", "Ann Lee", None),
        ("ANN LEE, FORMER U.S. ENVOY - PORTS:", "ANN LEE", None),
        ("Prof. dr. Ann Lee:", "Prof. dr. Ann Lee", None),
        ("**QUILL:**", "QUILL", None),
        ("[QUILL]:", "QUILL", None),
        ("Green members:", "Green members", None),
        ("A man in the public gallery:", "A man in the public gallery", None),
        ("Chairman Quill.", "Chairman Quill", None),
        ("ANN LEE, HARBOUR CORRESPONDENT (voice-over):", "ANN LEE", None),
        ("SEN. JO QUILL (D-TN), CHAIR, PORTS COMMITTEE:", "SEN. JO QUILL", "D-TN"),
        ("Ann Lee, Head of the Harbour Board:", "Ann Lee", None),
        ("The Minister of State, Office for Ports and Weirs (Jo Quill):", "Jo Quill", None),
        ("Ms Quill, for the Opposition:", "Ms Quill", None),
        ("Opposition members:", "Opposition members", None),
        ("An hon. Member:", "An hon. Member", None),
        ("Jo Quill (Tarn North) (Lab)\n\n", "Jo Quill", "Lab"),
    ],
)
def test_a_label_of_another_shape_is_not_the_last_speakers(read, label, speaker, party):
    text = f"Mr. VOSS. It held.\n\nMs. SMITH. Did it?\n\n{label} It fell.\n\nMr. VOSS. No."
    assert told(read.one("a.txt", text), "speaker", "party")[2:] == [
        ("It fell.", speaker, party),
        ("No.", "Mr. VOSS", None),
    ]


@pytest.mark.parametrize(
    "line",
    [
        "Mr. Speaker, I quote: it fell.",
        "Mr. President. It fell.",
        "Mr. Voss, one thing: why?",
        "Last Tuesday, the worst day: It fell.",
        "Ann Lee, writing in May: It fell.",
    ],
)
def test_addressing_someone_is_no_label(read, line):
    text = f"Mr. VOSS. It held.\n\nMs. SMITH. Did it?\n\n{line}"
    assert told(read.one("a.txt", text), "speaker")[2] == (line, "Ms. SMITH")


@pytest.mark.parametrize(
    "line",
    [
        *("The sitting was suspended at 4.10 pm.", "The amendment was negatived."),
        *("Debate interrupted (Programme Order, this day).", "Ayes 212, Noes 301."),
        *("Government members interjecting.", 'Cries of "Shame!"', "Time expired."),
    ],
)
def test_the_clerks_lines_are_nobodys(read, line):
    document = read.one("a.txt", f"Ms SMITH (Labour): It held.\n\n{line}")
    assert told(document, "speaker") == [("It held.", "Ms SMITH"), (line, None)]


def test_heckles_and_procedure_are_not_the_members(read):
    lines = [
        'Ms SMITH (Labour): It held. [Hon. Members: "Resign!"] It held, I say.',
        *("Some hon. Members: Shame!", "[Interruption.]", "Mr Voss rose—", "I will go on."),
        *("Question put and agreed to.", "That the weir be mended."),
    ]
    assert told(read.one("a.txt", "\n\n".join(lines)), "speaker", "party") == [
        ("It held.", "Ms SMITH", "Labour"),
        ('"Resign!"', "Hon. Members", None),
        ("It held, I say.", "Ms SMITH", "Labour"),
        ("Shame!", "Some hon. Members", None),
        ("[Interruption.]", None, None),
        ("Mr Voss rose—", None, None),
        ("I will go on.", "Ms SMITH", "Labour"),
        ("Question put and agreed to.", None, None),
        ("That the weir be mended.", None, None),
    ]


@pytest.mark.parametrize(
    "labelled",
    [
        ["Advertisement: Buy now.", "Tarn: It fell.", "Advertisement: Buy now."],
        ["LENGTH: 212 words", "LANGUAGE: English", "LENGTH: 90 words"],
        ["TARN, Vt. — One thing matters: the weir."],
        ["A. The weir is old.", "B. The pump is new."],
        ["It starts early.", "Welcome 9:00", "Coffee is served.", "Budget 9:30"],
    ],
)
def test_other_labels_make_no_speakers(read, labelled):
    document = read.one("a.txt", "\n\n".join([*labelled, *PARAGRAPHS]))
    assert told(document, "speaker") == [(text, None) for text in [*labelled, *PARAGRAPHS]]


DEPOSITION = [
    "GUS HALE, having been first duly sworn, testified:",
    "BY MR. CRANE:",
    "Q.  Did you change the readings on any of the nights",
    "when you were at the station?",
    "MS. DOYLE:  Objection.",
    "A.  Yes, on three nights in the month of",
    "November.",
    "(Exhibit 4 was marked.)",
    "BY MS. DOYLE:",
    "Q   Why?",
    "THE WITNESS:  I was told to.",
]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "\n".join(DEPOSITION)),
        (
            "a.txt",
            "\n\n".join(f"{n:>5}   {x}" for n, x in enumerate(DEPOSITION, 1)) + "\n\n Page 7",
        ),
        ("a.pdf", pdf([set_lines(DEPOSITION)])),
    ],
    ids=["plain", "numbered", "pdf"],
)
def test_a_deposition(read, name, content):
    assert told(read.one(name, content), "speaker") == [
        (DEPOSITION[0], None),
        (f"{DEPOSITION[2][4:]} {DEPOSITION[3]}", "MR. CRANE"),
        ("Objection.", "MS. DOYLE"),
        ("Yes, on three nights in the month of November.", "GUS HALE"),
        ("(Exhibit 4 was marked.)", None),
        ("Why?", "MS. DOYLE"),
        ("I was told to.", "GUS HALE"),
    ]


@pytest.mark.parametrize("mark", ["{}) ", "{}.", "{} - ", "{}12. ", "·{}.· ·"])
@pytest.mark.parametrize("name", ["a.txt", "a.pdf"])
def test_other_marks_of_question_and_answer(read, name, mark):
    lines = [mark.format("Q") + "Who?", "MS. DOYLE: Objection.", mark.format("A") + "The clerk."]
    content = "\n".join(lines) if name == "a.txt" else pdf([set_lines(lines)])
    expected = [("Who?", "Q"), ("Objection.", "MS. DOYLE"), ("The clerk.", "A")]
    assert told(read.one(name, content), "speaker") == expected


def test_a_witness_who_is_not_named_is_not_the_one_before(read):
    text = f"{DEPOSITION[0]}\n\nQ. Who?\n\nA. Me.\n\n(A witness was sworn.)\n\nQ. Who?\n\nA. Him."
    speakers = [speaker for _, speaker in told(read.one("a.txt", text), "speaker")]
    assert speakers == [None, "Q", "GUS HALE", None, "Q", "A"]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
@pytest.mark.parametrize(
    ("form", "time"),
    [
        ("{name}  0:0{n}  \n", "0:02"),
        ("{name} (Guest)   0:0{n}\n", "0:02"),
        ("0:0:{n}.0 --> 0:0:9.5\n{name}\n", "00:00:02"),
        ("[{name}] 10:15:0{n}\n", "10:15:02"),
        ("10:15:0{n} From {name} to Everyone:\n\t", "10:15:02"),
        ("{name}\n0:0{n}\n", "0:02"),
        ("00:00:0{n}\n{name}\n", "00:00:02"),
        ("[00:00:0{n} - 00:00:09] {name}: ", "00:00:02"),
        ("00:00:0{n} {name}\n", "00:00:02"),
        ("{name} (00:0{n}):\n", "00:02"),
        ("{name}: (00:0{n})\n", "00:02"),
        ("00:00:0{n}\t{name}:\t", "00:00:02"),
    ],
)
def test_a_meeting(read, form, time, gap):
    turns = [("Nora Pike", ASKS), ("Gus Hale", ANSWERS), ("Nora Pike", "Answer: no.")]
    text = gap.join(form.format(name=who, n=n) + said for n, (who, said) in enumerate(turns, 1))
    document = read.one("a.txt", text)
    assert told(document, "speaker")[:2] == [(ASKS, "Nora Pike"), (ANSWERS, "Gus Hale")]
    assert document.spans[1].metadata["time"] == time


@pytest.mark.parametrize(
    "form",
    [
        "{d:02}/03/2031, 21:02 - ",
        "3/{d}/31, 9:02\u202fPM - ",
        "\u200e[{d:02}.03.31, 21:02:11] ",
        "[21:02, {d}/3/2031] ",
        "{d}/3/2031,\xa021:02 - ",
        "{d:02}-03-2031 21.02 - ",
        "{d:02}/03/2031, 21:02:11: ",
        "[{d} March 2031, 21:02] ",
    ],
)
def test_a_chat(read, form):
    lines = [
        form.format(d=2) + "Gus Hale: the second pump at the north end is dead again and",
        form.format(d=2) + "+44 7700 900123: <Media omitted>",
        form.format(d=2) + "Gus Hale left",
        form.format(d=14) + "nora: no\n\nPlan: wait \u200e<This message was edited>",
    ]
    assert told(read.one("a.txt", "\n".join(lines)), "speaker", "date") == [
        ("the second pump at the north end is dead again and", "Gus Hale", "2031-03-02"),
        ("Gus Hale left", None, "2031-03-02"),
        ("no", "nora", "2031-03-14"),
        ("Plan: wait", "nora", "2031-03-14"),
    ]


@pytest.mark.parametrize(
    "form",
    [
        "{}, [14.03.2031 21:02]\n",
        "{} — 14/03/2031 21:02\n",
        "[14/03/2031 9:02 PM] {}\n",
        "[2031-03-14 21:02] <{}> ",
    ],
    ids=["telegram", "discord", "teams", "irc"],
)
def test_other_chats(read, form):
    said = [("it is dead", "Gus Hale"), ("again", "Nora Pike"), ("yes", "Gus Hale")]
    document = read.one("a.txt", "\n".join(form.format(who) + text for text, who in said))
    assert told(document, "speaker", "date") == [(*one, "2031-03-14") for one in said]


@pytest.mark.parametrize("label", ["Update, 16 May 2031:", "CORRECTION (May 16, 2031):"])
def test_a_paragraph_that_was_added_later_has_its_own_date(read, label):
    text = f"Weir\n\nBy Ann Lee, 2 May 2031\n\n{label} It held.\n\nIt fell."
    assert told(read.one("a.txt", text), "date") == [
        (f"{label} It held.", "2031-05-16"),
        ("It fell.", "2031-05-02"),
    ]


def test_a_timelines_days_are_not_those_of_its_paragraphs(read):
    text = (
        "Weir\n\nBy Ann Lee, 2 May 2031\n\n14 March 2031\n\nIt fell.\n\n16 March 2031\n\nWe left."
    )
    assert {date for _, date in told(read.one("a.txt", text), "date")} == {"2031-05-02"}


def test_a_chat_whose_day_order_is_not_shown_stays_undated(read):
    document = read.one("a.txt", "02/03/2031, 21:02 - Gus: no\n02/03/2031, 21:03 - Nora: yes")
    assert told(document, "date", "date_written")[0] == ("no", None, "02/03/2031")


def test_entries_below_a_date_and_time_keep_their_day(read):
    text = "Flood live\n\n16 March 2031, 10:00\n\nIt is over.\n\n09:10, 14 March 2031\n\nIt fell."
    found = dict(told(read.one("a.txt", text), "date"))
    assert (found["It is over."], found["It fell."]) == ("2031-03-16", "2031-03-14")


@pytest.mark.parametrize(
    ("top", "date"),
    [
        ("Updated 16 March 2031\nPublished 14 March 2031", "2031-03-14"),
        ("Published: March 14, 2031 9:00 AM | Last updated: March 16, 2031", "2031-03-14"),
        ("14 March 2031 (updated 2 hours ago)", "2031-03-14"),
        ("Updated 16 March 2031", "2031-03-16"),
    ],
)
def test_published_beats_updated(read, top, date):
    document = read.one("a.txt", "\n\n".join(["Weir falls", top, *PARAGRAPHS]))
    assert (document.metadata["date"], passages(document)) == (date, PARAGRAPHS)
