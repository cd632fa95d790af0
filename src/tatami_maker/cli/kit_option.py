"""`--kit DIR`, which gives a command a kit's design, board, printer and choices."""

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


def _is_design(file: Path, design: "Design") -> bool:
    from tatami_maker.design import load_design

    with suppress(InputError):
        return file.is_file() and load_design(file.absolute()) == design
    return False


def apply_kit(values: dict[str, Any], *names: str, coupon: bool = False) -> "tuple[Design, Contents | None]":
    """The design that a command is to use, and the contents of its kit, if it names one.

    It takes `design`, `kit` and `settings` out of the command's `values`.
    Each of `names` that the user did not type is set in `values` to the kit's. See `Contents.options`.
    If `printer` is among them, the design is fitted to it, unless both are just as in the kit.
    With `coupon`, the folder may be a coupon's, which has only a design and a printer.
    """
    from tatami_maker.design import load_design
    from tatami_maker.design.storage import parse_settings
    from tatami_maker.fabrication.manifest import read_inventory
    from tatami_maker.fabrication.printers import choose_printer

    folder, settings = values.pop("kit"), values.pop("settings")
    typed, source, kit, own = given(), values.pop("design"), None, None
    overridden = typed.union(*(pair for pair in _ALTERNATIVES if pair & typed))
    if folder is not None:
        kit, file = read_inventory(folder, coupon=coupon), Path(folder, "design.toml")
        values.update({name: kit.options[name] for name in names if name not in overridden})
        if "design" not in typed or _is_design(Path(source), kit.design):
            own = kit.design.changed(parse_settings(settings))
        if "design" not in typed and file.is_file() and not _is_design(file, kit.design):
            notify(
                f"{file} has been edited, but the kit's design as it was built is used; name that file to use it"
            )
    if "printer" not in names:
        return own or load_design(source, settings), kit

    from tatami_maker.mechanism.fitting import fit_to_printer, load_for_printer  # Sheets do without.

    printer = choose_printer(values["printer"], values.get("bed"))
    if own is None:
        return load_for_printer(source, settings, printer), kit
    if settings or "printer" in overridden:
        own = fit_to_printer(own, printer, parse_settings(settings), again=True)
    return own, kit
