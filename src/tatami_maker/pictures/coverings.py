"""Pictures of coverings and of balanced placements: a gallery of many, or one with its features in colour."""

from collections.abc import Mapping, Sequence
from itertools import product
from pathlib import Path

from tatami_maker.drawing import Drawing, Style
from tatami_maker.drawing.theme import BODY, INK, RULE, SERIES, SOFT, TILE_COLOURS, WASH, WHITE
from tatami_maker.grid import Feature, Grid, Tile, tiles
from tatami_maker.pictures.boards import draw_tile, grid_lines, region_shape, tile_span
from tatami_maker.pictures.gallery import check_count, picture_bytes, write_gallery

_UNIT = 6.5
_GAP = 0.5
_MOST_SQUARES_OUTLINED = 10_000  # Past this, round corners and outlines only make the file big and slow.
_FEATURE_COLOURS = {
    "loner": SERIES[0],
    "vee": SERIES[2],
    "bidimer": SERIES[4],
    "vortex": SERIES[3],
    "corner": SOFT,
}
_KEY_WIDTH = 52.0
_PLACEMENT_UNIT = 7.0


def tint(colour: str, strength: float) -> str:
    """A colour thinned with white; a `strength` of 1 leaves it as it is."""
    return "#" + bytes(round(255 - strength * (255 - part)) for part in bytes.fromhex(colour[1:])).hex()


def covering_picture(
    grid: Grid, colours: Mapping[Tile, str] | None = None, *, outlined: bool = True
) -> Drawing:
    """A grid with its tiles in their usual colours, or in `colours`. Open squares are ruled."""
    picture, shape = Drawing(len(grid[0]) * _UNIT, len(grid) * _UNIT), region_shape(grid, _UNIT)
    is_open = any("." in line for line in grid)
    picture.shape(shape, Style(WHITE, SOFT) if is_open else Style(WHITE if outlined else SOFT))
    if is_open:
        picture.items += grid_lines(grid, _UNIT, Style(stroke=RULE))
    for tile in tiles(grid):
        across, down = tile_span(tile.kind)
        fill = colours[tile] if colours else TILE_COLOURS[tile.kind]
        picture.box(
            tile.column * _UNIT + _GAP / 2,
            tile.row * _UNIT + _GAP / 2,
            across * _UNIT - _GAP,
            down * _UNIT - _GAP,
            Style(fill, INK if outlined else None),
            0.7 if outlined else 0,
        )
    return picture


def _pictures(grids: Sequence[Grid]) -> list[Drawing]:
    outlined = sum(len(grid) * len(grid[0]) for grid in grids) <= _MOST_SQUARES_OUTLINED
    return [covering_picture(grid, outlined=outlined) for grid in grids]


def _ray_colour(kind: str) -> str:
    return tint(_FEATURE_COLOURS[kind], 0.38)


def features_picture(covering: Grid, found: Sequence[Feature], *, key: bool = True) -> Drawing:
    """A covering with each feature in its kind's colour, its rays in a lighter shade, and plain bond pale."""
    colours = dict.fromkeys(tiles(covering), WASH)
    colours |= {tile: _ray_colour(feature.kind) for feature in found for ray in feature.rays for tile in ray}
    colours |= {tile: _FEATURE_COLOURS[feature.kind] for feature in found for tile in feature.tiles}
    picture = covering_picture(covering, colours)
    if not key:
        return picture
    present = {feature.kind for feature in found}
    entries = [
        (f"{kind} and its rays", [colour, _ray_colour(kind)])
        for kind, colour in _FEATURE_COLOURS.items()
        if kind in present
    ]
    x, y, side = picture.width + _UNIT, 0.0, 4.5
    for words, fills in [*entries, ("plain bond", [WASH])]:
        for place, fill in enumerate(fills):
            picture.box(x + place * (side + 1), y, side, side, Style(fill, INK), 0.7)
        picture.label(x + 2 * side + 3, y + side / 2, words, BODY, "start")
        y += _UNIT
    picture.width, picture.height = x + _KEY_WIDTH, max(picture.height, y)
    return picture


def gallery_svg(grids: Sequence[Grid], title: str = "") -> str:
    """Grids side by side, in rows that make a landscape page."""
    return picture_bytes(_pictures(grids), title, ".svg").decode()


def features_svg(covering: Grid, found: Sequence[Feature], title: str = "") -> str:
    """`features_picture` under a title."""
    return picture_bytes([features_picture(covering, found)], title, ".svg").decode()


def write_coverings(grids: Sequence[Grid], title: str, path: str | Path, *, overwrite: bool = False) -> Path:
    """Draw grids side by side as .svg, .pdf or .png."""
    return write_gallery(_pictures(grids), title, path, overwrite)


def write_features(
    grid: Grid, found: Sequence[Feature], title: str, path: str | Path, *, overwrite: bool = False
) -> Path:
    """Draw a grid as .svg, .pdf or .png, with its features if it has any."""
    return write_gallery(
        [features_picture(grid, found)] if found else _pictures([grid]), title, path, overwrite
    )


def _placement_picture(grid: Grid) -> Drawing:
    rows, columns = len(grid), len(grid[0]) if grid else 0
    picture = Drawing(columns * _PLACEMENT_UNIT, rows * _PLACEMENT_UNIT)
    for r, c in product(range(rows), range(columns)):
        picture.box(
            c * _PLACEMENT_UNIT, r * _PLACEMENT_UNIT, _PLACEMENT_UNIT, _PLACEMENT_UNIT, Style(WHITE, RULE)
        )
    for r, c in product(range(rows), range(columns)):
        if grid[r][c] in "<^":
            draw_tile(
                picture,
                "horizontal" if grid[r][c] == "<" else "vertical",
                c * _PLACEMENT_UNIT,
                r * _PLACEMENT_UNIT,
                _PLACEMENT_UNIT,
            )
    return picture


def write_placements(placements: Sequence[Grid], path: str | Path, *, overwrite: bool = False) -> Path:
    """Draw up to 2,000 placements from `list_balanced` on one sheet, as .svg, .pdf or .png."""
    check_count(len(placements))
    caption = f"Balanced placements: {len(placements):,}"
    return write_gallery([_placement_picture(grid) for grid in placements], caption, path, overwrite)
