"""The one stemmer: Snowball's for English, as the search index uses it."""

from functools import lru_cache

from tantivy import Filter, TextAnalyzerBuilder, Tokenizer

_SNOWBALL = (
    TextAnalyzerBuilder(Tokenizer.raw())
    .filter(Filter.lowercase())
    .filter(Filter.ascii_fold())
    .filter(Filter.stemmer("english"))
    .build()
)


@lru_cache(maxsize=65_536)
def stem(word: str) -> str:
    """In lower case, without accents. Unlike in the index, a stop word such as "not" is kept."""
    return "".join(_SNOWBALL.analyze(word.encode(errors="replace").decode()))
