"""The `-o` option of the commands that can draw their answer."""

from pathlib import Path

from tatami_maker.cli.common import output_option
from tatami_maker.cli.declared import Decorator, flags
from tatami_maker.support.options import Option

limit_option = flags(
    Option("limit", "integer", "Limit", "List or draw only the first so many.", low=1, high=100_000)
)


def picture_option(what: str) -> Decorator:
    """The option that names a picture of `what`."""
    return output_option(f"Draw {what} as .svg, .pdf or .png.")


def check_picture(output: Path | None, overwrite: bool) -> None:
    """Refuse a picture's name before the work starts."""
    if output:
        from tatami_maker.pictures.gallery import check_picture_path

        check_picture_path(output, overwrite=overwrite)
