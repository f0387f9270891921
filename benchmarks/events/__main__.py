"""Runs the `tellings` command on labelled real events, and scores what it prints.

python -m benchmarks.events JOB [--split test|train] [--pooled] [NAME...]
                            [--judge URL --judge-model NAME [--judge-context N]]
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.common import DATA, WORK
from tellings.core.errors import TellingsError
from tellings.evaluation.event_scores import (
    score_accounts,
    score_check,
    score_grouping,
    score_said,
    score_scenario,
)
from tellings.evaluation.events import LabelledEvent, load_events, pile_of, write_articles
from tellings.evaluation.figures import Figures, Printed, mean_figures

LABELS = Path(__file__).parent
FOLDER = WORK / "events"
JOBS = ("accounts", "claims", "scenario", "said", "check", "events")
JUDGE = {"--judge": "URL", "--judge-model": "NAME", "--judge-context": "N"}


def ask(command: str, source: Path, *arguments: str | Path) -> Printed:
    words = [sys.executable, "-m", "tellings", command, source, *arguments, "--format", "json"]
    done = subprocess.run(words, capture_output=True)
    if done.returncode:
        sys.exit(f"`tellings {command} {source}` failed.\n{done.stderr.decode(errors='replace')}")
    return json.loads(done.stdout)


def measure(job: str, event: LabelledEvent, source: Path, judge: Sequence[str] = ()) -> Figures:
    if job == "said":
        rows = [score_said(event, who, ask("said", source, who.name)) for who in event.speakers]
        return mean_figures(rows)
    if job == "scenario":
        reports = (ask("scenario", source, account.claim) for account in event.accounts)
        return mean_figures([score_scenario(event, n, report) for n, report in enumerate(reports)])
    if job == "check":
        draft = source.with_name(f"{event.name}-draft.txt")
        draft.write_text("\n\n".join(line.text for line in event.draft) + "\n", "utf-8")
        return score_check(event, ask("check", source, draft, *judge))
    given = job == "claims" and len(event.accounts) > 1
    claims = [f"--claim={account.claim}" for account in event.accounts if given]
    report = ask("accounts", source, event.question, *claims, *judge)
    return score_accounts(event, report, claims_given=given)


def show(name: str, figures: Figures) -> None:
    rounded = {key: value and round(value, 2) for key, value in figures.items()}
    print(name, json.dumps(rounded), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.events")
    parser.add_argument("job", choices=JOBS, help="`claims` is `accounts` given the true claims")
    parser.add_argument("names", metavar="NAME", nargs="*", default=[], help="only these events")
    parser.add_argument("--split", choices=["test", "train"], default="test")
    parser.add_argument(
        "--pooled", action="store_true", help="ask each question of all the split's articles"
    )
    for flag, value in JUDGE.items():
        parser.add_argument(flag, dest=flag, metavar=value, help="passed to the command")
    given = parser.parse_intermixed_args()
    judge = [f"{flag}={vars(given)[flag]}" for flag in JUDGE if vars(given)[flag] is not None]
    if judge and given.job in ("scenario", "said", "events"):
        parser.error(f"`{given.job}` takes no --judge")
    labels, folder = LABELS / given.split, FOLDER / given.split
    events = load_events(labels, DATA, given.names)
    if given.job == "events":
        source = write_articles(pile_of(events).values(), folder / "pile/articles.jsonl")
        show("all", score_grouping(events, ask("events", source)))
        return
    if given.pooled:
        pile = pile_of(load_events(labels, DATA) if given.names else events)
        events = [event.among(pile) for event in events]
    rows = []
    for event in events:
        own = folder / ("pooled" if given.pooled else event.name)
        source = write_articles(event.articles.values(), own / "articles.jsonl")
        rows.append(measure(given.job, event, source, judge))
        show(event.name, rows[-1])
    show("mean", mean_figures(rows))


if __name__ == "__main__":
    try:
        main()
    except TellingsError as error:
        sys.exit(f"Error: {error}")
