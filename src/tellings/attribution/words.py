"""Closed classes of English words. No labelled data marks them, so they are listed."""

from tellings.text.language import word_set
from tellings.text.lexicon import NEGATIONS, WEEKDAYS

MALE = word_set("mr sir lord spokesman chairman congressman father king prince pope heer herr")
FEMALE = word_set(
    "mrs ms miss dame lady baroness spokeswoman chairwoman congresswoman mother queen princess "
    "mevrouw frau mme"
)
HONORIFICS = word_set("mr mrs ms miss mx dr sir dame hon rt heer mevrouw herr frau mme")
SHORT_TITLES = {
    "sen": "senator",
    "sens": "senator",
    "rep": "representative",
    "reps": "representative",
    "gov": "governor",
    "gen": "general",
    "lt": "lieutenant",
    "brig": "brigadier",
    "col": "colonel",
    "maj": "major",
    "capt": "captain",
    "sgt": "sergeant",
    "adm": "admiral",
    "cmdr": "commander",
    "det": "detective",
    "supt": "superintendent",
    "insp": "inspector",
    "prof": "professor",
    "rev": "reverend",
    "cllr": "councillor",
    "atty": "attorney",
}
# Titles before a name, but surnames at the end of one.
ALSO_SURNAMES = word_set("king bishop pope prince major judge dean marshal lord justice")
TITLES = (
    MALE
    | FEMALE
    | HONORIFICS
    | ALSO_SURNAMES
    | frozenset(SHORT_TITLES)
    | frozenset(SHORT_TITLES.values())
    | word_set(
        "president president-elect secretary minister chancellor premier mayor speaker leader whip "
        "chair chairperson chief director commissioner administrator ambassador envoy adviser "
        "advisor counsel counselor lawyer prosecutor solicitor sheriff officer agent deputy "
        "constable coroner trooper spokesperson ceo executive manager editor founder owner aide "
        "analyst reporter correspondent columnist anchor host candidate nominee strategist coach "
        "councilman councilwoman councilor alderman member mp lawmaker democrat republican "
        "pastor rabbi imam cardinal archbishop ayatollah sheikh doctor engineer economist "
        "official treasurer comptroller auditor supervisor secretary-general undersecretary"
    )
)
BODIES = word_set(
    "house department ministry office agency administration committee commission council court "
    "congress senate parliament assembly government party campaign union association institute "
    "university college school center centre foundation organization organisation group company "
    "corp corporation inc ltd co bank board bureau authority service services police army navy "
    "force forces guard news times post journal press tribune herald network media airlines "
    "hospital church league federation society states nations county city democrats republicans "
    "team"
)
# Those who speak as one, where no name is given.
GROUPS = word_set(
    "camp side jury panel staff family crew firm airline military newspaper outlet station "
    "channel magazine site regulator watchdog prosecution defense defence embassy leadership "
    "community charity operator enforcement"
)
# People whom no "who" follows often enough for the lexicon to have learned them.
RELATIONS = word_set("wife husband son daughter head")
PLURALS = word_set("police media people men women staff counsel")
INDEFINITE = word_set(
    "one two three several some many most other others another those these both few number "
    "majority someone anyone everyone everybody somebody nobody"
)
ADVERBS = word_set("then also later now first never himself herself itself both all")
PARTICLES = word_set("de del della der den van von bin ibn al el la le du di da dos ter ten")
# Capitalised, but never part of a speaker's name.
NEVER_NAMES = frozenset(WEEKDAYS) | word_set(
    "the a an i i'm i've i'll i'd he she it they we you his her their its our my this that but and "
    "or so in on at by for from with as if when while after before to of not no yes what "
    "january february july september october november december jan feb aug sept oct nov dec "
    "twitter et est edt gmt utc "
    "then now later today yesterday meanwhile however although though yet also even since unlike"
)
PREPOSITIONS = word_set(
    "of for to with from at in on by about against near over under into who whom whose which that "
    "close familiar"
)
# A source such as "Voss's letter" is Voss's own words, as "Voss's lawyer" is not.
WRITINGS = word_set(
    "statement statements tweet tweets post letter email memo message remark remarks comment "
    "comments testimony speech book claim claims account complaint response words ruling"
)
# These are a speaker only with their owner: "the port's report", but not "the report".
RECORDS = word_set(
    "report record document paper data figure poll survey study analysis review audit filing "
    "lawsuit indictment affidavit transcript release article story website video ad autopsy"
)
# Each pronoun's gender: 1 for male, -1 for female, 0 for neither.
PRONOUNS = {"he": 1, "his": 1, "he'd": 1, "she": -1, "her": -1, "she'd": -1, "they": 0, "it": 0}
# Short forms that are no prefix of the given name.
NICKNAMES = {
    "bill": "william",
    "billy": "william",
    "bob": "robert",
    "bobby": "robert",
    "chuck": "charles",
    "charlie": "charles",
    "dick": "richard",
    "rick": "richard",
    "jim": "james",
    "jimmy": "james",
    "joe": "joseph",
    "mike": "michael",
    "tom": "thomas",
    "tony": "anthony",
    "ted": "edward",
    "andy": "andrew",
    "dave": "david",
    "steve": "stephen",
    "steven": "stephen",
    "nick": "nicholas",
    "larry": "lawrence",
    "bernie": "bernard",
    "rudy": "rudolph",
    "liz": "elizabeth",
    "kate": "katherine",
    "debbie": "deborah",
    "jeff": "jeffrey",
    "pete": "peter",
}

# After these the reported words are a whole clause, with or without "that".
SAYING = word_set(
    "said says say saying told tells wrote writes added adds adding claim claimed claims insisted "
    "insists argued argues believe believes believed think thinks testified tweeted according "
    "maintained maintains alleged alleges suggested admitted confirm confirmed"
)
DENYING = word_set("deny denies denied denying")
# These deny only what "that" brings in: a court also dismisses a case.
REJECTING = word_set(
    "dispute disputes disputed disputing reject rejects rejected rejecting dismiss dismisses "
    "dismissed dismissing refute refutes refuted refuting"
)
ASSERTIONS = word_set(
    "claim claims allegation allegations report reports suggestion suggestions notion idea theory "
    "accusation accusations charge charges assertion assertions argument rumors rumours speculation"
)
NEGATING = NEGATIONS - {"without"} | word_set(  # "claimed without evidence" is still a claim
    "declined declines declining refused refuses refusing untrue false"
)
DOUBTING = word_set("whether if unless doubt doubts doubted wondered questioned")
