"""Joining the names of one person or body, within a document and across documents."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log

from tellings.attribution import words as lists
from tellings.attribution.lexicon import lexicon
from tellings.attribution.names import Name
from tellings.text.language import word_set

# How many times commoner than its rivals a name must be for a bare surname to mean it.
_DOMINANT = 3
_FEMININE = word_set("a e ia ie le la ne na ine ina ette etta ana anne")


@dataclass(slots=True, eq=False)
class Voice:
    """One speaker. `forms` holds each full name once for each document that uses it."""

    key: str
    name: str
    named: bool = True
    vague: bool = False  # as "the statement" is: it can speak, but is no one to cite
    forms: list[Name] = field(default_factory=list)
    aliases: Counter[str] = field(default_factory=Counter)
    titles: Counter[str] = field(default_factory=Counter)
    genders: Counter[int] = field(default_factory=Counter)

    @property
    def body(self) -> bool:
        return bool(self.forms) and all(form.body for form in self.forms)

    @property
    def thing(self) -> bool:
        """Whether it is surely no person: a body, a place or a firm."""
        return self.body or (self.named and self.key in lexicon().things and not self.titles)

    @property
    def full_name(self) -> bool:
        return self.named and not self.body and " " in self.key

    @property
    def personal(self) -> bool:
        """Whether it has a title or a short form, as a place has not."""
        titled = len(self.aliases) > 1 or not lists.TITLES.isdisjoint(self.titles)
        return self.named and titled and not self.body

    @property
    def gender(self) -> float:
        """From -1 for surely female to 1 for surely male."""
        return (self.genders[1] - self.genders[-1]) / (self.genders.total() + 1)

    def hear(self, name: Name) -> None:
        self.aliases[name.written] += 1
        self.titles.update((*name.titles, *name.described))
        if name.gender:
            self.genders[name.gender] += 3  # "Mrs." outweighs a pronoun or two that meant another


def same_person(one: Name, other: Name) -> bool:
    """Whether two full names can be one person's: "Bill Voss" and "William J. Voss"."""
    short, long = sorted((one.parts, other.parts), key=len)
    if one.junior != other.junior or short[-1] != long[-1]:
        return False
    if short == long or one.body or other.body:
        return short == long
    if long[-len(short) :] == short:
        return True
    middles = zip(short[1:-1], long[1:-1], strict=False)
    return _same_given(short[0], long[0]) and all(a[0] == b[0] for a, b in middles)


def join_names(documents: Sequence[Sequence[Name]]) -> dict[Name, Voice]:
    """The voice of each name. A surname that could be either of two people's has its own."""
    for names in documents:
        _drop_formal_juniors(names)
    uses: dict[tuple[tuple[str, ...], bool], list[Name]] = defaultdict(list)
    for names in documents:
        full = sorted(filter(_is_full, names), key=lambda name: not name.body)
        for key, name in {(n.parts, n.junior): n for n in full}.items():
            uses[key].append(name)
    families: dict[str, list[Voice]] = defaultdict(list)
    by_form = {}
    for key, forms in sorted(uses.items(), key=lambda item: (-len(item[1]), item[0])):
        form = min(forms, key=lambda name: name.body)
        family = families[form.parts[-1]]
        voice = next((v for v in family if _admits(v, form)), None)
        if voice is None:
            family.append(voice := _voice(form))
        voice.forms += forms
        by_form[key] = voice
    voices = {n: by_form[n.parts, n.junior] for names in documents for n in names if _is_full(n)}
    for name, voice in voices.items():
        voice.hear(name)
    for voice in dict.fromkeys(by_form.values()):
        voice.name = _fullest(voice.forms)
    lone: dict[str, Voice] = {}
    for names in documents:
        _join_surnames(names, families, lone, voices)
    for voice in lone.values():
        voice.name = max(
            voice.aliases, key=lambda w: (not w.isupper(), voice.aliases[w]), default=voice.name
        )
    return voices


def _join_surnames(
    names: Sequence[Name],
    families: dict[str, list[Voice]],
    lone: dict[str, Voice],
    voices: dict[Name, Voice],
) -> None:
    here: dict[str, dict[Voice, list[int]]] = defaultdict(lambda: defaultdict(list))
    given: dict[str, dict[Voice, None]] = defaultdict(dict)
    for name in names:
        if _is_full(name) and _is_someone(voices[name]):
            here[name.parts[-1]][voices[name]].append(name.sentence)
            given[name.parts[0]][voices[name]] = None
    marked = {name.parts[0] for name in names if name.junior and not _is_full(name)}

    def fits(name: Name, voice: Voice) -> bool:
        """Where the son is "Voss Jr." or "the younger Voss", a plain "Voss" is not the son."""
        junior = voice.key.endswith(" jr")
        plain = junior and not name.junior and name.parts[0] in marked
        return name.gender * voice.gender > -0.5 and (junior or not name.junior) and not plain

    for name in names:
        if _is_full(name):
            continue
        surname, local = name.parts[0], here[name.parts[0]]
        own = lone.setdefault(_voice(name).key, _voice(name))
        family = [v for v in families.get(surname, ()) if _is_someone(v) and fits(name, v)]
        offices = set(name.titles) - lists.HONORIFICS
        titled = [v for v in family if any(v.titles[title] for title in offices)]
        choices = [v for v in local if fits(name, v)]
        named_here = any(local[v][0] <= name.sentence for v in choices)
        famous = next((v for v in family if v.key.replace(" ", "-") in lexicon().famous), None)
        if surname in lexicon().things and not (name.titles or named_here):
            voice = own
        elif (
            not (choices or famous or name.junior) and len(given[surname]) == 1
        ):  # Xi Jinping, or a given name alone
            voice = next(iter(given[surname]))
        elif len(holders := [v for v in titled if v in local]) == 1:
            voice = holders[0]
        elif not named_here:
            # Reporters give the full name first, so this is someone too well known to need it.
            later = choices[0] if len(choices) == 1 else None
            voice = (
                _dominant(titled if offices else family) or famous or (not offices and later) or own
            )
            local[voice].insert(0, name.sentence)
        else:
            known = _dominant(titled) if not holders else None
            common = known if known and len(known.forms) >= _DOMINANT else None
            voice = common or _likeliest(name, choices, local) or own
        voices[name] = voice
        voice.hear(name)


def _likeliest(name: Name, choices: list[Voice], local: dict[Voice, list[int]]) -> Voice | None:
    """A bare surname means the story's main bearer of it, unless another was just named."""
    earlier = {v: [n for n in local[v] if n <= name.sentence] for v in choices}
    choices = [v for v in choices if earlier[v]]
    latest = max(choices, key=lambda v: max(earlier[v]))

    def score(voice: Voice) -> float:
        junior = any(form.junior for form in voice.forms[:1]) and not name.junior
        return log(1 + len(voice.forms) + len(local[voice])) + (voice is latest) / 2 - 2 * junior

    best, *rest = sorted(choices, key=score, reverse=True)
    return best if not rest or score(best) - score(rest[0]) > 0.1 else None


def _dominant(voices: list[Voice]) -> Voice | None:
    best = max(voices, key=lambda voice: len(voice.forms), default=None)
    rest = sum(len(voice.forms) for voice in voices if voice is not best)
    return best if best and len(best.forms) >= _DOMINANT * rest else None


def _is_someone(voice: Voice) -> bool:
    """A ticket such as "Voss-Lind" is not the full name of either."""
    return not voice.body and " " in voice.name


def _drop_formal_juniors(names: Sequence[Name]) -> None:
    """ "Ann B. Voss Jr." who is then plain "Voss" has no parent in the story to be told from."""
    for name in [name for name in names if name.junior and len(name.parts) > 2]:
        others = [n for n in names if n.parts[-1] == name.parts[-1] and n.parts != name.parts]
        if others and not any(_is_full(other) or other.junior for other in others):
            name.junior = False


def _admits(voice: Voice, form: Name) -> bool:
    longest = max(voice.forms, key=lambda name: len(name.parts))
    rival_initials = len(form.parts) > 2 and form.parts[0] == longest.parts[0]
    head = min(voice.forms, key=lambda name: (name.parts != voice.forms[0].parts, name.body))
    return same_person(head, form) and (not rival_initials or same_person(longest, form))


def _same_given(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    if len({lists.NICKNAMES.get(word, word).replace("y", "i") for word in (one, other)}) == 1:
        return True
    # Ben is Benjamin, but Daniel is not Danielle, nor Eric Erica.
    return len(short) > 1 and long.startswith(short) and long[len(short) :] not in _FEMININE


def _fullest(forms: list[Name]) -> str:
    """The longest form in fair use: a rare longer one is likelier to hold a stray word."""
    counts = Counter(form.written for form in forms)
    usual = [written for written, count in counts.items() if 4 * count >= max(counts.values())]
    return max(
        usual, key=lambda w: (sum(len(p) > 2 for p in w.split()), not w.isupper(), counts[w])
    )


def _voice(name: Name) -> Voice:
    return Voice(" ".join(name.parts) + " jr" * name.junior, name.written)


def _is_full(name: Name) -> bool:
    return len(name.parts) > 1 or name.body
