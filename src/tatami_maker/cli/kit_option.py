"""`--kit DIR`, which gives a command a kit's design, board, printer and choices."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tatami_maker.cli.declared import flags, given
from tatami_maker.errors import InputError
from tatami_maker.support.notices import notify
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
    If `printer` is among them, the design is fitted to it, unless both are just as in the kit.
    With `coupon`, the folder may be a coupon's, which has only a design and a printer.
    """
    from tatami_maker.design import load_design
    from tatami_maker.design.storage import parse_settings
    from tatami_maker.fabrication.manifest import read_inventory
    from tatami_maker.fabrication.printers import choose_printer

    typed, kit = given(), None if folder is None else read_inventory(folder, coupon=coupon)
    overridden = typed.union(*(pair for pair in _ALTERNATIVES if pair & typed))
    if kit:
        values.update({name: kit.options[name] for name in names if name not in overridden})
    printer = choose_printer(values["printer"], values.get("bed")) if "printer" in names else None
    if printer:
        from tatami_maker.mechanism import fitting  # Slow to import, and sheets do without it.
    source = design if "design" in typed else None
    if kit is None or (source and not (Path(source).is_file() and load_design(source) == kit.design)):
        source = source or "light"
        return fitting.load_for_printer(source, settings, printer) if printer else load_design(
            source, settings
        ), kit

    with suppress(InputError):
        if not source and load_design(file := Path(str(folder), "design.toml").absolute()) != kit.design:
            notify(
                f"{file} has been edited, but the kit's design as it was built is used; name that file to use it"
            )
    changes = parse_settings(settings)
    own = kit.design.changed(changes)
    if printer and (changes or "printer" in overridden):
        own = fitting.fit_to_printer(own, printer, changes, again=True)
    return own, kit
