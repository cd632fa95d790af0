"""DXF in mm: nothing but polylines, on named and coloured layers."""

import io
import math

from tatami_maker.drawing.fonts import tidy
from tatami_maker.drawing.geometry import flat_paths
from tatami_maker.drawing.model import Drawing
from tatami_maker.support.files import MARK

_BLACK = 7  # In the AutoCAD palette: black on a light screen, white on a dark one.


def _palette_index(rgb: tuple[int, ...]) -> int:
    """The nearest colour of the AutoCAD palette, which is all that many laser drivers read."""
    from ezdxf.colors import aci2rgb

    return min(
        range(1, 256), key=lambda index: math.dist(rgb, (0, 0, 0) if index == _BLACK else aci2rgb(index))
    )


def dxf_bytes(drawing: Drawing, *, note: str = "") -> bytes:
    """A DXF file with y up, as CAD programs have it. A layer takes the colour of its first item."""
    import ezdxf

    # Without this, ezdxf writes the time and random identifiers.
    fixed = ezdxf.options.write_fixed_meta_data_for_testing
    ezdxf.options.write_fixed_meta_data_for_testing = True
    try:
        document = ezdxf.new("R2010", units=ezdxf.units.MM)
        document.header.custom_vars.append("Generator", MARK)
        if note:
            document.header.custom_vars.append("Note", tidy(note)[:250])
        space = document.modelspace()
        corners = (0, 0, 0), (drawing.width, drawing.height, 0)
        space.reset_extents(*corners)
        # ezdxf copies the extents to the header only if neither corner is the origin.
        document.header["$EXTMIN"], document.header["$EXTMAX"] = corners
        for path in flat_paths(drawing.items):
            layer = path.style.layer or "drawing"
            if layer not in document.layers:
                red, green, blue = bytes.fromhex((path.style.stroke or path.style.fill or "#000000")[1:])
                document.layers.add(layer, color=_palette_index((red, green, blue))).rgb = red, green, blue
            for ring in path.rings:
                points = [(round(x, 4), round(drawing.height - y, 4)) for x, y in ring]
                space.add_lwpolyline(points, "xy", close=path.closed, dxfattribs={"layer": layer})
        # ezdxf adds these from a set as it writes, in an order that changes from run to run.
        for kind in sorted(document.entitydb.dxf_types_in_use()):
            document.classes.add_class(kind)
        text = io.StringIO()
        document.write(text)
    finally:
        ezdxf.options.write_fixed_meta_data_for_testing = fixed
    return text.getvalue().encode()
