"""What `trec eval` and `trec stats` print."""

from collections.abc import Sequence
from dataclasses import astuple

from tellings.cli.tables import table
from tellings.evaluation.trec.comparison import Scored
from tellings.evaluation.trec.runs import run_token
from tellings.evaluation.trec.statistics import QrelsStatistics


def comparison_table(runs: Sequence[Scored], per_topic: bool) -> str:
    """A row for each measure and a column for each run, with p beside all but the first."""
    alike = len({run.run for run in runs}) < len(runs)
    names = [run_token(run.file if alike else run.run) for run in runs]
    rows = [["measure", "topic", names[0], *(c for name in names[1:] for c in (name, "p"))]]

    def row(measure: str, topic: str, values: list[float | None], p: list[float | None]) -> None:
        cells = [values[0], *(c for pair in zip(values[1:], p[1:], strict=True) for c in pair)]
        rows.append([measure, run_token(topic), *("" if c is None else f"{c:.4f}" for c in cells)])

    measures = list(dict.fromkeys(name for run in runs for name in run.means))
    for measure in measures if per_topic else ():
        found = [run.per_topic.get(measure, {}) for run in runs]
        for topic in max(found, key=len):
            row(measure, topic, [values.get(topic) for values in found], [None] * len(runs))
    for measure in measures:
        row(measure, "all", [r.means.get(measure) for r in runs], [r.p.get(measure) for r in runs])
    rows.append(["topics", "all", str(runs[0].topics), *[str(runs[0].topics), ""] * len(names[1:])])
    return table(rows, labels=2)


def statistics_tables(found: QrelsStatistics) -> str:
    totals = {"Topics": found.topics} if found.topics is not None else {}
    totals |= {"Judged topics": found.judged_topics, "Rel. passages": found.relevant}
    totals |= {f"Rel-{g}" if g >= 0 else f"Rel({g})": count for g, count in found.grades.items()}
    spreads = [["Level", "#", "Min", "Max", "Mean", "Median", "St.dev."]]
    for level, spread in (("Heading", found.heading), ("Title", found.title)):
        spreads.append([level, *(f"{round(value, 1):,.10g}" for value in astuple(spread))])
    counts = table([list(totals), [f"{count:,}" for count in totals.values()]], labels=0)
    return f"{counts}\n{table(spreads)}"
