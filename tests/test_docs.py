"""The manual's examples run, its links lead somewhere, and its reference is whole."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import click
import pytest
from release.surface import routes
from support import EXAMPLES, ROOT

import tellings
from tellings.cli.main import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
REFERENCE = (ROOT / "docs/reference.md").read_text("utf-8")
QUESTION = re.compile(r"tellings (?:accounts|scenario|outline|search|said|check) |tellings\.open")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def examples_in(page):
    """Each line of a console block that has a prompt, and each Python block."""
    for kind, body in re.findall(
        r"^```(console|python)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S
    ):
        if kind == "python":
            # A notebook shows a last line that is only a name.
            yield [sys.executable, "-c", re.sub(r"\n(\w+)\n$", r"\nprint(\1._repr_html_())", body)]
        else:
            for line in re.findall(r"^\$ (.+)", body.replace("\\\n", " "), re.M):
                yield ["bash", "-o", "pipefail", "-c", line]


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    shutil.copytree(EXAMPLES, folder / "examples")
    return folder


def phrases(text):
    words = re.findall(r"[a-z]+", text.lower())
    return {tuple(words[start : start + 5]) for start in range(len(words) - 4)}


def written(line, done, scratch):
    """What an example printed, or the file that it named."""
    if not (named := re.search(r" (?:-o|>) (\S+)", line)):
        return done.stdout.decode()
    path = scratch / named[1]
    if path.is_dir():
        return " ".join(file.name for file in path.iterdir())
    if path.suffix == ".docx":
        with zipfile.ZipFile(path) as file:
            return re.sub(r"<[^>]+>", " ", file.read("word/document.xml").decode())
    return path.read_bytes().decode(errors="replace")


def quotes_the_articles(output, line):
    """Whether it has a run's line, or words of theirs that the question did not hold."""
    asked = [line, *(file.read_text("utf-8") for file in EXAMPLES.glob("*.md"))]
    told = " ".join(file.read_text("utf-8") for file in EXAMPLES.glob("*/articles/*.txt"))
    return " Q0 " in output or bool(phrases(output) & phrases(told) - phrases(" ".join(asked)))


def test_an_example_that_finds_nothing_would_fail(cli):
    line = "Engineers had warned of the gravel barge"
    found, empty = (
        cli("search", EXAMPLES / "bridge/articles", line, "--since", year).stdout
        for year in ("1900", "2900")
    )
    assert quotes_the_articles(found, line)
    assert empty and not quotes_the_articles(empty, line)


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples_in(page))], ids=name_of)
def test_examples_run(page, scratch):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command in examples_in(page):
        done = subprocess.run(
            command, cwd=scratch, env=os.environ | {"PATH": path}, capture_output=True
        )
        assert done.returncode == 0, (command[-1], done.stderr.decode())
        line, output = command[-1], written(command[-1], done, scratch)
        assert output.strip(), line
        if QUESTION.search(line):
            assert quotes_the_articles(output, line), (line, output)


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    prose = re.sub(r"^```.*?^```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.M | re.S)
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.+)", file.read_text("utf-8"), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}


def commands(group=main, prefix="tellings"):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{prefix} {name}")
        else:
            yield pytest.param(f"{prefix} {name}", command, id=f"{prefix} {name}")


@pytest.mark.parametrize(("name", "command"), list(commands()))
def test_each_command_has_an_example_and_each_option_is_in_the_reference(name, command):
    assert name in command.help
    assert name in REFERENCE
    for option in (p for p in command.params if isinstance(p, click.Option)):
        assert any(re.search(rf"{flag}\b(?!-)", REFERENCE) for flag in option.opts), option.opts


def test_the_reference_has_every_public_name():
    methods = [name for name in vars(tellings.Library) if not name.startswith("_")]
    assert [
        n for n in [*tellings.__all__, *methods] if not re.search(rf"[`.]{n}\b", REFERENCE)
    ] == []


def test_the_architecture_page_shows_the_layers_that_are_enforced():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    layers = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    shown = re.findall(r"^\| (`.*?) \|", (ROOT / "docs/architecture.md").read_text("utf-8"), re.M)
    assert [row.replace("`", "").replace(",", " |") for row in shown] == layers


def test_the_reference_has_every_route():
    served = {line.split()[2] for line in routes() if line.startswith("route ")}
    listed = re.findall(r"`(?:[A-Z]+ )?(/\S+)`", REFERENCE)
    assert {re.sub(r"{(\w+)}", lambda m: m[1].upper(), path) for path in served} <= {
        f"/api{path}" for path in listed
    }
