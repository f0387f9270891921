import pytest
from read_back import told

from tellings.readers.reader import UnreadableError

EXPECTED = [
    ("We told Dr. Voss & the board that the pump was dead.", "Nora Pike", "01:00:01"),
    ("Nobody came.", "Nora Pike", "01:00:04"),
    ("That is false.", "Gus Hale", "01:00:05"),
]
SAID = ["We told Dr.", "Voss &amp; the board that\nthe pump", "was dead.", "Nobody came."]


def cues(texts, name="a.vtt"):
    mark, top = (".", "WEBVTT\n\nNOTE not said\n\n") if name == "a.vtt" else (",", "")
    times = (f"01:00:0{n}{mark}000 --> 01:00:0{n}{mark}900" for n in range(1, 10))
    blocks = (f"{n}\n{next(times)}\n{text}\n\n" for n, text in enumerate(texts, 1))
    return name, (top + "".join(blocks)).replace("\n", "\r\n")


@pytest.mark.parametrize(
    "file",
    [
        cues([*(f"<v Nora Pike>{text}</v>" for text in SAID), "<v.a Gus Hale>That is false."]),
        cues([*(f"Nora Pike: {text}" for text in SAID), "Gus Hale: That is false."]),
        cues([f"Nora Pike: {SAID[0]}", *SAID[1:], "Gus Hale: <i>That</i> is false."], "a.srt"),
        cues([f"[Nora Pike] {SAID[0]}", *SAID[1:], ">> Gus Hale: That is false."], "a.srt"),
    ],
    ids=["teams", "zoom", "labels", "brackets"],
)
def test_cues_become_sentences_with_a_speaker_and_a_time(read, file):
    assert told(read.one(*file), "speaker", "time") == EXPECTED


def test_spaces_at_the_ends_of_lines(read):
    name, text = cues(["It fell.", "It rose."], "a.srt")
    assert read.one(name, text.replace("\r", " \r")).text == "It fell.\n\nIt rose."


def test_a_dash_is_someone_else(read):
    document = read.one(*cues(["NORA: It fell.\n- It did not.", "[applause]"], "a.srt"))
    assert told(document, "speaker") == [("It fell.", "NORA"), ("It did not.", None)]


def test_rolling_captions_are_read_once(read):
    text = (
        "WEBVTT\n\n00:00.000 --> 00:02.000\n \nthe<00:00:00.500><c> pump</c>\n\n"
        "00:02.000 --> 00:02.010\nthe pump\n \n\n"
        "00:02.010 --> 00:04.000\nthe pump\nwas<c> dead</c>\n"
    )
    assert read.one("a.vtt", text).text == "the pump was dead"


def test_broken_cues_are_reported(read):
    name, text = cues(["It fell.", "It rose."])
    _, problem = read.all(name, text.replace("01:00:02.000", "01:99:02.000"))
    assert problem.reason.startswith("1 of its cues")
    with pytest.raises(UnreadableError, match="not valid WebVTT or SubRip"):
        read.all("a.srt", "Only words.")
