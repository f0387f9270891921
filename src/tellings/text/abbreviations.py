"""Whether a full stop after a word ends the sentence."""

import re
from functools import lru_cache

import sentencex

from tellings.text.language import word_set
from tellings.text.lexicon import MONTHS, SHORT_MONTHS, WEEKDAYS

# These lead into what follows, so they never end a sentence.
_TITLES = word_set(
    "Mr Mrs Ms Mx Messrs Mmes Dr Drs Prof Sen Sens Rep Reps Gov Govs Gen Lt Col Maj Capt Cpl Sgt "
    "Pvt Pfc Spc Adm Cmdr Cdr Brig Supt Insp Det Const Rev Revd Fr Msgr Hon Rt Pres Amb Atty Asst "
    "Cllr Ald Mt Ft Mme Mlle Sra Srta Dhr Mevr MR MRS DR SEN REP GOV "
    "hon v vs cf e.g E.g i.e I.e viz approx"
)
_LEADING = {
    "nl": word_set(
        "dhr mevr mw mr dr drs ir ing prof bijv bv o.a d.w.z i.p.v m.b.t t.o.v ca zgn st"
    ),
    "de": word_set("hr hrn fr dr prof z.b d.h u.a bzw ca vgl ggf sog inkl evtl bspw st dipl ing"),
    "fr": word_set("m mm mme mlle me mgr dr pr st ste p.ex c.-à-d env av bd"),
    "es": word_set("sr sra srta sres dr dra d dña lic ing prof gral avda av sto sta p.ej aprox ee"),
    "it": word_set("sig sigg dott dr prof avv ing on sen"),
    "pt": word_set("sr sra dr dra prof eng av exmo exma"),
}
# Also ordinary words, so abbreviations only before a number.
_BEFORE_NUMBERS = word_set(
    "no nos nr núm art arts vol vols fig figs p pp para sec ch chap ref ext op blz abs pág c ca "
    "jan feb mar apr jun jul aug sep sept oct okt nov dec dez est tel s"
)
# These may end a sentence, and do when a word that opens sentences follows.
_EITHER = word_set(
    "St Jr Sr Inc Ltd Co Corp Bros Plc Ave Blvd Rd Dept Univ Assn Esq Ch Ph.D etc al "
    "Jan Feb Aug Sept Oct Nov Dec Ala Ariz Calif Colo Conn Fla Ga Ill Ind Kan Ky La Md Mass Mich "
    "Minn Miss Mo Mont Neb Nev Okla Ore Pa Tenn Tex Va Vt Wash Wis Wyo"
)
OPENERS = word_set(
    "The A An This That These Those There It Its He She They We I You His Her Their Our My Your "
    "But And Or So Yet However Meanwhile Then Now Still Also In On At By For From With As If When "
    "While After Before Although Though Because Since Some Many Most All Both Each No Not None "
    "One What Who Why How Where Which To Under During Despite According Last Other Others Such "
    "Mr Mrs Ms Dr Nobody Neither Officials Later Earlier Instead Even Here "
    "De Het Een Hij Zij Ze Wij Dat Dit Daarna Maar Er Ik "
    "Der Die Das Ein Eine Sie Es Wir Ich Aber Doch Dann Danach Im Am Nach "
    "Le La Les Un Une Il Elle Ils Elles Nous Je Ce Cette Mais Puis "
    "El Los Las Una Él Ella Pero En Este Esta Luego"
)
_ALSO_WITHIN = word_set("I A One No Mr Mrs Ms Dr Officials Sie De La Le El")
_AFTER_TIMES = word_set(
    "Eastern Central Mountain Pacific Greenwich Local Christmas Election"
).union(map(str.title, (*WEEKDAYS, *MONTHS, *SHORT_MONTHS)))
_DOTTED = re.compile(r"(?:[^\W\d_]{1,2}\.-?)+[^\W\d_]{1,2}")


def ends_sentence(word: str, following: str, language: str, *, first: bool = False) -> bool:
    """`word` stands before the full stop, and is the `first` of its sentence or not."""
    lower = word.lower()
    if word in _TITLES or lower in _LEADING.get(language, ()):
        return False
    opens = following in OPENERS
    if word.isdigit():
        ordinal = language == "de" and len(word) <= 3 and not opens
        return not (ordinal or (first and len(word) <= 3))
    if following[:1].isdigit() and lower in _BEFORE_NUMBERS:
        return False
    if lower in ("a.m", "p.m"):
        zone = following.isupper() and len(following) > 1
        return not (zone or following in _AFTER_TIMES or following[:1].isdigit())
    if len(word) == 1 and word.isalpha():
        return not first and (opens or (word.islower() and language == "en"))
    if word in _EITHER or _DOTTED.fullmatch(word) or _abbreviates(word, language):
        return opens
    return True


def opens_sentence(line: str) -> bool:
    """Whether a line starts as only a sentence would: "The ship", but not "The Times"."""
    first, second, *_ = [*line[:60].split(), "", ""]
    return first in OPENERS and first not in _ALSO_WITHIN and second[:1].islower()


@lru_cache(maxsize=4096)
def _abbreviates(word: str, language: str) -> bool:
    # sentencex cuts after English titles such as "Ms.", so English has its own lists.
    if language == "en" or not word.isalpha() or len(word) > 6:
        return False
    return len(sentencex.segment(language, f"Xxxx {word}. Xxxx xxxx.")) == 1
