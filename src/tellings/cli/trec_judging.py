"""tellings trec eval, stats and validate"""

import json
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import asdict
from pathlib import Path

import click

from tellings.cli.options import PATH, Source, output_option, text_or_json_option
from tellings.cli.output import check_destination, write
from tellings.cli.terminal import TerminalProgress
from tellings.core.documents import Heading
from tellings.core.errors import UsageError
from tellings.outline.settings import TREC_BUDGET

outlines_option = click.option(
    "--outlines", type=PATH, help="Tells each topic's title. Default: its id up to the first slash."
)


@click.command("eval")
@click.argument("qrels", type=PATH)
@click.argument("runs", metavar="RUN...", type=PATH, nargs=-1, required=True)
@click.option(
    "-m",
    "--measure",
    "measures",
    metavar="M",
    multiple=True,
    help="MAP, MAP@k, MRR, P@k, nDCG, nDCG@k, R-prec, recall@k or judged@k. Give it once for each.",
)
@click.option("-q", "--per-topic", is_flag=True, help="Show every topic's figures too.")
@click.option("--by-title", is_flag=True, help="Score each outline as one bag of passages.")
@click.option(
    "-c",
    "--all-topics/--run-topics",
    default=True,
    help="Average over every judged topic (the default), or over those that each run answers.",
)
@click.option(
    "-l",
    "--relevance-level",
    metavar="N",
    type=click.IntRange(1, 127),
    default=1,
    show_default=True,
    help="The least grade that counts as relevant.",
)
@outlines_option
@text_or_json_option
@output_option
def evaluate(
    qrels: Path,
    runs: Sequence[Path],
    measures: Sequence[str],
    per_topic: bool,
    by_title: bool,
    all_topics: bool,
    relevance_level: int,
    outlines: Path | None,
    format: str,
    output: Path | None,
) -> None:
    """Score runs or Y3 submissions. Each is tested against the first, topic by topic.

    \b
    Example:
      tellings trec eval pages.qrels bm25.run learned.run -m MAP -m P@10
    """
    from tellings.cli.trec_tables import comparison_table
    from tellings.evaluation.trec.comparison import compare
    from tellings.evaluation.trec.measures import DEFAULT_MEASURES, parse_measure

    check_destination(output)
    scored = compare(
        qrels,
        runs,
        [parse_measure(name) for name in measures or DEFAULT_MEASURES],
        outlines=_read(outlines),
        by_title=by_title,
        complete=all_topics,
        level=relevance_level,
        progress=TerminalProgress(),
    )
    if format == "text":
        write(comparison_table(scored, per_topic), output)
        return
    rows = [{k: v for k, v in asdict(s).items() if per_topic or k != "per_topic"} for s in scored]
    write(json.dumps({"runs": rows}) + "\n", output)


@click.command()
@click.argument("qrels", type=PATH)
@outlines_option
@text_or_json_option
@output_option
def stats(qrels: Path, outlines: Path | None, format: str, output: Path | None) -> None:
    """Count the judgments by grade, by heading and by title.

    \b
    Example:
      tellings trec stats pages.qrels --outlines outlines.cbor
    """
    from tellings.cli.trec_tables import statistics_tables
    from tellings.evaluation.trec.qrels import read_qrels
    from tellings.evaluation.trec.statistics import describe

    check_destination(output)
    found = describe(read_qrels(qrels, TerminalProgress()), _read(outlines))
    write(
        statistics_tables(found) if format == "text" else json.dumps(asdict(found)) + "\n", output
    )


@click.command()
@click.argument("submission", type=PATH)
@click.option("--outlines", type=PATH, help="Check the pages and their headings against these.")
@click.option("--library", metavar="SOURCE", help="Check the paragraphs against this corpus.")
@click.option("--strict", is_flag=True, help="Add the rules that the track applied at upload.")
@click.option(
    "--per-heading",
    metavar="N",
    type=click.IntRange(min=1),
    default=TREC_BUDGET,
    show_default=True,
    help="The most origins for a heading.",
)
@text_or_json_option
@output_option
def validate(
    submission: Path,
    outlines: Path | None,
    library: str | None,
    strict: bool,
    per_heading: int,
    format: str,
    output: Path | None,
) -> None:
    """Check a CAR Y3 submission. Exits with 1 on an error, and with 0 on warnings alone.

    \b
    Example:
      tellings trec validate run.jsonl --outlines outlines.jsonl --strict
    """
    from tellings.evaluation.trec import validation

    check_destination(output)
    if strict and per_heading != TREC_BUDGET:
        raise UsageError(f"--strict allows {TREC_BUDGET} a heading. Leave out --per-heading.")
    roots = _read(outlines)
    with ExitStack() as stack:
        corpus = stack.enter_context(Source(library).open()) if library else None
        findings = validation.validate(
            submission,
            roots,
            store=corpus.store if corpus else None,
            strict=strict,
            budget=per_heading,
        )
    errors = sum(finding.severity == "error" for finding in findings)
    unchecked = [f"--{k}" for k, v in {"outlines": outlines, "library": library}.items() if not v]
    if format == "json":
        report = {"valid": not errors, "findings": [asdict(finding) for finding in findings]}
        write(json.dumps(report) + "\n", output)
    else:
        lines = [f"line {f.line or '-'}: {f.severity}: {f.rule}: {f.message}" for f in findings]
        verdict = "Invalid" if errors else "Valid"
        lines.append(f"{verdict}. Errors: {errors:,}. Warnings: {len(findings) - errors:,}.")
        lines += [f"Rules that need {option} were not checked." for option in unchecked]
        write("\n".join(lines) + "\n", output)
    if errors:
        sys.exit(1)


def _read(outlines: Path | None) -> list[Heading]:
    from tellings.readers.outlines.outline_files import read_outlines

    return read_outlines(outlines) if outlines else []
