"""`--kit DIR`, which gives a command a kit's design, board, printer and choices."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from tatami_maker.cli.declared import flags, given
from tatami_maker.support.options import Option

if TYPE_CHECKING:
    from tatami_maker.design import Design
    from tatami_maker.fabrication.contents import Contents

kit_option = flags(
    Option(
        "kit",
        "path",
        "Kit",
        "A kit's folder: use its design, board, printer and choices. Other flags win.",
        metavar="DIR",
    )
)

_ALTERNATIVES = ({"printer", "bed"}, {"board", "mask"})  # Typing one of a pair overrides the kit's other too.


def apply_kit(
    folder: str | None,
    design: str | None,
    settings: Iterable[str],
    values: dict[str, Any],
    *names: str,
    coupon: bool = False,
) -> "tuple[Design, Contents | None]":
    """The design that a command is to use, and the contents of the kit in `folder`, if there is one.

    Each of `names` that the user did not type is set in `values` to the kit's. See `Contents.options`.
    With `coupon`, the folder may be a coupon's, which has only a design and a printer.
    """
    from tatami_maker.design import load_design
    from tatami_maker.design.storage import parse_settings
    from tatami_maker.fabrication.manifest import read_inventory

    typed = given()
    if folder is None:
        return load_design(design or "light", settings), None
    kit = read_inventory(folder, coupon=coupon)
    overridden = typed.union(*(pair for pair in _ALTERNATIVES if pair & typed))
    values.update({name: kit.options[name] for name in names if name not in overridden})
    if design and "design" in typed:
        return load_design(design, settings), kit
    return kit.design.changed(parse_settings(settings)), kit
