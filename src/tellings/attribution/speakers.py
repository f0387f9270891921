"""Who speaks in each sentence of some documents."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from tellings.attribution.choosing import SURE, speaking
from tellings.attribution.claims import Polarity, find_claim
from tellings.attribution.identities import Voice
from tellings.attribution.labels import label_names, label_voice, passage_labels
from tellings.attribution.mentions import link
from tellings.attribution.reading import Reading, read
from tellings.attribution.tagger import CUE, SOURCE
from tellings.attribution.tokens import INSIDE, sentences_of
from tellings.attribution.weights import Model, shipped_model
from tellings.core.documents import Document
from tellings.core.progress import SILENT, Progress
from tellings.text.language import looks_english

# Fewer words than this in quotation marks are a term or a title, not speech.
_QUOTED_WORDS = 4


@dataclass(frozen=True, slots=True, kw_only=True)
class Attribution:
    """Whose words a sentence reports.

    `speaker` is the fullest name, or an unnamed source as written. It is None for the document's
    own voice, and for reported words whose speaker is unsure: then `chance` is high.
    `polarity` is what the speaker does with the words in `claim`.
    """

    claim: tuple[int, int]
    speaker: str | None = None
    named: bool = False
    voice: str | None = None  # equal for one speaker; across documents only if named
    polarity: Polarity = "asserted"
    quoted: bool = False
    continues: bool = False
    chance: float = 0.0


@dataclass(frozen=True, slots=True)
class AttributedSentence:
    """A sentence, with everyone whose words it reports, the main speaker first."""

    passage: int
    start: int
    end: int
    attribution: Attribution
    voices: tuple[Voice, ...] = ()
    source: str | None = None  # the main speaker, or else a source too vague to cite as one


@dataclass(frozen=True, slots=True)
class Speakers:
    """`statements` holds every sentence of each document, by the document's id."""

    statements: Mapping[str, list[AttributedSentence]]

    def of(self, document: Document, start: int, end: int) -> Attribution:
        """The attribution of a sentence, or of the first sentence in a longer slice."""
        found = self.within(document, start, end)
        return found[0].attribution if found else Attribution(claim=(start, end))

    def within(self, document: Document, start: int, end: int) -> list[AttributedSentence]:
        statements = self.statements[document.id]
        first = bisect_right(statements, start, key=lambda statement: statement.end)
        return statements[first : bisect_right(statements, end - 1, key=lambda s: s.start)]

    def sole(self, document: Document, start: int, end: int) -> Voice | None:
        """The one speaker of a slice, if there is no other and most of it is theirs."""
        spoken = [s for s in self.within(document, start, end) if s.voices]
        length = sum(min(s.end, end) - max(s.start, start) for s in spoken)
        alone = len({s.voices[0].key for s in spoken}) == 1
        return spoken[0].voices[0] if alone and 2 * length >= end - start else None


def attribute(
    documents: Iterable[Document],
    language: str = "en",
    *,
    model: Model | None = None,
    progress: Progress = SILENT,
) -> Speakers:
    """One person's names are joined across the documents. Only English prose is read for speech."""
    unique = {document.id: document for document in documents}
    labels = {id: passage_labels(document) for id, document in unique.items()}
    names = {id: label_names(found) for id, found in labels.items()}
    readings = {}
    for done, (id, document) in enumerate(unique.items(), 1):
        if language == "en" and not all(labels[id]) and looks_english(document.text):
            readings[id] = read(document, model or shipped_model())
        progress.update("Reading for speech", done, len(unique))
    voices = link(list(readings.values()), [list(found.values()) for found in names.values()])
    statements = {}
    for id, document in unique.items():
        if id in readings:
            found = list(_reported(readings[id], model or shipped_model()))
        else:
            cut = sentences_of(document, language)
            found = [AttributedSentence(n, a, b, Attribution(claim=(a, b))) for n, a, b in cut]
        known = {k: label_voice(k, document, names[id], voices) for k in set(labels[id]) if k}
        by_passage = [known[label] if label else None for label in labels[id]]
        statements[id] = list(_labelled(found, by_passage))
        progress.update("Finding who speaks", len(statements), len(unique))
    return Speakers(statements)


def _labelled(
    statements: list[AttributedSentence], voices: list[Voice | None]
) -> Iterator[AttributedSentence]:
    """A speech or a mail is its speaker's throughout, even where it quotes someone else."""
    previous = None
    for statement in statements:
        voice = voices[statement.passage]
        if voice:
            span = statement.start, statement.end
            attribution = Attribution(
                claim=span,
                speaker=voice.name,
                named=voice.named,
                voice=voice.key,
                quoted=True,
                continues=voice is previous,
                chance=1.0,
            )
            yield AttributedSentence(statement.passage, *span, attribution, (voice,), voice.name)
        else:
            yield statement
        previous = voice


def _reported(reading: Reading, model: Model) -> Iterator[AttributedSentence]:
    previous = None
    for number, voices, chance in speaking(reading, model):
        tokens, sentence = reading.tokens, reading.tokens.sentences[number]
        claim = find_claim(reading, number, voices[0] if voices else None)
        roles = reading.roles[sentence.first : sentence.last]
        inside = tokens.quoting[sentence.first : sentence.last].count(INSIDE)
        untagged = inside > 0 and not reading.narrated_words(number)
        quoted = untagged or inside >= _QUOTED_WORDS
        if claim.unsaid and not quoted:
            voices, chance = (), 0.0
        elif not voices and len(roles):
            tagged = float(roles[:, [SOURCE, CUE]].max(axis=0).min())
            chance = max(chance, float(untagged), tagged * (1 if quoted else SURE / 2))
        source = voices[0] if voices else None
        voices = tuple(voice for voice in voices if not voice.vague)
        voice = voices[0] if voices else None
        cut = chance >= 0.5 or claim.unsaid
        own_tag = any(mention.heads for mention in reading.mentions[number])
        runs_on = inside > 0 and tokens.quoting[sentence.first] == INSIDE
        attribution = Attribution(
            claim=(claim.start, claim.end) if cut else (sentence.start, sentence.end),
            speaker=voice.name if voice else None,
            named=voice is not None and voice.named,
            voice=voice.key if voice else None,
            polarity=claim.polarity if cut else "asserted",
            quoted=quoted and chance >= 0.5,
            continues=runs_on or (source is not None and source is previous and not own_tag),
            chance=round(chance, 4),
        )
        place = sentence.passage, sentence.start, sentence.end
        yield AttributedSentence(*place, attribution, voices, source.name if source else None)
        previous = source
