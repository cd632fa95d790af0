"""The `tatami` command. Each module in `commands` is one subcommand, named after the module."""

import gc
import importlib
import io
import os
import pkgutil
import sys

import click

from tatami_maker import __version__
from tatami_maker.cli import commands
from tatami_maker.errors import explained, suggest, worded
from tatami_maker.support.notices import listening


class _Commands(click.Group):
    """Imports a subcommand only when it is asked for, and turns errors into one line and an exit code."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        known = self.list_commands(ctx)
        if cmd_name.lower() not in known:
            if ctx.resilient_parsing:
                return None
            ctx.fail(f"there is no command {cmd_name!r}; {suggest(cmd_name, known)}")
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name.lower()}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            with listening(lambda notice: click.echo(f"Warning: {self._with_flags(ctx, notice)}", err=True)):
                return super().invoke(ctx)
        except (click.ClickException, click.Abort, click.exceptions.Exit, BrokenPipeError, EOFError):
            raise
        except Exception as error:
            if os.environ.get("TATAMI_DEBUG"):
                raise
            readable = explained(error)
            click.echo(f"Error: {self._with_flags(ctx, str(readable))}", err=True)
            ctx.exit(readable.exit_code)

    def _with_flags(self, ctx: click.Context, text: str) -> str:
        """The library's text, with each option that it names as the running command's flag."""
        command = self.get_command(ctx, ctx.invoked_subcommand) if ctx.invoked_subcommand else self
        assert command is not None
        flags = {}
        for each in (command, *getattr(command, "commands", {}).values()):
            for option in each.get_params(ctx):
                for flag in reversed([flag for flag in option.opts if flag.startswith("--")]):
                    flags[str(option.name)] = flags[flag[2:].replace("-", "_")] = flag
        return worded(text, flags)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def cli() -> None:
    """Make a Tatami Maker game: printable parts, a mechanism checked in simulation, and puzzles.

    Start with: tatami studio

    Or make the starter game: tatami kit
    """


def main() -> None:
    """The entry point of the `tatami` script."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # Windows would redirect as cp1252.
    # Our arrays are small, so BLAS threads only slow start-up and fight our own workers.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(50_000)  # At the usual 700, a tenth of a small command goes on searching fresh imports.
    try:
        cli(prog_name="tatami")
    finally:
        gc.freeze()  # Collecting every module's objects at exit takes longer than a small command.
