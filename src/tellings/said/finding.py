"""Every statement of a speaker in date order, or all the speakers by how much they say."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from tellings.attribution.identities import Voice
from tellings.attribution.labels import label_of
from tellings.attribution.speakers import attribute
from tellings.core.documents import Document
from tellings.core.errors import UsageError
from tellings.core.filters import NO_FILTERS, Filters
from tellings.core.limits import HEADING_CHARACTERS
from tellings.core.progress import SILENT, Progress
from tellings.core.results import Said, Speaker
from tellings.models.runtime import Models
from tellings.retrieval.document_sentences import Sentence
from tellings.retrieval.duplicates import fold_copies
from tellings.retrieval.queries import typed_query
from tellings.retrieval.quotes import quote_sentence
from tellings.said import notes
from tellings.said.conflicts import COMPARED, find_conflicts
from tellings.said.gathering import gather, known_labels
from tellings.said.matching import fitting, words_of
from tellings.said.topic import Topic
from tellings.store.matching import admits
from tellings.store.protocol import Store

# In a transcript, a shorter sentence that comes again ("I beg to move.") was said again.
_COPIED_CHARACTERS = 80
_COMPARED_SPEAKERS = 3  # of those who fit a name: each takes some ten seconds
_REPORTED = 0.5  # the chance from which words with no known speaker may be anyone's


@dataclass(slots=True)
class _Heard:
    voice: Voice
    sentences: list[Sentence] = field(default_factory=list)  # those on the topic
    aliases: Counter[str] = field(default_factory=Counter)
    labelled: bool = False


def find_said(
    store: Store,
    name: str | None,
    *,
    about: str | None = None,
    filters: Filters = NO_FILTERS,
    models: Models | None = None,
    progress: Progress = SILENT,
) -> Said:
    """The speakers who fit `name`, or all of them. Where there is none, a note says why.

    Given `models` and a name, their statements are also compared with each other and with the rest.
    """
    if name is not None and (len(name) > HEADING_CHARACTERS or not words_of(name)):
        raise UsageError(
            f"{name[:40]!r} is not a name. Give a surname or a full name, or none to list everyone."
        )
    if about is not None:
        typed_query(store, about)
    with store.snapshot():
        total = store.counts().documents
        gathered = gather(store, name, about, filters)
        topic = Topic(store, about) if about else None
        heard, narrated = _hear(store, gathered.documents, topic, filters, progress)
        if name:
            fit = fitting(name, [one.voice for one in heard])
            chosen = [one for one in heard if one.voice in fit]
        else:
            chosen = [one for one in heard if one.voice.named or one.labelled]
        speaking, ordered = [one for one in chosen if one.sentences], []
        for one in speaking:
            ordered.append((one, _in_order(one.sentences)))
            progress.update("Folding copies", len(ordered), len(speaking))
        ordered.sort(key=lambda entry: (-len(entry[1]), entry[0].voice.name))
        found = [_speaker(one, own, store.language) for one, own in ordered]
        told = list(notes.on_reading(gathered, total, store.language, filters))
        if name and models:
            for n, (one, own) in enumerate(ordered[:_COMPARED_SPEAKERS]):
                rest = _others(one, heard, narrated)
                conflicts = find_conflicts(one.voice.name, own, rest, models, store.language)
                found[n] = replace(found[n], **conflicts._asdict())
            told += notes.on_comparing(found, _COMPARED_SPEAKERS, COMPARED)
        if chosen and not found and about:
            told.append(notes.off_topic(name, about))
        elif name and chosen:
            told += notes.on_fit(name, [one.voice for one in speaking])
        elif name and total:
            others = [one.voice.name for one in heard if one.voice.named]
            told.append(notes.unknown(name, [*others, *(v for _, v in known_labels(store))]))
        elif gathered.documents:
            unnamed = sum(len(h.sentences) for h in heard if not (h.voice.named or h.labelled))
            told += notes.on_listing(len(found), unnamed)
    return Said(name=name, about=about, speakers=tuple(found), notes=tuple(told))


def _hear(
    store: Store,
    documents: Sequence[Document],
    topic: Topic | None,
    filters: Filters,
    progress: Progress,
) -> tuple[list[_Heard], list[Sentence]]:
    """Everyone who speaks, the most heard first, and what the documents say in their own voice.

    Unnamed sources go together by their words.
    """
    speakers = attribute(documents, store.language, progress=progress)
    heard: dict[str | tuple[str, ...], _Heard] = {}
    narrated = []
    for done, document in enumerate(documents, 1):
        progress.update("Sorting statements", done, len(documents))
        statements = speakers.statements[document.id]
        for n, statement in enumerate(statements):
            passage = document.passage(statement.passage)
            if not admits(filters, passage):
                continue
            sentence = Sentence(passage, statement.start, statement.end, document.id)
            if not statement.voices:
                narrated += [sentence] * (statement.attribution.chance < _REPORTED)
                continue
            wanted = topic is None or topic.bears_on(document, statements, n)
            for voice in statement.voices:
                key = voice.key if voice.named else words_of(voice.name) or voice.name
                one = heard.setdefault(key, _Heard(voice))
                one.aliases |= voice.aliases
                one.labelled |= label_of(passage.metadata) is not None
                if wanted:
                    one.sentences.append(sentence)
    return sorted(heard.values(), key=lambda one: -len(one.sentences)), narrated


def _others(one: _Heard, heard: Sequence[_Heard], narrated: Sequence[Sentence]) -> list[Sentence]:
    """Each once, and none that the speaker has a part in."""
    spoken = (sentence for other in heard for sentence in other.sentences)
    places = {(s.document, s.start): s for s in (*spoken, *narrated)}
    own = {(s.document, s.start) for s in one.sentences}
    return [places[place] for place in sorted(places.keys() - own)]


def _in_order(sentences: Sequence[Sentence]) -> list[Sentence]:
    return sorted(
        _without_copies(sentences), key=lambda s: (not s.date, s.date or "", s.document, s.start)
    )


def _speaker(heard: _Heard, ordered: Sequence[Sentence], language: str) -> Speaker:
    name = heard.voice.name
    return Speaker(
        name=name,
        aliases=tuple(alias for alias, _ in heard.aliases.most_common() if alias != name),
        statements=tuple(
            quote_sentence(s.passage, s.start, s.end, language, copies=s.copies, speaker=name)
            for s in ordered
        ),
    )


def _without_copies(sentences: Sequence[Sentence]) -> Iterator[Sentence]:
    foldable = []
    for sentence in sentences:
        if "speaker" in sentence.passage.metadata and len(sentence.text) < _COPIED_CHARACTERS:
            yield sentence
        else:
            foldable.append(sentence)
    yield from fold_copies(foldable)
