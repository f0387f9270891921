"""From a user's words to a query. Nothing that they type is ever read as syntax."""

from collections import Counter

from tellings.core.errors import UsageError
from tellings.core.limits import check_query
from tellings.store.protocol import Phrase, Query, Store, Terms


def terms_query(store: Store, text: str) -> Terms:
    """Each term weighs as often as it occurs. Stop words alone make a query with no hits."""
    return Terms(Counter(store.analyse(text)))


def typed_query(store: Store, text: str, *, phrase: bool = False) -> Query:
    """The query for what a person typed, refused where it could never find anything."""
    check_query(text)
    if not any(character.isalnum() for character in text):
        raise UsageError("The query has no words in it. Give a word or two to search for.")
    if phrase:
        return Phrase(text)
    query = terms_query(store, text)
    if not query.weights:
        raise UsageError(
            "The query holds only stop words, such as “the” and “of”, which are not indexed. "
            "Add a rarer word, or search for the exact words with --phrase."
        )
    return query
