"""Placed solids as a `cadquery.Assembly`, and that as a STEP file."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import cadquery as cq
from OCP.gp import gp_Trsf

from tatami_maker.mesh.triangles import Floats
from tatami_maker.solids.export import reproducible_step

_STYLE = "MECHANICAL_DESIGN_GEOMETRIC_PRESENTATION_REPRESENTATION"


def ball(diameter: float) -> cq.Solid:
    """A sphere round the origin."""
    return cq.Solid.makeSphere(diameter / 2, angleDegrees1=-90, angleDegrees2=90).Solids()[0]


def assembly_of(title: str, copies: Iterable[tuple[str, cq.Solid, Floats, str]]) -> cq.Assembly:
    """Each copy is a name, a solid, a 4x4 move and a colour such as `#dcc57c`. Copies are numbered: `domino_3`."""
    assembly, seen = cq.Assembly(name=title), Counter[str]()
    for name, solid, matrix, paint in copies:
        seen[name] += 1
        move = gp_Trsf()
        move.SetValues(*matrix[:3].ravel())
        red, green, blue = (part / 255 for part in bytes.fromhex(paint[1:]))
        assembly.add(
            solid, name=f"{name}_{seen[name]}", loc=cq.Location(move), color=cq.Color(red, green, blue)
        )
    return assembly


def _colours_in_order(step: str) -> str:
    """The writer ends a file with each solid's colour, in the order of their memory addresses. This sorts them."""
    first = re.search(rf"#(\d+) = {_STYLE}", step)
    assert first
    head, (tail, end) = step[: first.start()], step[first.start() :].split("ENDSEC;")
    entities = dict(re.findall(r"(#\d+)=(.*?);", re.sub(r"\s", "", tail)))
    numbers: dict[str, str] = {}

    def visit(entity: str) -> None:
        if entity in entities and entity not in numbers:
            numbers[entity] = f"#{int(first[1]) + len(numbers)}"
            for other in re.findall(r"#\d+", entities[entity]):
                visit(other)

    styles = [entity for entity, text in entities.items() if text.startswith(_STYLE)]
    for style in sorted(
        styles, key=lambda entity: entities[entity].rpartition("#")[2]
    ):  # By the solid's context.
        visit(style)
    tail = "".join(f"{entity} = {entities[entity]};\n" for entity in numbers)
    return head + re.sub(r"#\d+", lambda found: numbers.get(found[0], found[0]), tail) + "ENDSEC;" + end


def assembly_step(assembly: cq.Assembly) -> bytes:
    """STEP, in mm. The same assembly gives the same bytes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "assembly.step")
        assembly.export(str(path), write_pcurves=False)
        step = reproducible_step(path.read_text(), assembly.name)
    # It numbers the copies from a count that runs on between files, and breaks their lines to suit.
    step = re.sub(
        r"(OCCURRENCE\()\s*'\d+',\s*('[^']*')([^;]*)",
        lambda m: m[1] + "".join(f"{m[2]},{m[2]}{m[3]}".split()),
        step,
    )
    return _colours_in_order(step).encode()
