"""Attribution on its own: spans on PolNeAR and GUM, and `said` on the labelled test events.

python -m benchmarks.attribution
"""

from contextlib import closing
from dataclasses import asdict

from benchmarks.common import DATA, ROOT, WORK, table
from tellings.attribution.weights import shipped_model
from tellings.evaluation.attribution import read_spans, score_spans
from tellings.evaluation.event_scores import score_said
from tellings.evaluation.events import LabelledEvent, load_events, write_articles
from tellings.evaluation.figures import Figures, mean_figures
from tellings.said.finding import find_said
from tellings.store.sources import open_store


def said_figures(event: LabelledEvent) -> Figures:
    path = write_articles(event.articles.values(), WORK / "attribution" / f"{event.name}.jsonl")
    with closing(open_store(path)) as store:
        rows = [score_said(event, s, asdict(find_said(store, s.name))) for s in event.speakers]
    return mean_figures(rows)


def show(rows: dict[str, Figures]) -> None:
    lines = [[name, *(f"{value:.3f}" for value in row.values())] for name, row in rows.items()]
    print(table(["", *next(iter(rows.values()))], lines), end="\n\n")


def main() -> None:
    files = {name: DATA / f"attribution/{name}-dev.jsonl.gz" for name in ("polnear", "gum")}
    show({name: score_spans(read_spans(file), shipped_model()) for name, file in files.items()})
    events = load_events(ROOT / "benchmarks/events/test", DATA)
    show({"said": mean_figures([said_figures(event) for event in events])})


if __name__ == "__main__":
    main()
