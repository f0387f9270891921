"""A draft's words in quotation marks, against the whole library."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tellings.check.lines import DraftSentence
from tellings.check.speakers import read_in_place, same_speaker
from tellings.core.results import Quotation, Quote
from tellings.judge.statements import Statement
from tellings.retrieval.document_sentences import Sentence
from tellings.retrieval.quotations import Match, covering, find_quotation, places_of
from tellings.retrieval.quotes import quote_sentence
from tellings.store.protocol import Store
from tellings.text.lexicon import is_negated

SPEECH_WORDS = 4  # Fewer are a term or a title, which anyone may use.
_READ = 8  # documents that have the words, read for who spoke them
_GAP = re.compile(r"\[[^\]]*\]|…|\.(?: ?\.){2,}")
_CLAUSE = 30  # characters before a quotation, in which a "not" may govern it
_LONGEST_GAP = 1_000  # characters that an ellipsis may leave out: a paragraph or two


class Checked(NamedTuple):
    quotation: Quotation
    confirmed: bool = False  # as the words of the line's speaker, if it has one
    misattributed: bool = False


def check_quotation(store: Store, line: DraftSentence, words: str) -> Checked:
    matches, nearest = _find(store, words)
    if not matches:
        quote = _quoted(nearest, read_in_place(nearest[:1], store.language), store.language)
        return Checked(Quotation(text=words, found=False, nearest=quote))
    places = [_sentences(match, store.language) for match in matches[:_READ]]
    read = read_in_place([own[0] for own in places], store.language)
    theirs = [n for n, told in enumerate(read) if same_speaker(line.speaker, told.speaker)]
    others = [n for n, told in enumerate(read) if told.speech and told.speech.named]
    best = (theirs or others or [0])[0]
    told, text = read[best], places[best][0].passage.text
    quote = _quoted(places[best], [told], store.language)
    speech, warning = len(words.split()) >= SPEECH_WORDS, None
    wrong = line.named and not theirs and bool(others)
    if wrong:
        warning = f"The source gives these words to {told.speaker}, not to {line.speaker}."
    elif _drops_a_negation(matches[best], words):
        warning = "A negation is left out, within these words or just before them."
    elif line.speaker and speech and not theirs:
        whose = f"gives these words to {told.speaker}" if told.speaker else "names no speaker here"
        warning = f"The source {whose}. Make sure that they are the words of {line.speaker}."
    elif speech and told.speech and not (told.speech.quoted or re.search(r"[\"“”‘«]|\B'", text)):
        warning = "The source does not put these words in quotation marks."
    quotation = Quotation(text=words, found=True, nearest=quote, warning=warning)
    confirmed = not warning and (bool(theirs) or not line.speaker)
    return Checked(quotation, confirmed, wrong and speech)


def _drops_a_negation(match: Match, words: str) -> bool:
    text = match.passage.document.text
    clause = re.split(r"[.,;:!?\n\"“”]", text[max(0, match.start - _CLAUSE) : match.start])[-1]
    return is_negated(clause + text[match.start : match.end]) and not is_negated(words)


def _find(store: Store, words: str) -> tuple[list[Match], list[Sentence]]:
    """The pieces around an ellipsis or an insertion must follow each other in one document."""
    matches, nearest = find_quotation(store, words)
    pieces = [piece for piece in _GAP.split(words) if any(map(str.isalnum, piece))]
    if matches or not pieces or pieces == [words]:
        return matches, nearest
    longest = max(range(len(pieces)), key=lambda n: len(pieces[n]))
    found = (
        _extended(match, pieces, longest) for match in find_quotation(store, pieces[longest])[0]
    )
    return [match for match in found if match], nearest


def _extended(match: Match, pieces: Sequence[str], at: int) -> Match | None:
    text, start, end = match.passage.document.text, match.start, match.end
    for piece in reversed(pieces[:at]):
        if not (places := places_of(piece, text, max(0, start - _LONGEST_GAP - len(piece)), start)):
            return None
        start = places[-1][0]
    for piece in pieces[at + 1 :]:
        if not (places := places_of(piece, text, end, end + _LONGEST_GAP + len(piece))):
            return None
        end = places[0][1]
    return Match(match.passage, start, end)


def _sentences(match: Match, language: str) -> list[Sentence]:
    """A headline lies in no sentence, and stands for itself."""
    headline = Sentence(match.passage, match.start, match.end, match.passage.document.id)
    return covering(match, language) or [headline]


def _quoted(
    sentences: Sequence[Sentence], read: Sequence[Statement], language: str
) -> Quote | None:
    if not sentences:
        return None
    first, speaker = sentences[0], read[0].speaker if len(sentences) == 1 else None
    return quote_sentence(first.passage, first.start, sentences[-1].end, language, speaker=speaker)
