"""What the shipped outline ranker learns from, in five folds that share no page and no topic.

Wikipedia's pages alone would teach it that a title always names the subject, and that a library
is always vast. The other lessons are made from the same pages, and from topic-labelled news.
"""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from benchmarks.common import DATA, WORK
from tellings.core.documents import Heading, Passage
from tellings.evaluation.trec.qrels import Qrels, read_qrels
from tellings.readers.outlines.outline_files import parse_outline, read_outlines
from tellings.store.protocol import Store
from tellings.store.sources import index, open_store
from tellings.training.outline.examples import Lesson, judged_lessons

FOLDS = 5
CAR = DATA / "car/test200-v2.0"
OUTLINES = CAR / "train.pages.cbor-outlines.cbor"
QRELS = CAR / "train.pages.cbor-hierarchical.qrels"
CORPUS = [CAR / "train.pages.cbor-paragraphs.cbor", *sorted(DATA.glob("wikipedia/*.gz"))]

# Titles that name no subject. The ranker must then take each heading by itself.
UMBRELLAS = (
    *("Outline", "Notes", "Reading list", "Subjects to look up", "Background research"),
    *("Things worth knowing", "A general survey", "Open questions", "Topics for the next issue"),
    *("Chapter plan", "What the sources say", "Selected articles", "People, places and ideas"),
    *("An overview of the world", "Briefing"),
)
NEWS_UMBRELLAS = (
    *("American politics", "Issues in the news", "What the papers said", "Outline", "The nation"),
    *("A decade of debate", "Where the parties stand", "Washington", "Public policy", "Briefing"),
    *("The big questions", "Left and right on the issues", "Ten years of headlines", "Politics"),
    *("What divides the country", "The United States today", "Government and society", "Notes"),
    *("The president's agenda", "Matters of national concern"),
)
NAMES = (
    *("Hillary Clinton", "Mitt Romney", "Bernie Sanders", "Joe Biden", "Ted Cruz", "Texas"),
    *("Marco Rubio", "John Boehner", "Paul Ryan", "Nancy Pelosi", "California", "Florida"),
    *("Rand Paul", "John McCain", "Elizabeth Warren", "Harry Reid", "Mike Pence", "Facebook"),
    *("Jeff Sessions", "Eric Holder", "Chuck Schumer", "Lindsey Graham", "Germany", "Chicago"),
    *("John Kerry", "Pope Francis", "Jeb Bush", "Chris Christie", "Virginia", "Michael Bloomberg"),
)
# The news topics that name a subject, and have 40 articles or more.
TOPICS = (
    *("healthcare", "immigration", "coronavirus", "media bias", "middle east", "supreme court"),
    *("gun control and gun rights", "federal budget", "race and racism", "economy and jobs"),
    *("terrorism", "impeachment", "environment", "taxes", "lgbt rights", "fbi", "nsa", "trade"),
    *("north korea", "fiscal cliff", "education", "us military", "abortion", "isis", "russia"),
    *("free speech", "banking and finance", "great britain", "ebola", "sexual misconduct"),
    *("religion and faith", "technology", "labor", "disaster", "cybersecurity", "israel"),
    *("civil rights", "foreign policy", "holidays", "mexico"),
)


def library(name: str, paths: Sequence[Path]) -> Store:
    index(WORK / name, paths)
    return open_store(WORK / name)


def folds(car: Store, news: Store) -> list[dict[str, list[Lesson]]]:
    """Each fold's lessons by kind."""
    qrels, roots = read_qrels(QRELS), read_outlines(OUTLINES)
    made = []
    for fold in range(FOLDS):
        pages, draw = roots[fold::FOLDS], random.Random(fold)
        made.append(
            {
                "page": judged_lessons(car, pages, qrels),
                "digest": list(digests(car, pages, qrels, draw)),
                "small": list(small_libraries(car, pages, qrels, draw, fold)),
                "topics": list(news_topics(news, TOPICS[fold::FOLDS], draw)),
                "names": list(news_names(news, NAMES[fold::FOLDS], TOPICS[fold::FOLDS])),
            }
        )
    return made


def digests(
    car: Store, pages: Sequence[Heading], qrels: Qrels, draw: random.Random
) -> Iterator[Lesson]:
    """Several pages as the headings of one outline."""
    for title in draw.sample(UMBRELLAS, 5):
        chosen = draw.sample(pages, draw.randint(2, 5))
        root = flat_outline(title, [page.path[0] for page in chosen])
        merged = {
            heading.id: {p: 1 for part in page.walk() for p in qrels.get(part.id, ())}
            for heading, page in zip(root.children, chosen, strict=True)
        }
        yield from judged_lessons(car, [root], merged)


def small_libraries(
    car: Store, pages: Sequence[Heading], qrels: Qrels, draw: random.Random, fold: int
) -> Iterator[Lesson]:
    """A page and up to two others, shuffled into short articles, as a library of their own."""
    for number, page in enumerate(draw.sample(pages, 6)):
        articles, homes = [], {}
        for source in dict.fromkeys([page, *draw.sample(pages, number % 3)]):
            placed = [(p, h.id) for h in source.walk() for p in qrels.get(h.id, ())]
            found = car.passages([p for p, _ in placed])
            texts = {" ".join(found[p].text.split()): home for p, home in placed if p in found}
            homes |= texts if source is page else {}
            order = draw.sample(list(texts), len(texts))
            articles += ["\n\n".join(order[i : i + 5]) for i in range(0, len(order), 5)]
        path = WORK / f"outline-small-{fold}-{number}.jsonl"
        path.write_text(
            "".join(json.dumps({"id": f"a{i}", "text": t}) + "\n" for i, t in enumerate(articles))
        )
        yield Lesson(
            library(path.stem, [path]),
            page,
            lambda passage, homes=homes: {homes.get(" ".join(passage.text.split()), "")},
        )


def news_topics(news: Store, topics: Sequence[str], draw: random.Random) -> Iterator[Lesson]:
    """A passage belongs under the topic that its article was filed under."""
    for title in draw.sample(NEWS_UMBRELLAS, 6):
        root = flat_outline(title, draw.sample(topics, draw.randint(3, len(topics))))
        yield Lesson(news, root, _by_topic(root, ""))


def news_names(news: Store, names: Sequence[str], topics: Sequence[str]) -> Iterator[Lesson]:
    """The same, but only where the passage, or its headline, also names the title."""
    for name in names:
        root = flat_outline(name, topics)
        yield Lesson(news, root, _by_topic(root, name.split()[-1]))


def flat_outline(title: str, headings: Sequence[str]) -> Heading:
    return parse_outline("\n".join([f"# {title}", *(f"## {heading}" for heading in headings)]))


def _by_topic(root: Heading, name: str) -> Callable[[Passage], set[str]]:
    ids = {heading.path[-1].replace(" ", "_"): heading.id for heading in root.children}

    def homes(passage: Passage) -> set[str]:
        named = name in passage.text or name in passage.metadata.get("title", "")
        return {ids.get(passage.metadata.get("topic", ""), "")} if named else set()

    return homes
