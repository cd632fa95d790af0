"""A print job: parts with their quantities, packed onto plates, as files and as entries of a manifest."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal

from tatami_maker.boards.base import board_of
from tatami_maker.design import Design
from tatami_maker.fabrication import filament
from tatami_maker.fabrication.manifest import Manifest, PartEntry, PlateEntry
from tatami_maker.fabrication.packing import check_fits, pack
from tatami_maker.fabrication.printers import Printer, Size, Speed, printer_for
from tatami_maker.mesh import FilamentChange, HeightRange, Item, threemf_bytes
from tatami_maker.support.progress import Progress, Status

if TYPE_CHECKING:
    from tatami_maker.cad import Printable


@dataclass(frozen=True)
class Part:
    """Some copies of one model. Parts of different `colour` never share a plate."""

    role: str
    model: "Printable"
    quantity: int
    colour: str

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def file(self) -> str:
        return f"parts/{self.name}.stl"


@dataclass(frozen=True)
class Plate:
    """One bedful of parts, placed from the bed's front left corner."""

    file: str
    colour: str
    items: tuple[Item, ...]
    change: FilamentChange | None = None

    @property
    def contents(self) -> dict[str, int]:
        """How many there are of each part."""
        return dict(Counter(item.name for item in self.items))


def _lay_out(
    parts: Sequence[Part], printer: Printer, ranges: tuple[HeightRange, ...]
) -> list[tuple[Item, ...]]:
    footprints = {part: part.model.mesh.size[:2] for part in parts}
    for part, size in footprints.items():
        check_fits(part.name, size, printer)
    copies = [part for part in parts for _ in range(part.quantity)]
    plates = []
    for spots in pack([footprints[part] for part in copies], printer):
        items = []
        for spot in spots:
            part = copies[spot.index]
            x = spot.x + (footprints[part][1] if spot.turned else 0)  # A turn swings it left of its origin.
            items.append(Item(part.name, part.model.mesh, x, spot.y, 90 if spot.turned else 0, ranges))
        plates.append(tuple(items))
    return plates


class Job:
    """Parts, and the plates that print each of them in its quantity on a printer, or on a bed of some size.

    With a wipe tower a slicer needs the same layers in every object of a plate, so parts with other height ranges
    get other plates. With `together` they share plates, and all take the one range that the mechanism needs.
    `two_tone` is how the filament changes, for parts that look better with a change.
    """

    def __init__(
        self,
        design: Design,
        parts: Sequence[Part],
        bed: Size | Printer,
        *,
        two_tone: Literal["pause", "multi"] | None = None,
        together: bool = False,
    ) -> None:
        self.design, self.parts, self.printer = design, parts, printer_for(bed)
        self.bed, board = self.printer.bed, board_of(design)
        changes = {role: part.filament_change() for part in board.parts for role, _ in part.kinds}
        fine = tuple(filter(None, [board.fine_layers()]))
        groups = defaultdict(list)
        for part in parts:
            change = (
                FilamentChange(height, two_tone) if two_tone and (height := changes.get(part.role)) else None
            )
            groups[part.colour, fine if together else part.model.ranges, change].append(part)
        layouts = []
        for (colour, ranges, change), group in groups.items():
            printer = self.printer.with_tower() if change and change.by == "multi" else self.printer
            layouts += [(colour, items, change) for items in _lay_out(group, printer, ranges)]
        digits = max(2, len(str(len(layouts))))
        self.plates = [
            Plate(f"plates/{number:0{digits}}-{colour}.3mf", colour, items, change)
            for number, (colour, items, change) in enumerate(layouts, 1)
        ]

    @cached_property
    def grams_each(self) -> dict[str, float]:
        """The filament for one copy, by the part's name."""
        return {part.name: filament.part_grams(part.model.mesh, self.design) for part in self.parts}

    def plate_grams(self, plate: Plate) -> float:
        """The filament for one plate."""
        return sum(self.grams_each[item.name] for item in plate.items)

    def plate_hours(self, plate: Plate, speed: Speed | None = None) -> float:
        """The time for one plate, at the printer's own speed unless another is given."""
        copies = Counter(item.mesh for item in plate.items)
        ranges = {item.mesh: item.ranges for item in plate.items}
        return filament.plate_hours(copies, self.design, speed or self.printer.speed, ranges)

    @property
    def grams(self) -> float:
        """The filament for everything."""
        return sum(map(self.plate_grams, self.plates))

    def hours(self, speed: Speed | None = None) -> float:
        """The time for everything."""
        return sum(self.plate_hours(plate, speed) for plate in self.plates)

    def _plate_bytes(self, plate: Plate) -> bytes:
        from tatami_maker.kit.thumbnail import plate_picture  # Loads the renderer.

        x, y = self.printer.origin
        return threemf_bytes(
            [replace(item, x=item.x + x, y=item.y + y) for item in plate.items],
            ", ".join(plate.contents),
            settings=filament.settings_for(self.design),
            change=plate.change,
            thumbnail=plate_picture(plate.items, plate.colour, self.printer),
        )

    def files(self, progress: Progress, *, step: bool = False) -> dict[str, bytes]:
        """Every part as STL (and STEP, if asked) and every plate as 3MF, by path, each one verified."""
        files = {}
        for part in {part.name: part for part in self.parts}.values():
            progress(f"exporting {part.name}")
            files[part.file] = part.model.stl()
            if step:
                files[f"parts/{part.name}.step"] = part.model.step()
        written: dict[tuple[str, tuple[Item, ...]], bytes] = {}  # A big board has many equal plates.
        for done, plate in enumerate(self.plates):
            progress(Status("exporting plates", done, len(self.plates)))
            if (plate.colour, plate.items) not in written:
                written[plate.colour, plate.items] = self._plate_bytes(plate)
            files[plate.file] = written[plate.colour, plate.items]
        return files

    def _part_entry(self, part: Part) -> PartEntry:
        size = tuple(round(side, 3) for side in part.model.mesh.size)
        grams = round(self.grams_each[part.name], 2)
        return PartEntry(part.name, part.file, part.role, part.quantity, part.colour, size, grams)

    def _plate_entry(self, plate: Plate) -> PlateEntry:
        hours: dict[str, float] = {
            speed: round(self.plate_hours(plate, speed), 2) for speed in filament.SPEEDS
        }
        grams = round(self.plate_grams(plate), 1)
        return PlateEntry(plate.file, plate.colour, plate.contents, grams, hours[self.printer.speed], hours)

    def record(self, kind: str, **facts: Any) -> Manifest:
        """The manifest of a kit or a coupon that prints this job; `facts` are its other fields."""
        hours: dict[str, float] = {speed: round(self.hours(speed), 2) for speed in filament.SPEEDS}
        return Manifest(
            kind=kind,
            bed=self.bed,
            grams=round(self.grams, 1),
            hours=hours[self.printer.speed],
            speed=self.printer.speed,
            hours_by_speed=hours,
            parts=tuple(map(self._part_entry, self.parts)),
            plates=tuple(map(self._plate_entry, self.plates)),
            design=self.design,
            **facts,
        )

    def manifest(self, kind: str, **facts: Any) -> dict[str, Any]:
        """That manifest as JSON values."""
        return self.record(kind, **facts).to_dict()
