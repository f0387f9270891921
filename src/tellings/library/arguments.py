"""The arguments that `Library`'s questions take, each with its flag and its place on the page."""

from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import Annotated

from tellings.chat.endpoint import KEY
from tellings.core.edits import Pin
from tellings.core.results import Quote
from tellings.library.options import OnPage, Option
from tellings.outline.settings import ASSIGNMENTS, RANKERS, TREC_BUDGET
from tellings.scenario.option_names import MODELS

RUN_DEPTH = 100  # passages for each topic of a search run

Day = date | str | None
Pins = Iterable[Quote | Pin]
Drops = Iterable[Quote]

Limit = Annotated[
    int,
    Option(
        f"Passages for each query ({RUN_DEPTH} in a run, unless given).",
        "N",
        int,
        flags=("-n", "--limit"),
        page=OnPage(int, most=200, default=20),
    ),
]
Phrase = Annotated[bool, Option("Only passages with these words in this order.", page=OnPage(bool))]

Sentences = Annotated[
    int | None,
    Option(
        "How many sentences to take. Without it, the model decides when to stop.",
        "N",
        int,
        page=OnPage(int | None, most=100),
    ),
]
Model = Annotated[
    str | Path,
    Option(f"{', '.join(MODELS)}, or a weights file from `tellings train scenario`.", "M"),
]

Claims = Annotated[
    Sequence[str],
    Option(
        "Sort the evidence among your own claims. Give it twice or more.",
        "TEXT",
        flags=("--claim",),
        page=OnPage(tuple[str, ...]),
    ),
]
Depth = Annotated[
    int,
    Option(
        "Look N times as deep, up to 5. Each step allows 1,500 encodings and 600 inference calls.",
        "N",
        int,
    ),
]

# Not for the page or an assistant: only the user may say where text is sent.
Judge = Annotated[
    str | None,
    Option(
        "Send the sentences to this OpenAI-compatible endpoint to be sorted, such as "
        f"http://localhost:11434/v1. Its key is read from {KEY}.",
        "URL",
    ),
]
JudgeModel = Annotated[str | None, Option("The model that the judge should run.", "NAME")]
JudgeContext = Annotated[int, Option("The tokens that the judge's context holds.", "N", int)]

About = Annotated[
    str | None, Option("Only what was said on this topic.", "TOPIC", page=OnPage(str | None))
]

PerHeading = Annotated[
    int,
    Option(
        "The most passages for a heading, or for each group under it "
        f"({TREC_BUDGET} for trec and car-y3, unless given).",
        "N",
        int,
        page=OnPage(int, most=50, default=3),
    ),
]
Ranker = Annotated[str, Option("How passages are scored for a heading.", type=RANKERS)]
Assign = Annotated[
    str,
    Option(
        "How headings share the passages out. Only none lets a passage repeat.", type=ASSIGNMENTS
    ),
]
By = Annotated[
    str | None,
    Option("Split each section by speaker, party, outlet...", "FIELD", page=OnPage(str | None)),
]
Disputes = Annotated[bool, Option("List where a section's passages disagree.", page=OnPage(bool))]
Weights = Annotated[
    str | Path | None, Option("For learned: a model from `tellings train outline`.", "FILE")
]
FeedbackPassages = Annotated[int, Option("For rm3: the passages that expand a query.", "N", int)]
FeedbackTerms = Annotated[int, Option("For rm3: the terms that they add.", "N", int)]
QueryWeight = Annotated[float, Option("For rm3: the first query's share, 0 to 1.", "W", float)]
DirichletMu = Annotated[float, Option("For rm3: the smoothing of each passage.", "MU", float)]
RerankDepth = Annotated[
    int, Option("For rerank: how many of BM25's passages are scored again.", "N", int)
]
