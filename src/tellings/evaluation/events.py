"""Labelled real events: labels, which hold only ids and offsets, joined to their articles.

benchmarks/events/README.md says what each label means.
"""

import gzip
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from tellings.core.errors import InputError


class LabelledSentence(NamedTuple):
    """A labelled sentence: `start:end` of an article's `text`, which leaves out its title."""

    document: str
    start: int
    end: int


LabelledSentences = tuple[LabelledSentence, ...]


@dataclass(frozen=True, slots=True)
class NewsArticle:
    id: str
    date: str | None
    source: str  # the outlet
    title: str
    text: str


@dataclass(frozen=True, slots=True)
class LabelledAccount:
    claim: str
    core: LabelledSentences
    evidence: LabelledSentences = ()


@dataclass(frozen=True, slots=True)
class LabelledPoint:
    about: str
    sides: tuple[LabelledSentences, ...]


@dataclass(frozen=True, slots=True)
class LabelledSpeaker:
    name: str
    said: LabelledSentences
    unclear: LabelledSentences = ()


@dataclass(frozen=True, slots=True)
class LabelledLine:
    text: str
    verdict: str
    supports: LabelledSentences = ()
    contradicts: LabelledSentences = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class LabelledEvent:
    """`documents` lists the ids of all its articles, the `off_topic` ones included."""

    name: str
    question: str
    documents: tuple[str, ...]
    off_topic: frozenset[str] = frozenset()
    accounts: tuple[LabelledAccount, ...] = ()
    mixed: LabelledSentences = ()
    points: tuple[LabelledPoint, ...] = ()
    speakers: tuple[LabelledSpeaker, ...] = ()
    draft: tuple[LabelledLine, ...] = ()
    articles: Mapping[str, NewsArticle] = field(default_factory=dict, hash=False, repr=False)

    def text(self, place: LabelledSentence) -> str:
        return self.articles[place.document].text[place.start : place.end]

    def among(self, pile: Mapping[str, NewsArticle]) -> "LabelledEvent":
        """The same event in a larger pile, all the rest of which is off its topic."""
        off_topic = self.off_topic | (pile.keys() - self.articles.keys())
        return replace(self, articles=pile, documents=tuple(pile), off_topic=frozenset(off_topic))


def load_events(labels: Path, data: Path, names: Sequence[str] = ()) -> list[LabelledEvent]:
    """The named events of a folder of NAME.json files, or all of them in order of name."""
    files = [labels / f"{name}.json" for name in names] or sorted(labels.glob("*.json"))
    if not files:
        raise InputError(f"{labels} holds no NAME.json. Name a folder of labelled events.")
    reader = TypeAdapter(LabelledEvent)
    events = [_read_labels(file, reader) for file in files]
    found = _find_articles(data, {id for event in events for id in event.documents})
    return [replace(e, articles={id: found[id] for id in sorted(e.documents)}) for e in events]


def pile_of(events: Iterable[LabelledEvent]) -> dict[str, NewsArticle]:
    """Every article once, in order of id, so that its place tells nothing of its event."""
    return dict(sorted({id: a for event in events for id, a in event.articles.items()}.items()))


def write_articles(articles: Iterable[NewsArticle], path: Path) -> Path:
    """As JSON Lines. A file that already holds them is left alone, so that it stays indexed."""
    content = "".join(json.dumps(asdict(article)) + "\n" for article in articles).encode()
    if not path.is_file() or path.read_bytes() != content:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return path


def _read_labels(file: Path, reader: TypeAdapter[LabelledEvent]) -> LabelledEvent:
    try:
        return reader.validate_python({**json.loads(file.read_bytes()), "name": file.stem})
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}. Check the name.") from None
    except ValidationError as error:
        first = error.errors()[0]
        cause = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
    except (ValueError, TypeError):
        cause = "it is not a JSON object"
    raise InputError(f"{file} does not hold an event's labels ({cause}). Correct it.")


def _find_articles(data: Path, ids: set[str]) -> dict[str, NewsArticle]:
    found: dict[str, NewsArticle] = {}
    for line in _article_lines(data):
        row = json.loads(line)
        if (id := row["id"]) in ids and id not in found:
            found[id] = NewsArticle(id, row.get("date"), row["source"], row["title"], row["text"])
            if len(found) == len(ids):
                return found
    raise InputError(
        f"{data} lacks {len(ids) - len(found):,} of the labelled articles, such as "
        f"{min(ids - found.keys(), default='')}. Put them in events/SPLIT/NAME/articles.jsonl "
        "or news/articles.jsonl.gz, as docs/benchmarks/data.md describes."
    )


def _article_lines(data: Path) -> Iterator[bytes]:
    """The small files first, since the large one takes seconds."""
    for path in sorted(data.glob("events/*/*/articles.jsonl")):
        yield from filter(None, path.read_bytes().splitlines())
    if (news := data / "news/articles.jsonl.gz").is_file():
        with gzip.open(news) as lines:
            yield from lines
