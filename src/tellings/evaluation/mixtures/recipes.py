"""The synthetic mixtures of Wang, Durrett and Erk (2019), section 3.2."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from tellings.core.errors import InputError
from tellings.evaluation.mixtures.corpus import SPLITS, split
from tellings.evaluation.mixtures.mixture import Mixture, Sentences


@dataclass(frozen=True, slots=True)
class Recipe:
    scenarios: int  # the target included
    padded: bool  # with lone sentences, to a fixed size


RECIPES = {
    "w18": Recipe(2, padded=False),
    "rand": Recipe(1, padded=True),
    "2": Recipe(2, padded=True),
    "3": Recipe(3, padded=True),
    "4": Recipe(4, padded=True),
}


def mix(
    id: str,
    scenarios: Sequence[Sentences],
    rng: random.Random,
    *,
    lone: Sequence[str] = (),
    query_position: int | None = None,
    ordered: bool = True,
) -> Mixture:
    """Shuffle scenarios together. The first is the target, and gives the query."""
    position = rng.randrange(len(scenarios[0])) if query_position is None else query_position
    groups = [scenarios[0][:position] + scenarios[0][position + 1 :], *scenarios[1:]]
    sentences = [sentence for group in groups for sentence in group] + list(lone)
    places = rng.sample(range(len(sentences)), len(sentences))
    candidates = tuple(sentence for _, sentence in sorted(zip(places, sentences, strict=True)))
    remaining = iter(places)
    target, *others = (tuple(next(remaining) for _ in group) for group in groups)
    return Mixture(id, scenarios[0][position], candidates, target, position, ordered, tuple(others))


def padded_size(scenarios: Sequence[Sentences]) -> int:
    """Room for four of the longest scenario, and for five where all are short."""
    longest = max(map(len, scenarios))
    return max(4 * longest, min(5 * longest, 25))


def make_mixtures(
    scenarios: Sequence[Sentences], recipe: str, count: int, *, seed: int, name: str = "mixture"
) -> list[Mixture]:
    rng, plan, size = random.Random(f"{name}/{seed}"), RECIPES[recipe], padded_size(scenarios)
    mixtures = []
    for number in range(count):
        chosen = rng.sample(range(len(scenarios)), plan.scenarios)
        whole = [scenarios[index] for index in chosen]
        wanted = size - sum(map(len, whole)) if plan.padded else 0
        lone = _lone_sentences(scenarios, chosen, wanted, rng)
        mixtures.append(mix(f"{name}-{number}", whole, rng, lone=lone))
    return mixtures


def _lone_sentences(
    scenarios: Sequence[Sentences], used: Sequence[int], wanted: int, rng: random.Random
) -> list[str]:
    """Each from a document of its own, as far as there are documents."""
    drawn = rng.sample(range(len(scenarios)), min(wanted + len(used), len(scenarios)))
    sources = [rng.sample(scenarios[i], len(scenarios[i])) for i in drawn if i not in used]
    deepest = max(map(len, sources), default=0)
    return [s[depth] for depth in range(deepest) for s in sources if depth < len(s)][:wanted]


def make_splits(
    scenarios: Sequence[Sentences], recipe: str, count: int, *, seed: int
) -> dict[str, list[Mixture]]:
    """`count` training mixtures, and a twentieth and a tenth as many for dev and test."""
    fewest = RECIPES[recipe].scenarios + RECIPES[recipe].padded
    parts = split(scenarios, seed)
    if len(parts["dev"]) < fewest:
        raise InputError(
            f"Only {len(scenarios)} different documents have three sentences or more. The {recipe} "
            f"recipe needs {ceil(fewest / SPLITS['dev'])}, since a twentieth of them must fill a "
            "validation mixture. Add documents."
        )
    counts = {"train": count, "dev": ceil(count / 20), "test": ceil(count / 10)}
    return {
        name: make_mixtures(part, recipe, counts[name], seed=seed, name=name)
        for name, part in parts.items()
    }
