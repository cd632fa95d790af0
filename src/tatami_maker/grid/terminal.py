"""Grids drawn in text."""

from collections.abc import Callable, Mapping, Sequence

from tatami_maker.grid.board import Cell, Grid, tiles

Paint = Callable[[Cell, str], str]
"""Given a square and text that lies on it, the text to print, perhaps with colour codes."""

_WIDEST = 30  # Squares. A wider drawing would wrap.
_JOINTS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # By which of the walls up, right, down and left meet there.
_FACES = {"o": "[{}]", "<": "[{} ", ">": " {}]", "^": "┌{}┐", "v": "└{}┘", ".": " {} ", "#": " {} "}
_PLAIN = str.maketrans("╵╶└╷│┌├╴┘─┴┐┤┬┼·", "++++|++++-+++++.")


def _unpainted(cell: Cell, text: str) -> str:
    return text


def draw(grid: Grid, *, ascii_only: bool = False, paint: Paint = _unpainted) -> str:
    """The tiles in outline with numbered rows and columns, and beside them the grid as a file would have it."""
    rows, columns = len(grid), len(grid[0])
    if columns > _WIDEST:
        return "\n".join(
            "".join(paint((row, at), line[at]) for at in range(columns)) for row, line in enumerate(grid)
        )
    owner: dict[Cell, object] = {
        (row, at): "open" for row, line in enumerate(grid) for at, letter in enumerate(line) if letter == "."
    }
    owner |= {cell: tile for tile in tiles(grid) for cell in tile.cells}

    def wall(one: Cell, other: Cell) -> bool:
        return owner.get(one) != owner.get(other)

    def joint(row: int, at: int) -> str:
        ring = [(row - 1, at - 1), (row - 1, at), (row, at), (row, at - 1)]
        return _JOINTS[sum(wall(ring[side], ring[(side + 1) % 4]) << side for side in range(4))]

    lines = ["    " + "".join(f"{at + 1:^3} " if columns <= 15 else f"{at + 1:>2} " for at in range(columns))]
    wide = 3 if columns <= 15 else 2
    for row in range(rows + 1):
        walls = [
            "─" * wide if wall((row - 1, at), (row, at)) else paint((row, at), " " * wide)
            for at in range(columns)
        ]
        lines.append("   " + "".join(joint(row, at) + text for at, text in enumerate([*walls, ""])))
        if row < rows:
            sides = [
                "│" if wall((row, at - 1), (row, at)) else paint((row, at), " ") for at in range(columns + 1)
            ]
            faces = [
                paint((row, at), f"{'·' if letter == '.' else '':^{wide}}")
                for at, letter in enumerate(grid[row])
            ]
            body = "".join(side + face for side, face in zip(sides, [*faces, ""], strict=True))
            lines.append(f"{row + 1:<3}{body}   {grid[row]}")
    text = "\n".join(line.rstrip() for line in lines)
    return text.translate(_PLAIN) if ascii_only else text


def draw_compact(
    grid: Grid, labels: Mapping[Cell, str], beside: Sequence[str] = (), under: Sequence[Sequence[str]] = ()
) -> list[str]:
    """A line for each row, with a label of up to two characters on some squares, and notes by rows and columns."""
    lines = ["    " + "".join(f"{at + 1:>3} " for at in range(len(grid[0])))]
    for row, line in enumerate(grid):
        faces = (
            _FACES[letter].format(labels.get((row, at), "·" if letter == "." else "").rjust(2))
            for at, letter in enumerate(line)
        )
        lines.append(f"{row + 1:>3} {''.join(faces)}  {beside[row] if beside else ''}")
    lines += [
        "    " + "".join(f"{note:>3} " for note in notes) for notes in zip(*under, strict=True) if any(notes)
    ]
    return [line.rstrip() for line in lines]
