"""From text to index terms. A change here is a change of the search index's version."""

import unicodedata
from functools import cache

from tantivy import Filter, TextAnalyzer, TextAnalyzerBuilder, Tokenizer

from tellings.core.documents import Passage
from tellings.text.language import LANGUAGES

_LONGEST_TERM = 80  # bytes

# Lucene's list, with pronouns, auxiliaries, question words and the end of "ship's". Words that are
# also names (US, WHO, May) stay searchable.
_ENGLISH_STOP_WORDS = """
a an and are as at be but by for if in into is it no not of on or such that the their then there
these they this to was will with
also been being did do does from had has have he her him his how its s she than them those were
what when where which why
"""


@cache
def analyser(language: str) -> TextAnalyzer:
    """Lower case, no stop words, stemmed, no accents."""
    name = LANGUAGES[language].lower()
    steps = [Filter.remove_long(_LONGEST_TERM), Filter.lowercase()]
    if language == "en":
        stop_words = Filter.custom_stopword(_ENGLISH_STOP_WORDS.split())
        steps += [stop_words, Filter.ascii_fold(), Filter.stemmer(name)]
    else:  # The other stemmers need their accents.
        steps += [Filter.stopword(name), Filter.stemmer(name), Filter.ascii_fold()]
    builder = TextAnalyzerBuilder(Tokenizer.simple())
    for step in steps:
        builder = builder.filter(step)
    return builder.build()


def composed(text: str) -> str:
    """The tokenizer would cut a word at a combining accent, and refuses lone surrogates."""
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", text.encode(errors="replace").decode())


def indexed_text(passage: Passage) -> str:
    """A headline or a section's heading lies in no passage, so it is found with the first below."""
    spans, index = passage.document.spans, passage.index
    title = passage.document.metadata.get("title") if index == 0 else None
    section = spans[index].metadata.get("section")
    if index and section == spans[index - 1].metadata.get("section"):
        section = None
    return "\n".join(filter(None, (title, section, passage.text)))


def analyse(text: str, language: str) -> list[str]:
    return analyser(language).analyze(composed(text))


def positioned_terms(text: str, language: str) -> list[tuple[int, str]]:
    """Each term with its position, which counts the stop words before it too."""
    tokens = analyser(language).pre_tokenize(composed(text)).tokens
    return [(token.position, token.text) for token in tokens]


@cache
def _word_splitter() -> TextAnalyzer:
    builder = TextAnalyzerBuilder(Tokenizer.simple())
    return builder.filter(Filter.lowercase()).filter(Filter.ascii_fold()).build()


def wording(text: str) -> str:
    """The words without case, accents or punctuation. A phrase's wording lies within its hit's."""
    return f" {' '.join(_word_splitter().analyze(composed(text)))} "
