"""Reading sheets back with other people's software: svgelements, poppler, ezdxf and trimesh.

Everything comes back in mm, with y running down the sheet as one looks at it.
"""

import io
import subprocess
import xml.etree.ElementTree as ET
from dataclasses import dataclass

import ezdxf
import numpy as np
import shapely
import svgelements
import trimesh
from shapely import Polygon
from tools import require

MM = 25.4 / 96  # svgelements answers in CSS pixels.


@dataclass
class Shape:
    rings: list
    closed: bool
    stroke: str | None = None
    fill: str | None = None
    layer: str = ""
    dashed: bool = False

    @property
    def polygon(self):
        return Polygon(self.rings[0])

    @property
    def bounds(self):
        points = np.concatenate(self.rings)
        return (*points.min(axis=0), *points.max(axis=0))

    @property
    def size(self):
        left, top, right, bottom = self.bounds
        return right - left, bottom - top

    @property
    def middle(self):
        left, top, right, bottom = self.bounds
        return (left + right) / 2, (top + bottom) / 2


def _svg_shapes(text, scale):
    shapes = []
    for element in svgelements.SVG.parse(io.StringIO(text)).elements():
        if isinstance(element, svgelements.Shape):
            rings, closes = [], 0
            for segment in element.segments():
                rings += [[]] * isinstance(segment, svgelements.Move)
                closes += isinstance(segment, svgelements.Close)
                rings[-1].append((segment.end.x * scale, segment.end.y * scale))
            rings = [ring for ring in rings if len(ring) > 1]
            stroke, fill = (
                paint.hexrgb if paint is not None and paint.value is not None else None
                for paint in (element.stroke, element.fill)
            )
            layer = element.values.get("{http://www.inkscape.org/namespaces/inkscape}label", "")
            shapes.append(
                Shape(rings, closes == len(rings), stroke, fill, layer, "stroke-dasharray" in element.values)
            )
    return shapes


def read_svg(path, without=None):
    """The shapes of a file. Leaving out a layer of lettering makes it many times faster."""
    root = ET.parse(path).getroot()
    root[:] = [child for child in root if not without or child.get("id") != without]
    return _svg_shapes(ET.tostring(root, encoding="unicode"), MM)


def poppler(program, *arguments):
    done = subprocess.run([require(program), *map(str, arguments)], capture_output=True, check=True)
    assert not done.stderr, done.stderr
    return done.stdout.decode()


def read_pdf(path, page=1):
    """The shapes of one page, without its lettering."""
    root = ET.fromstring(
        poppler("pdftocairo", "-svg", "-noshrink", "-nocenter", "-f", page, "-l", page, path, "-")
    )
    for parent in list(root.iter()):
        parent[:] = [child for child in parent if not child.tag.endswith(("}use", "}defs"))]
    for size in ("width", "height", "viewBox"):
        del root.attrib[size]
    return _svg_shapes(ET.tostring(root, encoding="unicode"), 25.4 / 72)


def pdf_text(path, page=None):
    return poppler("pdftotext", "-layout", *(("-f", page, "-l", page) if page else ()), path, "-")


def pdf_words(path, page=1):
    """Each word with its bounding box."""
    root = ET.fromstring(poppler("pdftotext", "-bbox", "-f", page, "-l", page, path, "-"))
    return [
        (word.text, [float(word.get(key)) * 25.4 / 72 for key in ("xMin", "yMin", "xMax", "yMax")])
        for word in root.iter("{http://www.w3.org/1999/xhtml}word")
    ]


def pdf_sizes(path):
    lines = poppler("pdfinfo", "-f", 1, "-l", 9999, path).splitlines()
    sizes = [line.split("size:")[1].split() for line in lines if line.startswith("Page") and "size:" in line]
    return [(float(words[0]) * 25.4 / 72, float(words[2]) * 25.4 / 72) for words in sizes]


def read_dxf(path):
    document = ezdxf.readfile(path)
    assert document.units == ezdxf.units.MM
    assert not document.audit().has_errors
    assert {entity.dxftype() for entity in document.modelspace()} == {"LWPOLYLINE"}
    return [
        Shape(
            [[(x, -y) for x, y in entity.get_points("xy")]],
            entity.closed,
            stroke="#" + bytes(document.layers.get(entity.dxf.layer).rgb).hex(),
            layer=entity.dxf.layer,
        )
        for entity in document.modelspace()
    ]


def section(mesh, z):
    """The outlines of a mesh at one height, seen from above."""
    segments = trimesh.intersections.mesh_plane(mesh, (0, 0, 1), (0, 0, z))[:, :, :2] * (1, -1)
    lines = [line for line in shapely.linestrings(segments.round(5)) if line.length]
    return [Polygon(area.exterior) for area in shapely.polygonize(lines).geoms]


def read_stl(path):
    mesh = trimesh.load_mesh(path)
    assert mesh.is_volume
    assert mesh.body_count == 1
    return mesh


def cuts(path):
    """The closed cuts of an overlay in any format, in the order of the file."""
    if path.suffix == ".stl":
        return section(read_stl(path), 0.1)
    if path.suffix == ".pdf":
        return [
            Polygon(ring) for shape in read_pdf(path) if shape.stroke == "#e60000" for ring in shape.rings
        ]
    return [shape.polygon for shape in laser_lines(path) if shape.layer == "cut"]


def laser_lines(path):
    return read_svg(path, without="engrave") if path.suffix == ".svg" else read_dxf(path)


def material(rings, kerf=0.0):
    """The pieces left, largest first, when a beam `kerf` wide has followed every ring and the waste is gone."""
    left = Polygon()
    for ring in rings:
        left ^= ring
    return sorted(
        shapely.get_parts(left.buffer(-kerf / 2, join_style="mitre")), key=lambda piece: -piece.area
    )


def holes(piece, design):
    """The peg holes of a piece, and its other openings."""
    found = [Polygon(ring) for ring in piece.interiors]
    pegs = [hole for hole in found if hole.area < (design.pitch / 2) ** 2]
    return pegs, [hole for hole in found if hole not in pegs]


def board_of(pieces, design):
    """The board that the pieces leave open, and where its top left intersection is."""
    opening = shapely.union_all(holes(pieces[0], design)[1]) - shapely.MultiPolygon(
        [Polygon(piece.exterior) for piece in pieces[1:]]
    )
    grow, pitch = design.clearance.overlay, design.pitch
    left, top, right, bottom = np.add(opening.bounds, (grow, grow, -grow, -grow))
    board = tuple(
        "".join(
            "."
            if shapely.contains_xy(opening, left + (column + 0.5) * pitch, top + (row + 0.5) * pitch)
            else "#"
            for column in range(round((right - left) / pitch))
        )
        for row in range(round((bottom - top) / pitch))
    )
    return board, (left, top)


def kind_of(size):
    """Which tile a picture of this width and height shows, if any."""
    ratio = size[0] / size[1]
    return (
        "o" if 0.95 < ratio < 1.05 else "<" if 1.9 < ratio < 2.3 else "^" if 1.9 < 1 / ratio < 2.3 else None
    )


def count_clues(boxes, origin, unit, rows, columns):
    """The (dominoes, monominoes) pictured in a file that runs left from each row, and up from each column."""
    found = []
    for axis, lines, domino in ((0, rows, "<"), (1, columns, "^")):
        found.append([])
        for line in range(lines):
            middle, edge, kinds = origin[1 - axis] + (line + 0.5) * unit, origin[axis], []
            for box in sorted(boxes, key=lambda box: -box[axis]):
                if abs((box[1 - axis] + box[3 - axis]) / 2 - middle) < 0.3 and 0 < edge - box[axis + 2] < 5:
                    edge = box[axis]
                    kinds.append(kind_of((box[2] - box[0], box[3] - box[1])))
            found[-1].append([kinds.count(domino), kinds.count("o")])
    return found


def words_within(words, area):
    """The words whose middles lie in a box, from its top left."""
    left, top, right, bottom = area
    placed = (((x0 + x1) / 2, (y0 + y1) / 2, word) for word, (x0, y0, x1, y1) in words)
    return [
        word
        for x, y, word in sorted(placed, key=lambda at: at[0] + at[1])
        if left < x < right and top < y < bottom
    ]


def read_clue(words, shapes, area):
    """The numbers on the domino and on the monomino in a box, or None if it holds a question mark."""
    if "?" in words_within(words, area):
        return None
    tiles = [s for s in shapes if s.closed and s.fill and s.stroke and shapely.box(*area).contains(s.polygon)]
    domino, monomino = sorted(tiles, key=lambda tile: -tile.polygon.area)
    return [int(word) for tile in (domino, monomino) for word in words_within(words, tile.bounds)]


def read_strip(path, strip, pitch, page=1):
    """The numbers on a strip, a square's length at a time."""
    (left, top, right, bottom), words, shapes = strip.bounds, pdf_words(path, page), read_pdf(path, page)
    starts = (left + index * pitch for index in range(round((right - left) / pitch)))
    return [read_clue(words, shapes, (x, top, x + pitch, bottom)) for x in starts]


def tiles_in(shapes, frame, rows, columns):
    """The grid that tile pictures make within a board's frame."""
    left, top, right, bottom = frame
    unit, grid = (right - left) / columns, [["."] * columns for _ in range(rows)]
    for shape in shapes:
        if left < shape.middle[0] < right and top < shape.middle[1] < bottom:
            row, column = round((shape.bounds[1] - top) / unit), round((shape.bounds[0] - left) / unit)
            kind = grid[row][column] = kind_of(shape.size)
            if kind != "o":
                grid[row + (kind == "^")][column + (kind == "<")] = ">" if kind == "<" else "v"
    return tuple(map("".join, grid))


def is_light_tile(shape):
    return shape.closed and shape.stroke and shape.fill not in (None, "#ffffff", shape.stroke)


def is_dark_tile(shape):
    return shape.closed and shape.fill and not shape.stroke and len(shape.rings) == 2


def board_frames(shapes):
    """The bounds of each rectangular board that is pictured: a white rectangle."""
    white = (shape for shape in shapes if shape.fill == "#ffffff")
    return [shape.bounds for shape in white if min(shape.size) > 10]


def type_sizes(path):
    """The size in points of every font in use."""
    root = ET.fromstring(poppler("pdftohtml", "-xml", "-i", "-zoom", 10, "-nodrm", "-stdout", path))
    zoom = float(root.find("page").get("width")) / (pdf_sizes(path)[0][0] * 72 / 25.4)
    return [float(font.get("size")) / zoom for font in root.iter("fontspec")]
