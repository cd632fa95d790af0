"""The parts that a planned game consists of, and those of them that are still to print."""

from collections import Counter
from dataclasses import dataclass, replace

from tatami_maker.boards.base import board_of
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Piece
from tatami_maker.fabrication.layout import Placement
from tatami_maker.kit.job import Job, Part
from tatami_maker.kit.part_cache import model_of
from tatami_maker.kit.plan import KitPlan
from tatami_maker.support.progress import Progress, Status, silent

PEGS = 12
"""Four hold an overlay, and the rest hold its blockers."""

_SQUARES_TO_A_BLANK = 6


@dataclass(frozen=True)
class Need:
    """Some copies of a piece, before it is modelled. `name` tells modules of one size and count apart."""

    piece: Piece
    name: str
    colour: str
    quantity: int

    @property
    def role(self) -> str:
        return self.piece.role


def _need(piece: Piece, colour: str, quantity: int) -> Need:
    return Need(piece, piece.name, colour, quantity)


def module_needs(module: Placement, quantity: int = 1) -> list[Need]:
    """The tray and the lid of a module."""
    shape = Module(module.shape)
    return [
        Need(Piece(role, module=shape), f"{role}-{module.name}", "board", quantity)
        for role in ("tray", "lid")
    ]


def needs(plan: KitPlan) -> list[Need]:
    """Every printed part of the whole game, in the order to print them."""
    kinds, modules = board_of(plan.design).kinds, {module.name: module for module in plan.modules}
    counts = Counter(module.name for module in plan.modules)
    found = [need for name, count in counts.items() for need in module_needs(modules[name], count)]
    if ("peg", "") in kinds:
        found.append(_need(Piece("peg"), "board", PEGS))
    found += [_need(Piece(batch.role, batch.variant), batch.colour, batch.quantity) for batch in plan.tiles]
    found += [_need(rail, "frame", count) for rail, count in Counter(r.piece for r in plan.frame).items()]
    if ("blank", "") in kinds and (blanks := plan.field.rows * plan.field.columns // _SQUARES_TO_A_BLANK):
        found.append(_need(Piece("blank"), "frame" if plan.frame else "board", blanks))
    return found + [_need(piece, "box", count) for piece, count in Counter(plan.boxes).items()]


def missing(plan: KitPlan) -> list[Need]:
    """The parts that the owner does not have yet. Only for tiles does the colour matter."""

    def key(name: str, role: str, colour: str) -> tuple[str, str]:
        return name, colour if role in ("monomino", "domino") else ""

    owned: Counter[tuple[str, str]] = Counter()
    for part in plan.have.parts if plan.have else ():
        owned[key(part.name, part.role, part.colour)] += part.quantity
    left = []
    for need in needs(plan):
        used = min(need.quantity, owned[kind := key(need.name, need.role, need.colour)])
        owned[kind] -= used
        if used < need.quantity:
            left.append(replace(need, quantity=need.quantity - used))
    return left


def job_for(plan: KitPlan, progress: Progress = silent) -> Job:
    """The missing parts, modelled and packed onto plates."""
    wanted, parts = missing(plan), []
    for done, need in enumerate(wanted):
        progress(Status("modelling the parts", done, len(wanted)))
        parts.append(
            Part(need.role, model_of(plan.design, need.piece, need.name), need.quantity, need.colour)
        )
    progress("meshing the parts and packing the plates")
    return Job(plan.design, parts, plan.printer)
