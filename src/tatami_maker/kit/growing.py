"""Which printed parts a kit that grows can keep: whether two designs mate, and what has been redesigned."""

import math
from collections.abc import Collection
from pathlib import Path

from tatami_maker.boards.base import board_of
from tatami_maker.boards.part import ModulePart, Piece
from tatami_maker.design import Design
from tatami_maker.fabrication.manifest import Manifest
from tatami_maker.support.shell import command_line

_TOLERANCE = 0.1  # In mm; less than a printer's own error.
_DENSITY_TOLERANCE = 0.1  # A share. Steels differ by less.


def _sizes(design: Design) -> dict[str, float]:
    return {
        "ball.diameter": design.ball.diameter,
        "the board's height": design.board_height,
        "tile.thickness": design.tile.thickness,
        **board_of(design).shared_sizes(),
    }


def mismatch(printed: Design, new: Design) -> str | None:
    """Why parts of a `new` design would not go with `printed` ones, or None if they would.

    Every tile must work in every module, so the feet and the balls must be alike. Then each module works as its
    own design does, whatever its cavities and clearances are.
    """
    if printed.shape != new.shape:
        return f"its board is {printed.shape}, not {new.shape}"
    if printed.pitch != new.pitch:
        return f"its pitch is {printed.pitch:g} mm, not {new.pitch:g}"
    for (name, old), size in zip(_sizes(printed).items(), _sizes(new).values(), strict=True):
        if round(abs(old - size), 6) > _TOLERANCE:
            return f"{name} is {old:g} mm there, not {size:g}"
    if not math.isclose(printed.ball.density, new.ball.density, rel_tol=_DENSITY_TOLERANCE):
        return f"ball.density is {printed.ball.density:g} there, not {new.ball.density:g}"
    feet = [board_of(design).mechanism.foot_corners() for design in (printed, new)]
    apart = max(min(math.dist(a, b) for b in other) for one, other in (feet, feet[::-1]) for a in one)
    if round(apart, 6) > _TOLERANCE:
        return f"its tiles' feet differ from these by {apart:.2f} mm"
    return None


def outdated_roles(kit: Manifest, design: Design) -> tuple[str, ...]:
    """The roles of those of a kit's parts that must be printed again to go with parts of `design`.

    Modules never are: a tray keeps its own lid, and joins any other module.
    """
    old, new = kit.design.settings(), design.settings()
    changed = [key for key in new if old.get(key) != new[key]]
    parts = {role: part for part in board_of(design).parts for role, _ in part.kinds}
    roles = (
        entry.role
        for entry in kit.stock.parts
        if (part := parts.get(entry.role))
        and not isinstance(part, ModulePart)
        and (
            (entry.revision or 1) != part.revision or any(key.startswith(part.must_match) for key in changed)
        )
    )
    return tuple(dict.fromkeys(roles))


def reprint_warning(
    kit: Manifest, design: Design, pieces: Collection[Piece], folder: Path, settings: list[str]
) -> str | None:
    """If these new pieces will not go with those of the kit in `folder`, why, and a command that makes some that do."""
    first, outdated = next(iter(pieces)), outdated_roles(kit, design)
    if reason := mismatch(kit.design, design):
        return f"these parts will not go with that kit's: {reason}"
    if first.role in outdated:
        command = command_line("kit", have=folder, set=settings, o=Path(f"{folder.resolve()}-renewed"))
        return f"a new {first.role} does not go with that kit's. To replace them all: {command}"
    for module in kit.contents.game(kit.stock.parts).earlier if kit.modules else ():
        whole = {place.piece for place in board_of(design).in_module(module)}
        if not whole.isdisjoint(pieces) and not whole.issubset(pieces):
            command = command_line(
                "part", f"module-{module.name}", kit=folder, set=settings, o="module/part.3mf"
            )
            return f"a new {first.role} does not fit that kit's {module.name} module. To reprint it whole: {command}"
    return None
