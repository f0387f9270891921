"""The mixtures that the shipped models learn from, and the held-out ones that tuned them."""

import random
import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from benchmarks.scenarios import corpora
from tellings.evaluation.mixtures.mixture import Mixture, Sentences
from tellings.evaluation.mixtures.recipes import make_mixtures, mix
from tellings.training.scenario.examples import Family

SHARED_WORDS = 12
CORPORA = {"news": cache(corpora.news), "stories": cache(corpora.stories)}


def synthetic(corpus: str, recipe: str, count: int, part: str = "train") -> list[Mixture]:
    return make_mixtures(CORPORA[corpus](part), recipe, count, seed=0, name=f"{corpus}-{recipe}")


def rivals(name: str, pairs: Sequence[tuple[Sentences, Sentences]]) -> list[Mixture]:
    """Each side in turn is the target, and its first sentence the query."""
    rng = random.Random(name)
    sides = [side for pair in pairs for side in (pair, pair[::-1])]
    return [mix(f"{name}-{n}", side, rng, query_position=0) for n, side in enumerate(sides)]


def accounts(part: str) -> list[Mixture]:
    """A claim among its own sentences, its rival's, and any background."""
    rng, mixtures = random.Random("accounts"), []
    for first, second, background in corpora.written(part):
        for own, rival in ((first, second), (second, first)):
            name = f"accounts-{len(mixtures)}"
            mixtures.append(mix(name, [own, rival[1:]], rng, lone=background, query_position=0))
    return mixtures


def _words(article: Sentences) -> set[str]:
    return set(re.findall(r"\w{5,}", " ".join(article[:6]).lower()))


def _on_one_event(articles: list[Sentences]) -> list[Sentences]:
    """Of a day's articles on a topic, the most that share many words with one of them."""
    words = list(map(_words, articles))
    alike = [
        [a for a, other in zip(articles, words, strict=True) if len(own & other) >= SHARED_WORDS]
        for own in words
    ]
    return max(alike, key=len)


def events(count: int, part: str) -> list[Mixture]:
    """Two look-alike events of one topic and different years, each told from several articles."""
    rng, by_topic = random.Random("events"), defaultdict(list)
    for day, articles in corpora.days(part):
        if len(reports := _on_one_event(articles)) >= 2:
            topic, _, date = day.partition("|")
            by_topic[topic].append((date[:4], reports))
    topics = [days for days in by_topic.values() if len({year for year, _ in days}) > 1]

    def telling(articles: list[Sentences]) -> Sentences:
        offers = [rng.sample(article[:7], 2) for article in rng.sample(articles, len(articles))]
        return tuple(offer[turn] for turn in (0, 1) for offer in offers)[:4]

    mixtures = []
    for number in range(count):
        days = rng.choice(topics)
        year, first = rng.choice(days)
        others = [reports for other, reports in days if other != year]
        drawn = rng.sample(others, min(len(others), 6))
        second = max(drawn, key=lambda reports: len(_words(reports[0]) & _words(first[0])))
        sides = rng.sample([telling(first), telling(second)], 2)
        mixtures.append(mix(f"events-{number}", sides, rng, ordered=False))
    return mixtures


def default_families(share: float = 1.0) -> list[Family]:
    """One epoch of the default model. `share` thins the mixtures that cost most to learn from."""

    def some(corpus: str, recipe: str, count: int) -> Family:
        return Family(f"{corpus}-{recipe}", synthetic(corpus, recipe, round(count * share)))

    pairs = corpora.arguments("train")
    argued = rivals("arguments", random.Random(0).sample(pairs, len(pairs)))
    happened = events(1500, "train")
    return [
        Family("accounts", [], accounts("train"), repeats=3),
        Family("branches", [], rivals("branches", corpora.branches("train")), repeats=3),
        Family("arguments", argued[300:1500], argued[:300], repeats=3),
        Family("events", happened[180:], happened[:180], repeats=4),
        Family("stories", [], synthetic("stories", "w18", 120), repeats=3),
        some("news", "w18", 2500),
        some("news", "rand", 1200),
        some("news", "4", 1200),
        some("stories", "w18", 600),
        some("stories", "rand", 3000),
        some("stories", "4", 4000),
    ]


def held_out_rivals() -> list[Mixture]:
    return [
        *accounts("dev"),
        *rivals("branches", corpora.branches("dev")),
        *rivals("arguments", corpora.arguments("dev"))[:100],
        *events(70, "dev"),
        *synthetic("stories", "w18", 30, "dev"),
    ]
