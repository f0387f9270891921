"""Speaker labels at the start of a line, such as `Ms SMITH (Labour):` or `Mr. VAN DORN.`."""

import re
from typing import NamedTuple

from tellings.core.documents import Metadata
from tellings.readers.metadata import KNOWN_FIELDS
from tellings.text.language import word_set

CLOCK = r"\d\d?:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?:\s?[AP]M)?"
UNTIL = rf"(?:\s(?:-->|[-–])\s{CLOCK})?"  # the end of a cue
_NOTES = r"(?:[(\[][^()\[\]\n]{1,80}[)\]] ?){0,3}"
_LABEL = re.compile(
    rf"(?:>> ?)?(?:[(\[]?(?P<before>{CLOCK}){UNTIL}[)\]]?\s++(?:[-–|] )?)?"
    rf"(?P<name>[^\W\d_][\w.'’#\- ]{{0,60}}+)(?P<notes>{_NOTES})"
    rf"(?:, (?P<role>(?:\(\w{{1,3}}\)\W{{0,3}})?[^:()\[\]\n]{{1,120}}+)(?P<more>{_NOTES}))?"
    rf":(?:[-—]?[^\S\n]++|$|(?<=[A-Z]{{2}}:)(?=[A-Z][a-z' ]))"
    rf"(?:[(\[](?P<after>{CLOCK})[)\]]\s*+|(?P<alone>{CLOCK})$)?"
)
_TITLES = (
    "mr|mrs|ms|miss|mx|dr|prof|sir|dame|lord|lady|baroness|hon|senator|sen|rep|councillor|cllr"
    "|judge|de heer|mevrouw|herr|frau|m|mme|sr|sra|el señor|la señora"
)
HONORIFIC = re.compile(rf"(?:(?:{_TITLES})\.? )+?(?-i:(?![a-z]+\. ))", re.IGNORECASE)
_PREFIX = r"(?:(?:de|del|la|van|von|der|S[Tt]\.) ){0,2}"
_CAPITALS = rf"{_PREFIX}[^\W\d_]{{0,4}}?[A-ZÀ-Þ]['’A-ZÀ-Þ][\w'’-]{{0,30}}+"
_SURNAME = (
    rf"{_PREFIX}(?!(?:President|Speaker|Chair\w*|Gen|Col|Rev|Gov|Sen|Rep|Prof|[SL]t)\b)"
    r"[A-Z][\w'’-]{1,30}+"
)
_STATE = r"(?:, [JS][Rr](?:\.,?(?= of|\.))?)?(?: of(?: the)?(?: [A-Z][a-z]+(?: of)?){1,3})?"
_RANKS = (
    "Senator|(?:Vice |Co-)?Chair(?:man|woman)?|Secretary|(?:Attorney )?General|Admiral|Colonel"
    "|Captain|Ambassador|Governor|Mayor|Commissioner|Judge|(?:Chief )?Justice|Sheriff|Reverend"
)
# American official records close the label with a full stop. Hearings do not use capitals.
_RECORD_LABEL = re.compile(
    r"(?P<name>The (?:Vice )?President|The (?:Acting )?Chair(?:man|woman)?|The (?:Clerk|Witness)"
    r"|The (?:Acting )?(?:(?:ACTING|VICE|PRESIDING|CHIEF) )?"
    r"(?:SPEAKER|PRESIDENT|OFFICER|CHAIR(?:MAN|WOMAN)?|JUSTICE|CLERK)(?: pro tempore)?"
    r"|Audience [Mm]embers?"
    rf"|(?:(?:Mr|Mrs|Ms|Dr)\.|Miss)(?: (?:[A-Z]\. )?{_CAPITALS}){{1,3}}{_STATE}"
    r"|(?:Representative|Senator)(?: [A-Z](?:\.|[\w'-]{1,20})){2,4}+"
    rf"|(?:(?:Mr|Mrs|Ms|Dr)\.|{_RANKS})(?: {_SURNAME}){{1,2}}{_STATE})"
    r"(?P<notes> [(\[][^()\[\]\n]{1,80}[)\]])?\.(?:(?: +|— *)(?=[^\sa-z])|(?<=[A-Z]{2}\.)$)"
)
# Hansard names a minister by office, with the holder after it.
_OFFICE = re.compile(
    r"(?P<role>The (?=[^():]{0,60}(?:Minister|Secretary|Chancellor|Leader|General|Treasurer))"
    r"[\w ,'’-]{5,150}?) \((?P<name>[^():]{3,60})\)"
    rf" ?(?P<notes>{_NOTES}):(?:\s++|$)"
)
_CROWD = re.compile(
    r"(?:(?:an?|some|several|many|other|another|all|the|unidentified) )?"
    r"(?:(?:(?:hon\.?|honou?rable|opposition|government|noble|audience|\w+(?:our|ive|al|an)"
    r"|(?-i:(?!Mr |Ms |Mrs )[A-Z]+|[A-Z][a-z]+(?= members))) ){1,2}"
    r"(?:members?|senators?|lords?|mps|back-?benchers?)|voices?|hecklers?|protesters?|audience"
    r"|crowd|members|deputies|shouts?|cries|interjections?|members? of the (?:public|audience)"
    r"|(?:(?<=\ba )|(?<=another ))(?:member|deputy|senator|man|woman|spectator))"
    r"(?: (?:from|in|on) the(?: \w+){1,2})?",
    re.IGNORECASE,
)
_NOTE = re.compile(r"[(\[]([^()\[\]]+)[)\]]")
_PARTICLES = word_set("de den der van von het ter ten la le du di da del bin al of the for")
CHAIRS = frozenset(
    {
        *("de voorzitter", "le président", "la présidente", "m. le président"),
        *("the president", "the speaker", "the chair", "the court", "the witness"),
    }
)
# Words that label a line without being anyone's name.
_NOT_NAMES = (KNOWN_FIELDS - {"speaker", "spreker"}) | word_set(
    "note notes nb ps update updated correction editor's related read more see also watch video "
    "photo image caption credit subject from to cc re sent warning important breaking example "
    "summary abstract background conclusion step tip fact claim verdict rating exclusive poll "
    "opinion analysis location time tags keywords present agenda action item section chapter "
    "article table figure part resolved whereas first second third fourth fifth "
    "advertisement advert advertising ad sponsored promoted editor’s listen subscribe newsletter "
    "recommended trending urgent copyright disclaimer disclosure length load-date language "
    "publication-type document-type dateline highlight graphic edition bcc attachments importance "
    "duration attendees participants speakers guests apologies url link email e-mail phone tel fax"
)
_ASIDE = re.compile(
    r"\d|^(?:continu|cont['’]|translat|interrupt|laugh|through|via|on[ -]|in |off|voice|during"
    r"|presiding|for |reading|singing|speaking|shout|whisper|cross|guest|external|unverified)",
    re.IGNORECASE,
)


class Turn(NamedTuple):
    """Someone starts speaking, `length` characters into a line. With no `fields`, nobody does.

    After a `passing` turn, such as a heckle, the floor goes back to whoever had it.
    """

    length: int
    fields: Metadata
    passing: bool = False

    @property
    def speaker(self) -> str:
        return self.fields.get("speaker", "")


def label_of(line: str) -> Turn | None:
    """The turn that the line would open if it stood in a transcript."""
    line = line.replace("\xa0", " ")  # as typesetters put after "Mr."
    if label := _RECORD_LABEL.match(line):
        return _turn(label.end(), label["name"], label["notes"] or "", {})
    label = _OFFICE.match(line) if line.startswith("The ") else None
    if label and " " in label["name"] and is_name(label["name"]):
        return _turn(label.end(), label["name"], label["notes"], {"role": label["role"]})
    label = _LABEL.match(line) if ":" in line[:330] else None
    if not label:
        return None
    name, role = " ".join(label["name"].split()), (label["role"] or "").strip()
    if name.lower() not in CHAIRS and not is_crowd(name) and not is_name(name):
        return None
    noted = re.search(rf"[(\[]({CLOCK})[)\]]", label["notes"])
    time = label["before"] or label["after"] or label["alone"] or (noted[1] if noted else None)
    fields = {"time": time} if time else {}
    if role and " " not in name + role and (name + role).isalpha() and time:
        name = f"{name}, {role}"  # Pike, Nora
    elif role:
        if not _is_role(name, role):
            return None
        fields["role"] = role
    return _turn(label.end(), name, label["notes"] + (label["more"] or ""), fields)


def is_crowd(name: str) -> bool:
    return _CROWD.fullmatch(name) is not None


def is_name(name: str) -> bool:
    honorific = HONORIFIC.match(name)
    words = name[honorific.end() if honorific else 0 :].split()
    if not 0 < len(words) <= 6 or "AND" in words:
        return False
    if not honorific and (words[0].lower() in _NOT_NAMES or name.lower() == "the facts"):
        return False
    if re.fullmatch(r"#?\d\d?", words[-1]) and len(words) > 1:  # Speaker 2
        words = words[:-1]
    if any(len(word) > 5 and word.endswith(".") for word in words) or words[-1] in _PARTICLES:
        return False
    return all(
        word[0].isupper()
        or word in _PARTICLES
        or word[1:2] in ("'", "’")
        or word.startswith(("al-", "el-"))
        for word in words
    )


def _is_role(name: str, role: str) -> bool:
    """A label may be "ANN LEE, HOST:". "Mr. Speaker, I quote:" and "Cairo, Egypt:" are not."""
    words = role.replace(",", " ").split()
    if not words or len(words) > 16 or {"I", "WE", "SAID", "SAYS"} & set(role.upper().split()):
        return False
    if re.search(r"[—–]| - |\d/", role):  # a dateline
        return False
    if re.search(r"(?i)(?:mr\.?|madam|dear) (?:deputy )?(?:speaker|president|chair)", name):
        return False
    if name.replace("Mc", "").replace("De", "").isupper():
        return role.isupper() or (len(words) <= 6 and " " in name and "sworn" not in role)
    plain = sum(w[0].islower() and w not in _PARTICLES and w not in ("and", "at") for w in words)
    return " " in name and not plain and not name.startswith(("On ", "In ", "At ", "The "))


def _turn(length: int, name: str, notes: str, fields: dict[str, str]) -> Turn:
    # Hansard gives the seat first and the party last.
    found = [note.strip() for note in _NOTE.findall(notes) if not _ASIDE.search(note)]
    if found and not HONORIFIC.match(name) and HONORIFIC.match(found[0]):
        name, found = found[0], found[1:]  # The Minister for Ports (Mr Voss)
    party = {"party": found[-1]} if found and found[-1] else {}
    return Turn(length, {"speaker": name, **party, **fields}, is_crowd(name))
