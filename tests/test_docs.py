"""The manual's examples run, its links lead somewhere, and its reference is whole."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest
from support import EXAMPLES, ROOT

import tellings
from tellings.cli.main import main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
REFERENCE = (ROOT / "docs/reference.md").read_text("utf-8")


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def examples_in(page):
    """Each line of a console block that has a prompt, and each Python block."""
    for kind, body in re.findall(
        r"^```(console|python)\n(.*?)^```", page.read_text("utf-8"), re.M | re.S
    ):
        if kind == "python":
            yield [sys.executable, "-c", body]
        else:
            for line in re.findall(r"^\$ (.+)", body.replace("\\\n", " "), re.M):
                yield ["bash", "-o", "pipefail", "-c", line]


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    folder = tmp_path_factory.mktemp("manual")
    shutil.copytree(EXAMPLES, folder / "examples")
    return folder


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples_in(page))], ids=name_of)
def test_examples_run(page, scratch):
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command in examples_in(page):
        done = subprocess.run(
            command, cwd=scratch, env=os.environ | {"PATH": path}, capture_output=True
        )
        assert done.returncode == 0, (command[-1], done.stderr.decode())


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
