"""What hints call tiles and places, in the current language.

A translation may rely on each of these phrases being the subject of its sentence, or standing after a colon.
"""

from collections.abc import Iterable

from tatami_maker.grid.board import Cell, Kind, Tile
from tatami_maker.language import _, ngettext, pgettext
from tatami_maker.puzzles.steps import ClueRef


def capital(text: str) -> str:
    """The text as the start of a sentence."""
    return text[:1].upper() + text[1:]


def joined(*sentences: str) -> str:
    """Sentences as a paragraph, each with its capital."""
    return " ".join(capital(sentence) for sentence in sentences if sentence)


def listed(items: Iterable[str]) -> str:
    """Such as "a, b and c". Items that have commas of their own are parted by semicolons."""
    *most, last = items
    if "," in last:
        return "; ".join((*most, last))
    return _("{most} and {last}").format(most=", ".join(most), last=last) if most else last


def square_name(square: Cell) -> str:
    """Such as "row 2, column 3"."""
    return pgettext("in a sentence", "row {row}, column {column}").format(
        row=square[0] + 1, column=square[1] + 1
    )


def point_name(point: Cell) -> str:
    """Such as "between rows 2-3 and columns 3-4"."""
    row, column = point
    return _("between rows {rows} and columns {columns}").format(rows=pair(row), columns=pair(column))


def pair(first: int) -> str:
    """Two neighbouring rows or columns, such as "2-3"."""
    return f"{first + 1}-{first + 2}"


def kind_name(kind: Kind) -> str:
    """Such as "an upright domino"."""
    if kind == "monomino":
        return _("a small tile")
    return _("a sideways domino") if kind == "horizontal" else _("an upright domino")


def tile_place(tile: Tile) -> str:
    """Such as "row 2, columns 3-4"."""
    if tile.kind == "horizontal":
        return _("row {row}, columns {columns}").format(row=tile.row + 1, columns=pair(tile.column))
    if tile.kind == "vertical":
        return _("rows {rows}, column {column}").format(rows=pair(tile.row), column=tile.column + 1)
    return square_name((tile.row, tile.column))


def tile_name(tile: Tile) -> str:
    """Such as "a sideways domino at row 2, columns 3-4"."""
    return _("{tile} at {place}").format(tile=kind_name(tile.kind), place=tile_place(tile))


def amount(count: int, kind: Kind) -> str:
    """Such as "2 upright dominoes" or "no small tiles"."""
    if kind == "monomino":
        some = ngettext("{count} small tile", "{count} small tiles", count)
        return some.format(count=count) if count else _("no small tiles")
    if kind == "horizontal":
        some = ngettext("{count} sideways domino", "{count} sideways dominoes", count)
        return some.format(count=count) if count else _("no sideways dominoes")
    some = ngettext("{count} upright domino", "{count} upright dominoes", count)
    return some.format(count=count) if count else _("no upright dominoes")


def plural(kind: Kind) -> str:
    """Such as "upright dominoes"."""
    if kind == "monomino":
        return pgettext("in a sentence", "small tiles")
    if kind == "horizontal":
        return pgettext("in a sentence", "sideways dominoes")
    return pgettext("in a sentence", "upright dominoes")


def line_names(clues: Iterable[ClueRef]) -> str:
    """Such as "rows 1 and 3 or column 2"."""
    ordered, names = sorted(clues), []
    if rows := [str(clue.at + 1) for clue in ordered if clue.line == "row"]:
        names.append(ngettext("row {numbers}", "rows {numbers}", len(rows)).format(numbers=listed(rows)))
    if columns := [str(clue.at + 1) for clue in ordered if clue.line == "column"]:
        name = ngettext("column {numbers}", "columns {numbers}", len(columns))
        names.append(name.format(numbers=listed(columns)))
    return _("{rows} or {columns}").format(rows=names[0], columns=names[1]) if len(names) > 1 else names[0]


def line_name(clue: ClueRef) -> str:
    """Such as "row 2"."""
    return (
        pgettext("in a sentence", "row {number}")
        if clue.line == "row"
        else pgettext("in a sentence", "column {number}")
    ).format(number=clue.at + 1)


def clue_says(clue: ClueRef, count: int) -> str:
    """What a clue asks for, as a sentence. For dominoes that cross its line, `count` is the squares left."""
    if clue.line == "set":
        return _("The list of tiles has {tiles}.").format(tiles=amount(count, clue.kind))
    if clue.is_shown:
        return _("The clue of {line} shows {tiles}.").format(
            line=line_name(clue), tiles=amount(count, clue.kind)
        )
    if count:
        sentence = _("The squares that the clue of {line} leaves over need {tiles}.")
    else:
        sentence = _("The clue of {line} leaves no square for {tiles}.")
    return sentence.format(line=line_name(clue), tiles=plural(clue.kind))


def too_many_cross(clue: ClueRef) -> str:
    """That the dominoes which cross a line take more squares than its clue leaves, as a sentence."""
    sentence = _("Too many {tiles} cross {line}: its clue needs those squares.")
    return sentence.format(tiles=plural(clue.kind), line=line_name(clue))


def four_meet(point: Cell) -> str:
    """The tatami rule broken at a point, as a sentence."""
    return _("Four tiles meet at the point {point}.").format(point=point_name(point))
