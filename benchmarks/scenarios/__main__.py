"""The tables of docs/benchmarks/scenarios.md: `python -m benchmarks.scenarios [TABLE...]`."""

import sys

from benchmarks.common import table
from benchmarks.scenarios import ablations, libraries
from benchmarks.scenarios.curriculum import CORPORA
from benchmarks.scenarios.measuring import RIVALS, SWAPPED, f1, f1_selecting_all, mixtures_of, order
from benchmarks.scenarios.trained import paper_model, shared_bank
from tellings.evaluation.mixtures.statistics import corpus_statistics, topic_similarity
from tellings.scenario.option_names import MODELS, PAPER_MODELS
from tellings.scenario.weights import load_model

RECIPES = ("w18", "rand", "4")
NEWS, STORIES = ([f"{corpus}-{recipe}" for recipe in RECIPES] for corpus in ("news", "stories"))
STOPS = {"fixed": True, "dynamic": False}
FULL = "comp-ins-rn"


def shipped() -> str:
    def part(sets: list[str]) -> str:
        rows = [[name, *(f1(load_model(name), s) for s in sets)] for name in MODELS]
        for name in (*PAPER_MODELS, "default"):
            rows.append([f"{name}, dynamic", *(f1(load_model(name), s, fixed=False) for s in sets)])
        rows.append(["Selecting all", *map(f1_selecting_all, sets)])
        return table(["Model", *sets], rows)

    return part([*RIVALS, SWAPPED]) + "\n\n" + part(NEWS + STORIES)


def ordering() -> str:
    rows = [
        [name, stop, *(x for s in ("news-4", "stories-4") for x in order(model, s, fixed=fixed))]
        for name, model in ((name, load_model(name)) for name in ("comp-ins", FULL, "default"))
        for stop, fixed in STOPS.items()
    ]
    return table(["Model", "Stop", "news-4 τ", "ρ", "stories-4 τ", "ρ"], rows)


def recipes() -> str:
    """The paper's Table 3: trained and tested on one recipe of news."""
    rows = [
        [
            kind,
            stop,
            *(f1(paper_model(kind, ["news"], r), f"news-{r}", fixed=fixed) for r in RECIPES),
        ]
        for stop, fixed in STOPS.items()
        for kind in ("pairwise", *PAPER_MODELS)[not fixed :]
    ]
    return table(["Model", "Stop", *NEWS], rows)


def hybrids() -> str:
    sets = [f"held-out {corpus} {size}" for corpus in CORPORA for size in "234"]
    rows = [[name, *(f1(load_model(name), s) for s in sets)] for name in ("avg", FULL, "default")]
    return table(["Model", *(s.removeprefix("held-out ") for s in sets)], rows)


def rivals() -> str:
    """The paper's Tables 4 and 8: which training mixtures help with rival accounts."""
    rows = []
    for corpora in (["news"], ["news", "stories"]):
        for recipe in RECIPES:
            model = paper_model(FULL, corpora, recipe)
            figures = [f1(model, RIVALS[0], fixed=False), *(f1(model, s) for s in RIVALS)]
            rows.append([f"{' + '.join(corpora)}, {recipe}", *figures])
    return table(["Trained on", f"{RIVALS[0]}, dynamic", *RIVALS], rows)


def domains() -> str:
    """The paper's Table 7, and joint training."""
    rows = [
        [" + ".join(corpora), *(f1(paper_model(FULL, corpora, r), f"stories-{r}") for r in RECIPES)]
        for corpora in (["stories"], ["news"], ["news", "stories"])
    ]
    return table(["Trained on", *STORIES], rows)


def additions() -> str:
    sets = [*RIVALS, "news-4", "stories-4"]
    rows = [[name, *(f1(m, s, bank=bank) for s in sets)] for name, m, bank in ablations.variants()]
    return table(["Default model", *sets], rows)


def corpora() -> str:
    figures = {
        name: corpus_statistics(read("train") + read("dev")) for name, read in CORPORA.items()
    }
    header = ["Corpus", *(name.replace("_", " ") for name in figures["news"])]
    sets = [*NEWS, *STORIES, *RIVALS, SWAPPED]
    similar = [f"{topic_similarity(mixtures_of(s)[:100], shared_bank().models):.2f}" for s in sets]
    return "\n\n".join(
        [
            table(header, [[name, *row.values()] for name, row in figures.items()]),
            table(["Set", *sets], [["Topic similarity", *similar]]),
        ]
    )


def folders() -> str:
    header = ["Claim", "Quotes", *(name.replace("_", " ") for name in libraries.MEASURES)]
    found = table(header, libraries.rows(libraries.TEST + libraries.OWN))
    return found + "\n\nNothing found for {} of {} unsupported claims (fitted).".format(
        *libraries.unsupported()
    )


TABLES = (shipped, ordering, folders, additions, recipes, hybrids, rivals, domains, corpora)

if __name__ == "__main__":
    by_name = {make.__name__: make for make in TABLES}
    if not set(sys.argv[1:]) <= set(by_name):
        sys.exit(f"The tables are: {', '.join(by_name)}")
    for chosen in sys.argv[1:] or by_name:
        print(f"## {chosen}\n\n{by_name[chosen]()}\n", flush=True)
