"""The mixtures that the shipped models learn from, and the held-out ones that tuned them."""

import random
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from benchmarks.scenarios import corpora
from tellings.mixtures.mixture import Mixture, Sentences
from tellings.mixtures.recipes import make_mixtures, mix
from tellings.training.scenario.examples import Family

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


def events(count: int, part: str) -> list[Mixture]:
    """One topic's news on two days of different years, each told from several articles."""
    rng, by_topic = random.Random("events"), defaultdict(list)
    for day, articles in corpora.days(part):
        if len(articles) >= 3:
            topic, _, date = day.partition("|")
            by_topic[topic].append((date[:4], articles))
    pairs = [(a, b) for days in by_topic.values() for y, a in days for z, b in days if y != z]

    def telling(articles: list[Sentences]) -> Sentences:
        offers = [rng.sample(article[:3], 2) for article in rng.sample(articles, len(articles))]
        return tuple(offer[turn] for turn in (0, 1) for offer in offers)[:4]

    return [
        mix(f"events-{n}", [telling(day) for day in days], rng, ordered=False)
        for n, days in enumerate(rng.choices(pairs, k=count))
    ]


def twins(rounds: int, part: str) -> list[Mixture]:
    """Four sentences of each of two look-alike events, drawn anew in each round."""
    rng, mixtures = random.Random("twins"), []
    for pair in corpora.twins(part) * rounds:
        sides = [tuple(rng.sample(event, 4)) for event in rng.sample(pair, 2)]
        mixtures.append(mix(f"twins-{len(mixtures)}", sides, rng, ordered=False))
    return mixtures


def default_families(share: float = 1.0) -> list[Family]:
    """One epoch of the default model. `share` thins the mixtures that cost most to learn from."""

    def some(corpus: str, recipe: str, count: int) -> Family:
        return Family(f"{corpus}-{recipe}", synthetic(corpus, recipe, round(count * share)))

    pairs = corpora.arguments("train")
    argued, alike = (
        rivals("arguments", random.Random(0).sample(pairs, len(pairs))),
        twins(8, "train"),
    )
    return [
        Family("accounts", [], accounts("train"), repeats=3),
        Family("branches", [], rivals("branches", corpora.branches("train")), repeats=3),
        Family("arguments", argued[300:], argued[:300], repeats=3),
        Family("twins", alike[160:], alike[:160], repeats=2),
        Family("stories", [], synthetic("stories", "w18", 120), repeats=3),
        Family("events", events(2000, "train")),
        some("news", "w18", 2500),
        some("news", "rand", 1200),
        some("news", "4", 1200),
        some("stories", "w18", 3000),
        some("stories", "rand", 3000),
        some("stories", "4", 3000),
    ]
