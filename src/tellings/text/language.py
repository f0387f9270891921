"""The languages that have stemming and sentence rules, and whether a text is English."""

import re
from collections import Counter

LANGUAGES = {
    "en": "English",
    "nl": "Dutch",
    "de": "German",
    "fr": "French",
    "es": "Spanish",
    "it": "Italian",
    "pt": "Portuguese",
}


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_FUNCTION_WORDS = {
    "en": "the of and to that with for it this are were from by be have has not he she they his "
    "which on at but had been their said we you",
    "nl": "de het een van en dat niet op te zijn voor met ook aan er om maar bij naar werd heeft "
    "hij zij wordt uit door ik",
    "de": "der die das und ist nicht ein eine mit von zu den dem sich auf für auch wurde im sie "
    "nach bei aus dass ich wir",
    "fr": "le la les de des du et est un une que qui dans pour pas sur au aux avec ce il elle "
    "ont été sont nous",
    "es": "el la los las de del y es un una que en por con para se su al lo como más pero fue",
    "it": "il la le di che è un una per non con del della gli sono si nel alla anche più",
    "pt": "o os de do da dos das que um uma para com não por se na foi mais ao em",
}
_WORDS = {code: word_set(words) for code, words in _FUNCTION_WORDS.items()}
_WORD = re.compile(r"[^\W\d_]+")
_SAMPLE = 20_000
_LAST_LATIN = "\u024f"


def looks_english(text: str) -> bool:
    """False only on evidence: another script, or more of another language's function words."""
    words = Counter(_WORD.findall(text[:_SAMPLE].lower()))
    letters = sum(len(word) * n for word, n in words.items())
    if 2 * sum(len(word) * n for word, n in words.items() if word[0] > _LAST_LATIN) > letters:
        return False
    found = {code: sum(words[word] for word in known) for code, known in _WORDS.items()}
    english = found.pop("en")
    if words.total() >= 100 and english < 0.03 * words.total():
        return False
    return max(found.values()) < max(english + 1, 3)
