"""Print settings inside a 3MF file, in the dialects of PrusaSlicer and of Bambu Studio and Orca.

They are set on each object. A whole configuration would also replace the user's printer and its start G-code.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from xml.etree.ElementTree import Element, SubElement, indent, tostring

PRUSA_VERSION = ("http://schemas.slic3r.org/3mf/2017/06", "Version3mf", "1")
"""Model metadata, as namespace, name and value, without which PrusaSlicer takes a file for plain geometry."""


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


def _add(parent: Element, values: Mapping[str, object], **more: str) -> None:
    for key, value in values.items():
        SubElement(parent, "metadata", more, key=key, value=str(value))


def _encoded(root: Element) -> bytes:
    indent(root)
    data: bytes = tostring(root, "UTF-8", xml_declaration=True)
    return data


def settings_files(objects: Sequence[tuple[int, str, int]], settings: Settings) -> dict[str, bytes]:
    """The files, by their paths in the package, for objects given as id, name and number of triangles."""
    both = {"layer_height": f"{settings.layer_height:g}", "seam_position": settings.seam}
    walls, solid, infill = settings.walls, settings.solid_layers, f"{settings.infill:.0%}"
    for_prusa = {
        "perimeters": walls,
        "fill_density": infill,
        "top_solid_layers": solid,
        "bottom_solid_layers": solid,
    }
    for_bambu = {
        "wall_loops": walls,
        "sparse_infill_density": infill,
        "top_shell_layers": solid,
        "bottom_shell_layers": solid,
    }
    prusa, bambu = Element("config"), Element("config")
    for number, name, triangles in objects:
        entry = SubElement(prusa, "object", id=str(number), instances_count="1")
        _add(entry, {"name": name} | both | for_prusa, type="object")
        _add(
            SubElement(entry, "volume", firstid="0", lastid=str(triangles - 1)), {"name": name}, type="volume"
        )
        entry = SubElement(bambu, "object", id=str(number))
        _add(entry, {"name": name} | both | for_bambu)
        _add(SubElement(entry, "part", id=str(number), subtype="normal_part"), {"name": name})
    return {
        "/Metadata/Slic3r_PE_model.config": _encoded(prusa),
        "/Metadata/model_settings.config": _encoded(bambu),
    }


def range_files(objects: Sequence[Sequence[HeightRange]]) -> dict[str, bytes]:
    """The files that give objects their height ranges. Slicers count the objects from 1, whatever their ids."""
    root = Element("objects")
    for number, ranges in enumerate(objects, 1):
        if not ranges:
            continue
        entry = SubElement(root, "object", id=str(number))
        for span in ranges:
            heights = SubElement(entry, "range", min_z=f"{span.bottom:g}", max_z=f"{span.top:g}")
            # The slicers' own ranges always name an extruder, and 0 is the object's.
            for key, value in (("extruder", 0), ("layer_height", span.layer_height)):
                SubElement(heights, "option", opt_key=key).text = f"{value:g}"
    paths = ("/Metadata/Prusa_Slicer_layer_config_ranges.xml", "/Metadata/layer_config_ranges.xml")
    return dict.fromkeys(paths, _encoded(root)) if any(objects) else {}
