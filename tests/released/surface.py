"""Describing the names that the manual shows, and the command line as plain data.

`surface.json` is this description of the last release. To pin a new one, add its new names there and run this file.
"""

import inspect
import json
import pkgutil
from pathlib import Path

import click

from tatami_maker.cli import cli

PINNED = Path(__file__).with_name("surface.json")


def arguments(function):
    """Each argument as [name, kind] or, if it may be left out, [name, kind, default]."""
    described = []
    for argument in inspect.signature(function).parameters.values():
        entry = [argument.name, argument.kind.name]
        if argument.default is not argument.empty:
            plain = isinstance(argument.default, bool | int | float | str | None)
            entry.append(argument.default if plain else "...")
        described.append(entry)
    return described


def describe(path):
    value = pkgutil.resolve_name(f"tatami_maker.{path}")
    return arguments(value) if callable(value) else None


def flags(command=cli, path="tatami"):
    """For each command, its arguments in order, and for each flag whether it takes a value."""
    context = click.Context(command)
    parameters = command.get_params(context)
    options = [parameter for parameter in parameters if isinstance(parameter, click.Option)]
    found = {
        path: {
            "arguments": [p.required for p in parameters if isinstance(p, click.Argument)],
            "flags": {flag: not o.is_flag for o in options for flag in (*o.opts, *o.secondary_opts)},
        }
    }
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            found |= flags(command.get_command(context, name), f"{path} {name}")
    return found


if __name__ == "__main__":
    names = json.loads(PINNED.read_text(encoding="utf-8"))["names"]
    parts = {"names": {path: describe(path) for path in names}, "commands": flags()}
    lines = {
        part: ",\n".join(f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
        for part, entries in parts.items()
    }
    PINNED.write_text("{" + ",\n".join(f'"{part}": {{\n{text}\n}}' for part, text in lines.items()) + "}\n")
