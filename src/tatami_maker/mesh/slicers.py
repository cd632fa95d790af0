"""Print settings inside a 3MF file, in the dialects of PrusaSlicer, of Bambu Studio and Orca, and of Cura.

They are set on each object. A whole configuration would also replace the user's printer and its start G-code.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal, NamedTuple
from xml.etree.ElementTree import Element, SubElement, indent, tostring

PRUSA_VERSION = ("http://schemas.slic3r.org/3mf/2017/06", "Version3mf", "1")
"""Model metadata, as namespace, name and value, without which PrusaSlicer takes a file for plain geometry."""
CURA_NAMESPACE = "http://software.ultimaker.com/xml/cura/3mf/2015/10"

_DARK = "#27382F"  # How PrusaSlicer shows the layers after a pause.


@dataclass(frozen=True)
class Settings:
    """How to slice a part. A seam at the rear would land on the feet's working faces; an aligned one does not."""

    layer_height: float
    walls: int
    solid_layers: int = 3
    infill: float = 0.15
    seam: str = "aligned"


@dataclass(frozen=True)
class HeightRange:
    """Between two heights above the bed, a part is printed in other layers than its settings say."""

    bottom: float
    top: float
    layer_height: float

    def describe(self) -> str:
        """Such as "0.1 mm layers from 4.4 to 4.8 mm high"."""
        return f"{self.layer_height:.3g} mm layers from {self.bottom:g} to {self.top:g} mm high"


@dataclass(frozen=True)
class FilamentChange:
    """Above `height` everything is in a second filament: after a pause to change the spool, or from a second slot."""

    height: float
    by: Literal["pause", "multi"]


class ModelObject(NamedTuple):
    """An object of the 3MF model."""

    id: int
    name: str
    triangles: int
    height: float
    ranges: tuple[HeightRange, ...]


def _shell(settings: Settings, *keys: str) -> dict[str, object]:
    """The walls, the infill, and the solid layers on top and underneath, under one slicer's keys."""
    values = settings.walls, f"{settings.infill:.0%}", settings.solid_layers, settings.solid_layers
    return dict(zip(keys, values, strict=True))


def cura_settings(settings: Settings) -> dict[str, str]:
    """The metadata for each object. Cura takes the layer height only from its own profile."""
    shell = _shell(settings, "wall_line_count", "infill_sparse_density", "top_layers", "bottom_layers")
    seam = "sharpest_corner" if settings.seam == "aligned" else settings.seam
    return {key: str(value).removesuffix("%") for key, value in shell.items()} | {"z_seam_type": seam}


def _add(parent: Element, values: Mapping[str, object], **more: str) -> None:
    for key, value in values.items():
        SubElement(parent, "metadata", more, key=key, value=str(value))


def _add_range(parent: Element, span: HeightRange, **options: object) -> None:
    # The slicers' own ranges always name a layer height and an extruder, and 0 is the object's.
    entry = SubElement(parent, "range", min_z=f"{span.bottom:g}", max_z=f"{span.top:g}")
    for key, value in ({"extruder": 0, "layer_height": f"{span.layer_height:g}"} | options).items():
        SubElement(entry, "option", opt_key=key).text = str(value)


def _filled(ranges: Sequence[HeightRange], cuts: set[float], layer_height: float) -> list[HeightRange]:
    """Ranges without gaps from the bed to the highest cut: the given ones, and the usual layers between them."""
    given = {span.bottom: span for span in ranges}
    ends = sorted({0, *cuts, *given, *(span.top for span in ranges)})
    return [given.get(low, HeightRange(low, high, layer_height)) for low, high in pairwise(ends)]


def _pause(print_z: float) -> Element:
    root = Element("custom_gcodes_per_print_z")
    SubElement(
        root, "code", print_z=f"{print_z:g}", type="0", extruder="1", color=_DARK, extra="", gcode="M600"
    )
    SubElement(root, "mode", value="SingleExtruder")
    return root


def slicer_files(
    objects: Sequence[ModelObject], settings: Settings | None, change: FilamentChange | None
) -> dict[str, bytes]:
    """The files for PrusaSlicer, Bambu Studio and Orca, by their paths in the package. A `change` needs `settings`.

    Bambu Studio's Import resets an object's settings but keeps its ranges, so there ranges cover the whole object
    and repeat its settings. It adds a filament slot only for an object's own extruder, so there the object has the
    second one, and the layers below the change the first.
    """
    prusa, bambu = Element("config"), Element("config")
    prusa_ranges, bambu_ranges = Element("objects"), Element("objects")
    top = round(max(each.height for each in objects) + 1)
    second_slot = change.height if change and change.by == "multi" else 0
    for number, each in enumerate(objects, 1):  # Ranges count the objects from 1, whatever their ids.
        for_prusa, for_bambu = (
            SubElement(root, "object", id=str(number)) for root in (prusa_ranges, bambu_ranges)
        )
        for span in each.ranges:
            _add_range(for_prusa, span)
            if settings is None:
                _add_range(for_bambu, span)
        if settings is None:
            continue
        both = {
            "name": each.name,
            "layer_height": f"{settings.layer_height:g}",
            "seam_position": settings.seam,
        }

        shell = _shell(settings, "perimeters", "fill_density", "top_solid_layers", "bottom_solid_layers")
        entry = SubElement(prusa, "object", id=str(each.id), instances_count="1")
        _add(entry, both | shell, type="object")
        volume = SubElement(entry, "volume", firstid="0", lastid=str(each.triangles - 1))
        _add(volume, {"name": each.name}, type="volume")
        if second_slot:
            _add_range(for_prusa, HeightRange(second_slot, top, settings.layer_height), extruder=2)

        shell = _shell(
            settings, "wall_loops", "sparse_infill_density", "top_shell_layers", "bottom_shell_layers"
        )
        entry = SubElement(bambu, "object", id=str(each.id))
        _add(entry, both | shell | ({"extruder": 2} if second_slot else {}))
        _add(SubElement(entry, "part", id=str(each.id), subtype="normal_part"), {"name": each.name})
        for span in _filled(each.ranges, {second_slot, top}, settings.layer_height):
            _add_range(for_bambu, span, extruder=1 if span.top <= second_slot else 0, **shell)

    files = {"Slic3r_PE_model.config": prusa, "model_settings.config": bambu} if settings else {}
    for name, root in (
        ("Prusa_Slicer_layer_config_ranges.xml", prusa_ranges),
        ("layer_config_ranges.xml", bambu_ranges),
    ):
        root[:] = [entry for entry in root if len(entry)]
        if len(root):
            files[name] = root
    if settings and change and change.by == "pause":
        files["Prusa_Slicer_custom_gcode_per_print_z.xml"] = _pause(change.height + settings.layer_height)
    for root in files.values():
        indent(root)
    return {
        f"/Metadata/{name}": tostring(root, "UTF-8", xml_declaration=True) for name, root in files.items()
    }
