"""The options that say what lines a laser's driver expects. They are light to import, for `--help`."""

from tatami_maker.support.options import Option

_LASER = ("svg", "dxf")


def _colour(operation: str, default: str) -> Option:
    return Option(
        operation, "text", f"{operation.capitalize()} colour", "Laser: a name or #rrggbb.", default=default,
        flags=(f"--{operation}-colour", f"--{operation}-color"), metavar="COLOUR", only=_LASER,
    )  # fmt: skip


LASER_LINES = (
    _colour("cut", "red"),
    _colour("score", "blue"),
    _colour("engrave", "black"),
    Option(
        "line_width", "length", "Line width", "Laser: of SVG cuts and scores.", default=0.1, only=("svg",)
    ),
)
"""What a laser's driver expects, named as the fields of `Laser`."""
