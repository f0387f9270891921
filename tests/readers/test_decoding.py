import gzip
import json
import time

import pytest
from read_back import PARAGRAPHS, passages
from support import ROOT

from tellings.core.errors import UsageError
from tellings.readers.reader import ReadOptions, SkippedError, UnreadableError

POLISH = "W Łodzi zamknięto most, powiedział rzecznik."
RUSSIAN = "Мост через реку закрыли в понедельник, сообщил представитель города."
FORMS = {
    "a.txt": "{}",
    "a.md": "{}",
    "a.html": "<html><body><p>{}</p></body></html>",
    "a.csv": 'id,text\n1,"{}"\n',
    "a.jsonl": '{{"text": "{}"}}\n',
    "a.json": '[{{"text": "{}"}}]',
}


@pytest.mark.parametrize("name", FORMS)
def test_a_chosen_encoding_is_used_and_noted(read, name):
    document = read.one(name, FORMS[name].format(POLISH).encode("cp1250"), encoding="windows-1250")
    assert (passages(document), document.metadata["encoding"]) == ([POLISH], "cp1250")


@pytest.mark.parametrize("saved", ["utf-8", "utf-16"])
def test_unicode_files_in_the_same_folder_are_still_read(read, saved):
    assert read.one("a.txt", POLISH.encode(saved), encoding="cp1250").text == POLISH


@pytest.mark.parametrize("sign", "€£°½é“—…")
def test_sound_utf_8_is_read_as_it_is_however_few_its_signs(read, sign):
    article = ROOT / "benchmarks/folders/museum/articles/07_harbour_telegraph.txt"
    document = read.one("a.txt", article.read_text("utf-8").replace("€", sign))
    assert f"a reward of {sign}50,000" in document.text


def test_only_an_encoding_other_than_utf_8_is_noted(read):
    assert read.one("a.txt", PARAGRAPHS[0].encode("cp1252")).metadata == {"encoding": "cp1252"}
    assert read.one("a.txt", PARAGRAPHS[0]).metadata == {}


def test_a_refusal_names_the_option(read):
    with pytest.raises(SkippedError, match="--encoding"):
        read.all("a.txt", RUSSIAN.encode("cp1251"))


@pytest.mark.parametrize("name", ["nonsense", "base64", "a\0"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(UsageError, match="no encoding"):
        ReadOptions(encoding=name)


def test_a_page_declares_its_encoding(read):
    page = f'<html><head><meta charset="koi8-r"></head><body><p>{RUSSIAN}</p></body></html>'
    assert read.one("a.html", page.encode("koi8-r")).text == RUSSIAN


@pytest.mark.parametrize("saved", ["utf-8", "cp1252", "utf-16"])
def test_the_first_accent_may_come_late_in_a_stream(read, saved):
    texts = ["word " * 1000] * 200 + [PARAGRAPHS[0]]
    lines = "".join(json.dumps({"text": text}, ensure_ascii=False) + "\r\n" for text in texts)
    assert [document.text for document in read.all("a.jsonl", lines.encode(saved))] == texts


@pytest.mark.parametrize("name", ["a.jsonl.gz", "a.csv.gz"])
def test_millions_of_blank_lines_are_refused_quickly(read, name):
    packed, start = gzip.compress(b"\n" * 30_000_000), time.process_time()
    with pytest.raises(UnreadableError, match="expands to more than"):
        read.all(name, packed)
    assert time.process_time() - start < 2
