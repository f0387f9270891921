"""Every promise of the importable Tellings, a line each. Run as a script, it prints them."""

import inspect
import json
from dataclasses import fields, is_dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import click
from web.rooms import client_for, write_files

import tellings
from tellings.cli.main import main


def python_api():
    for name in tellings.__all__:
        value = getattr(tellings, name)
        yield f"python {name}"
        if inspect.isfunction(value):
            yield from arguments(name, value)
        elif is_dataclass(value):
            yield from (f"python {name}.{field.name}" for field in fields(value))
        elif inspect.isclass(value):
            if issubclass(value, tellings.TellingsError):
                yield f"python {name} is a TellingsError"
            for method, function in inspect.getmembers(value, inspect.isfunction):
                if not method.startswith("_") or method in ("__enter__", "__exit__"):
                    yield from arguments(f"{name}.{method}", function)


def arguments(name, function):
    for place, given in enumerate(inspect.signature(function).parameters.values()):
        yield f"python {name}({'*' if given.kind is given.KEYWORD_ONLY else place} {given.name})"
        if isinstance(given.default, str | int | float | None):
            yield f"python {name}({given.name}={given.default!r})"


def commands(command=main, name="tellings"):
    yield name
    for place, given in enumerate(p for p in command.params if isinstance(p, click.Argument)):
        yield f"{name} argument {place}"
        if not given.required:
            yield f"{name} argument {place} is optional"
    for given in (p for p in command.params if isinstance(p, click.Option)):
        takes = "" if given.is_flag else " VALUE..." if given.multiple else " VALUE"
        yield from (f"{name} {flag}{takes}" for flag in given.opts)
        yield from (f"{name} {given.opts[-1]} {c}" for c in getattr(given.type, "choices", ()))
    if isinstance(command, click.Group):
        for child in command.list_commands(None):
            yield from commands(command.get_command(None, child), f"{name} {child}")


def routes():
    """The page's answers are the commands' JSON, so its schema holds their keys too."""
    with TemporaryDirectory() as folder, client_for(write_files(Path(folder))) as client:
        schema = client.get("/openapi.json").json()
    for path, methods in schema["paths"].items():
        for method, route in methods.items():
            yield f"route {method} {path}"
            yield from (f"route {method} {path} {p['name']}" for p in route.get("parameters", ()))
            body = route.get("requestBody", {})
            yield from keys(f"sent {method} {path} ", body, schema)
            for status, response in route["responses"].items():
                if status < "300":
                    yield from keys(f"answer {method} {path} ", response, schema)


def keys(prefix, part, schema):
    """Each key as parent.key, whatever its type is called."""

    def walk(node, parent):
        if isinstance(node, dict):
            if name := node.get("$ref", "").rpartition("/")[2]:
                node = schema["components"]["schemas"][name]
            for key, value in node.get("properties", {}).items():
                yield f"{parent}.{key}"
                if prefix.startswith("sent") and not isinstance(value.get("default", {}), dict):
                    yield f"{parent}.{key}={json.dumps(value['default'])}"
                yield from walk(value, key)
            node = [value for key, value in node.items() if key != "properties"]
        for item in node if isinstance(node, list) else ():
            yield from walk(item, parent)

    grouped = prefix if "/answers" in prefix or prefix.startswith("sent") else "answer "
    return (grouped + key for key in walk(part, ""))


def printed():
    from click.testing import CliRunner

    with TemporaryDirectory() as folder:
        for command in ("status", "verify"):
            words = [command, str(write_files(Path(folder))), "--format", "json"]
            found = json.loads(CliRunner().invoke(main, words).stdout)
            yield from (f"json {command} {key}" for key in found)
            if command == "status":
                yield from (f"json status files.{key}" for key in found["files"][0])


def surface():
    return {*python_api(), *commands(), *routes(), *printed()}


if __name__ == "__main__":
    print(*sorted(surface()), sep="\n")
