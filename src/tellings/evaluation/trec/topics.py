"""Topics files: an id and a query on each line, JSON lines, or TREC's `<top>` markup."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from tellings.core.errors import InputError
from tellings.evaluation.trec.lines import numbered_lines

_ID_KEYS = ("id", "_id", "qid", "query_id")
_TEXT_KEYS = ("query", "text", "title")

Lines = list[tuple[int, str]]
Topic = tuple[int, str, str]


def read_topics(path: Path | str) -> dict[str, str]:
    """Each topic's query, by its id, in the file's order."""
    path = Path(path)
    lines = list(numbered_lines(path))
    if not lines:
        raise InputError(f"{path} holds no topics. Give each line an id, a tab and a query.")
    parse = {"<": _marked_up, "{": _json_lines}.get(lines[0][1].lstrip()[0], _columns)
    topics: dict[str, str] = {}
    for number, topic, query in parse(lines):
        if not topic or not query.strip():
            raise InputError(
                f"{path}, line {number}, lacks an id or a query. Write ID, a tab and the query; or "
                'JSON with "id" and "query"; or <top> with <num> and <title>.'
            )
        query = " ".join(query.split())
        if topics.setdefault(topic, query) != query:
            raise InputError(
                f"{path}, line {number}, gives topic {topic} a second query. Give each its own id."
            )
    return topics


def _columns(lines: Lines) -> Iterator[Topic]:
    for number, line in lines:
        topic, *query = line.strip().split("\t" if "\t" in line.strip() else None, 1)
        if query:
            yield number, topic.strip(), query[0]
        else:  # CAR's topics files hold ids alone, and those spell out the section path.
            spelt = topic.removeprefix("enwiki:") if re.search("^enwiki:|/|%20", topic) else ""
            yield number, topic, "" if topic.startswith("tqa") else unquote(spelt.replace("/", " "))


def _json_lines(lines: Lines) -> Iterator[Topic]:
    for number, line in lines:
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        found = record if isinstance(record, dict) else {}
        topic, query = (
            next((str(found[key]) for key in keys if isinstance(found.get(key), str | int)), "")
            for keys in (_ID_KEYS, _TEXT_KEYS)
        )
        yield number, _valid(topic), _valid(query)


def _valid(text: str) -> str:
    """JSON can spell a lone surrogate."""
    return text.encode(errors="replace").decode()


def _marked_up(lines: Lines) -> Iterator[Topic]:
    starts = [number for number, line in lines for _ in re.finditer("(?i)<top>", line)]
    blocks = re.split("(?i)<top>", "\n".join(line for _, line in lines))[1:]
    if not blocks:
        yield lines[0][0], "", ""
    for number, block in zip(starts, blocks, strict=True):
        topic = re.search(r"(?i)<num>\s*(?:Number:)?([^<]*)", block)
        query = re.search(r"(?i)<title>\s*(?:Topic:)?([^<]*)", block)
        yield number, topic[1].strip() if topic else "", query[1] if query else ""
