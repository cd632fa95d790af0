"""Flags, all made from `Option` declarations.

    @click.command("kit", cls=Declared, options="tatami_maker.kit.options:KIT")
    @flags(Option("play", "switch", "Play", "Play against the computer."))
    def command(design: str, **values: Any) -> None: ...

A package's own options are named by their path, and imported only when the command runs or shows its help, so
`tatami --help` stays quick. `flags` is for those that only the command line has.
"""

import pkgutil
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import click
from click.core import ParameterSource

from tatami_maker.support.options import Option

_METAVARS = {"length": "MM", "size": "RxC", "extent": "WxD"}


Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def _flag(option: Option) -> click.Option:
    names = [*(option.flags or [option.flag]), option.name]
    if option.kind == "switch":
        return click.Option(names, is_flag=True, default=bool(option.default), help=option.help)
    listed = "|".join(option.choices) if option.kind == "choice" else None
    return click.Option(
        names,
        type=click.UNPROCESSED,
        multiple=option.multiple,
        metavar=option.metavar or listed or _METAVARS.get(option.kind, option.kind.upper()),
        help=option.help if option.default is None else f"{option.help}  [default: {option.default}]",
        callback=lambda context, parameter, typed: option.read(typed),
    )


def flags(*options: Option) -> Decorator:
    """Give a command a flag for each option."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        vars(command).setdefault("__click_params__", []).extend(map(_flag, reversed(options)))
        return command

    return decorate


class Declared(click.Command):
    """A command that has, after its own parameters, a flag for each option at the path `options`."""

    def __init__(self, *arguments: Any, options: str, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._path = options

    @cached_property
    def options(self) -> Sequence[Option]:
        """The declarations. Asking for them adds their flags."""
        options: Sequence[Option] = pkgutil.resolve_name(self._path)
        self.params += map(_flag, options)
        return options

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        _ = self.options
        return super().get_params(ctx)


def given() -> set[str]:
    """The names of the running command's parameters that the user typed."""
    context = click.get_current_context()
    return {
        name for name in context.params if context.get_parameter_source(name) is ParameterSource.COMMANDLINE
    }
