"""Several runs scored on the same topics, each tested against the first."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from tellings.core.documents import Heading
from tellings.core.errors import InputError
from tellings.core.progress import SILENT, Progress
from tellings.evaluation.trec.measures import Measure, Values, evaluate, paired_p
from tellings.evaluation.trec.qrels import read_qrels
from tellings.evaluation.trec.runs import TrecRun, read_run
from tellings.evaluation.trec.submissions import is_submission, page_measures, read_submission
from tellings.evaluation.trec.titles import qrels_by_title, rankings_by_title


@dataclass(frozen=True, slots=True)
class Scored:
    """One run's figures by measure. `p` is against the first run, which has none."""

    run: str
    file: str
    topics: int
    means: dict[str, float]
    p: dict[str, float]
    per_topic: dict[str, Values]


def compare(
    qrels_file: Path,
    run_files: Sequence[Path],
    measures: Sequence[Measure],
    *,
    outlines: Sequence[Heading] = (),
    by_title: bool = False,
    complete: bool = True,
    level: int = 1,
    progress: Progress = SILENT,
) -> list[Scored]:
    """Means are over every judged topic if `complete`, and else over those in all the runs."""
    judged = read_qrels(qrels_file, progress)
    qrels = qrels_by_title(judged, outlines) if by_title else judged
    runs, pages = [], []
    for path in run_files:
        submission = read_submission(path) if is_submission(path) else None
        run = submission.run if submission else read_run(path)
        if by_title:
            run = TrecRun(run.name, rankings_by_title(run.rankings, outlines))
        own = page_measures(judged, submission.articles, outlines, level) if submission else {}
        missing = len(qrels.keys() - run.rankings.keys())
        on_a_page = submission and submission.articles.keys() & own["relevance"].keys()
        if missing == len(qrels) and not on_a_page:
            raise InputError(
                f"{path} and {qrels_file} have no topic in common: the first has ids such as "
                f"{next(iter(run.rankings), '(none)')[:200]}, and the second "
                f"{next(iter(qrels))[:200]}. Check that both are for the same topics and release."
            )
        if missing:
            fate = "They score 0" if complete else "They are left out"
            progress.notice(f"{path} lacks {missing:,} of {len(qrels):,} judged topics. {fate}.")
        runs.append(run)
        pages.append({name: values for name, values in own.items() if values})

    topics = sorted(t for t in qrels if complete or all(t in run.rankings for run in runs))
    if not topics:
        raise InputError("No judged topic is in every run. Score them over all judged topics.")
    scored: list[Scored] = []
    for path, run, own in zip(run_files, runs, pages, strict=True):
        values = evaluate(qrels, run.rankings, measures, topics=topics, level=level) | own
        first = scored[0].per_topic if scored else {}
        means = {name: fmean(found.values()) for name, found in values.items()}
        p = {name: paired_p(first[name], found) for name, found in values.items() if name in first}
        scored.append(Scored(run.name, str(path), len(topics), means, p, values))
    return scored
