"""A plain backtracking solver that shares nothing with the package, to judge what was read from a sheet."""

_BACK = {">": (0, -1), "v": (-1, 0)}


def _owner(grid, row, column):
    down, right = _BACK.get(grid[row][column], (0, 0))
    return row + down, column + right


def _four_meet(grid, row, column):
    squares = [(row - i, column - j) for i in (0, 1) for j in (0, 1)]
    return (
        min(row, column) > 0
        and all(grid[r][c] != "#" for r, c in squares)
        and len({_owner(grid, r, c) for r, c in squares}) == 4
    )


def coverings(board, row_ok=lambda number, line: True):
    """Every tatami covering that extends a board and whose rows pass `row_ok`."""
    grid, height, width = [list(line) for line in board], len(board), len(board[0])

    def extend(at):
        row, column = divmod(at, width)
        if column == 0 and row and not row_ok(row - 1, "".join(grid[row - 1])):
            return
        if row == height:
            yield tuple(map("".join, grid))
            return
        ways = [{}]
        if grid[row][column] == ".":
            ways = [{(row, column): "o"}]
            if column + 1 < width and grid[row][column + 1] == ".":
                ways.append({(row, column): "<", (row, column + 1): ">"})
            if row + 1 < height and grid[row + 1][column] == ".":
                ways.append({(row, column): "^", (row + 1, column): "v"})
        for way in ways:
            for (r, c), letter in way.items():
                grid[r][c] = letter
            if not _four_meet(grid, row, column):
                yield from extend(at + 1)
            for r, c in way:
                grid[r][c] = "."

    return list(extend(0))


def tomoku(beside, above, board=None):
    """Every covering with these (dominoes, monominoes) in each row and each column. None allows any."""

    def meets(clue, line, domino):
        return clue is None or [line.count(domino), line.count("o")] == list(clue)

    found = coverings(
        board or ["." * len(above)] * len(beside), lambda row, line: meets(beside[row], line, "<")
    )
    return [
        grid
        for grid in found
        if all(meets(clue, line, "^") for clue, line in zip(above, zip(*grid, strict=True), strict=True))
    ]


def most_monominoes(board):
    """The most that can lie on a board at once, whatever else is laid. Dominoes only ever take their room."""
    grid = [list(line) for line in board]
    free = [(row, column) for row, line in enumerate(board) for column, at in enumerate(line) if at == "."]
    points = [(row, column) for row in range(1, len(grid)) for column in range(1, len(grid[0]))]

    def breaks_the_rule(row, column):
        near = (point for point in points if point[0] - row in (0, 1) and point[1] - column in (0, 1))
        return any(
            all(grid[r - i][c - j] != "." for i in (0, 1) for j in (0, 1)) and _four_meet(grid, r, c)
            for r, c in near
        )

    def extend(index, laid, best):
        if laid + len(free) - index <= best or index == len(free):
            return max(best, laid)
        row, column = free[index]
        grid[row][column] = "o"
        if not breaks_the_rule(row, column):
            best = extend(index + 1, laid + 1, best)
        grid[row][column] = "."
        return extend(index + 1, laid, best)

    return "".join(board).count("o") + extend(0, 0, 0)
