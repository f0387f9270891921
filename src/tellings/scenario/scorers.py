"""Every model and baseline as a scorer of one mixture."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from zlib import crc32

import numpy as np

from tellings.core.errors import UsageError
from tellings.judge.local import LocalJudge
from tellings.models.arrays import Floats, unit
from tellings.models.learned import shipped
from tellings.models.runtime import Models
from tellings.scenario import default, paper
from tellings.scenario.camps import in_doubt, judged_together, split_features
from tellings.scenario.growing import Scorer, Step, grow
from tellings.scenario.inputs import Encoded, default_inputs, encode, paper_inputs
from tellings.scenario.option_names import BASELINES
from tellings.scenario.ordering import Order, insertion_chances, likeliest_order, read_order
from tellings.scenario.rereading import SPARE, reread
from tellings.scenario.stance import MAX_READ, probe, readings, stance_cues
from tellings.scenario.state import Scores, State, state_of
from tellings.scenario.story_position import phrases_of
from tellings.scenario.weights import ScenarioModel

PLACES = 3.0  # the weight of the phrases' say in the order, beside the network's
OWN_ORDER = 0.5  # of those two, beside the tuned re-ranker's
DIRECTION = 1.5  # of that re-ranker, beside equation 3
PAPER = {"comp": paper.comp, "comp-ins": paper.comp_ins, "comp-ins-rn": paper.comp_ins_rn}


def check_stopping(model: ScenarioModel, *, dynamic: bool, fix: str) -> None:
    if dynamic and model.kind in BASELINES:
        raise UsageError(f"The {model.kind} baseline has no dynamic stop. {fix}")


def select(
    model: ScenarioModel, models: Models, query: str, candidates: Sequence[str], count: int | None
) -> list[int]:
    """Indices of the candidates that belong with the query, in predicted order."""
    if not candidates:
        return []
    texts = [query, *candidates]
    if model.kind == "unif":
        scenario = grow(unif(texts), len(texts), count)
    else:
        scenario = construct(model, models, encode(models, texts), count)
    return [index - 1 for index in scenario if index]


def construct(
    model: ScenarioModel,
    models: Models,
    sentences: Sequence[Encoded],
    count: int | None,
    *,
    ordered: bool = True,
) -> list[int]:
    """The scenario of sentence 0. It is quicker if the sentences are not read for their order."""
    if model.kind != "default":
        direction = partial(_direction, models, sentences) if ordered else None
        return grow(_paper_scorer(model, sentences), len(sentences), count, direction=direction)
    texts = [sentence.text for sentence in sentences]
    stance = stance_of(model, models, texts)
    found = links_of(model, sentences, stance)
    if model.judged and stance is not None and in_doubt(found.together[0]):
        weights = shipped("camps")
        models.uses("camps", weights.version)
        features = split_features(texts, found.together[0], LocalJudge(models, len(texts) ** 2))
        together = judged_together(features, weights.network("split"), count)
        found = found._replace(together=together[None])
    chosen = grow(chooser(model, found), len(sentences), count)
    if model.judged and stance is None:
        listed = grow(chooser(model, found), len(texts), len(chosen) - 1 + SPARE, start=chosen)
        together = reread(models, texts, found.together[0], listed, len(chosen))
        chosen = grow(chooser(model, found._replace(together=together[None])), len(texts), count)
    if not ordered:
        return chosen
    return [chosen[n] for n in likeliest_order(order_of(model, models, sentences, found, chosen))]


def chooser(model: ScenarioModel, found: default.PairLinks) -> Scorer:
    """The default model's learned choice and stop, in a mixture and in a library alike."""
    size = found.together.shape[-1]
    return stepwise(partial(default.choose, model.weights, found), size, summed=True)


def stance_of(model: ScenarioModel, models: Models, texts: Sequence[str]) -> Floats | None:
    """None where the model uses no inference, or the mixture is too long for it."""
    probes = model.weights.get("probes")
    if probes is None or not probes.size or len(texts) - 1 > MAX_READ:
        return None
    read = readings(models, texts[0], texts[1:])
    return stance_cues(read, probe(read, probes))


def links_of(
    model: ScenarioModel, sentences: Sequence[Encoded], stance: Floats | None = None
) -> default.PairLinks:
    inputs = default_inputs(sentences, model.weights, stance)
    return default.links(model.weights, {name: array[None] for name, array in inputs.items()})


def order_of(
    model: ScenarioModel,
    models: Models,
    sentences: Sequence[Encoded],
    found: default.PairLinks,
    chosen: Sequence[int],
) -> Order:
    """Of the chosen sentences: the tuned re-ranker's reading, with the model's own."""
    texts = [sentences[index].text for index in chosen]
    places = np.array([model.weights["places"][phrases_of(text)].sum() for text in texts])
    own = found.precedes[0][np.ix_(chosen, chosen)] + PLACES * (places - places[:, None])
    read = read_order(models, texts, texts)
    return read._replace(before=read.before + OWN_ORDER * own)


def stepwise(score: Callable[[State], Scores], size: int, *, summed: bool = False) -> Scorer:
    def step(scenario: Sequence[int]) -> Step:
        scores = score(state_of([[scenario]], size))
        return Step(scores.insert[0, 0], float(scores.end[0, 0]), summed)

    return step


def unif(texts: Sequence[str]) -> Scorer:
    """UNIF: a random choice, seeded by the mixture itself."""
    seed = crc32(ascii(list(texts)).encode())
    draws = np.random.default_rng(seed).random((1, len(texts)), np.float32)
    return lambda _scenario: Step(draws)


def avg(vectors: Floats) -> Scorer:
    """AVG: the cosine to the scenario's average vector. Each is the mean of a sentence's words'."""
    return lambda scenario: Step((vectors @ unit(vectors[list(scenario)].mean(axis=0)))[None])


def pairwise(model: ScenarioModel, vectors: Floats) -> Scorer:
    """PAIRWISE: the same-scenario classifier, averaged over the scenario."""
    chances = cache(partial(paper.pairwise_chances, model.weights, vectors))
    return lambda scenario: Step(np.mean([chances(i) for i in scenario], axis=0, keepdims=True))


def _paper_scorer(model: ScenarioModel, sentences: Sequence[Encoded]) -> Scorer:
    inputs = paper_inputs(sentences)
    if model.kind == "avg":
        return avg(inputs["word_sums"])
    if model.kind == "pairwise":
        return pairwise(model, inputs["vectors"])
    batch = {name: array[None] for name, array in inputs.items()}
    return stepwise(partial(PAPER[model.kind], model.weights, batch), len(sentences))


def _direction(
    models: Models, sentences: Sequence[Encoded], scenario: Sequence[int], new: int
) -> Floats:
    texts = [sentences[index].text for index in scenario]
    return DIRECTION * insertion_chances(models, texts, sentences[new].text)
