"""Tomoku clues as a file has them: three numbers a line as the paper counts, or two as a sheet prints them."""

import re

from tatami_maker.errors import InputError
from tatami_maker.grid.board import Grid, area, rectangle, transpose
from tatami_maker.grid.text import check_size
from tatami_maker.puzzles.puzzle import Clue, Clues, Puzzle

_TRIPLE = "three whole numbers: [vertical, horizontal, monomino]"
_PAIR = "two whole numbers: [dominoes, monominoes]"


def is_whole(value: object) -> bool:
    """Whether a TOML value is a whole number."""
    return type(value) is int or (type(value) is float and value.is_integer())


def _numbers(clue: object) -> list[int] | None:
    if isinstance(clue, str):
        words = re.findall(r"[^\s,;\[\]()]+", clue)
        return list(map(int, words)) if all(re.fullmatch(r"-?[0-9]{1,6}", word) for word in words) else None
    return list(map(int, clue)) if isinstance(clue, list) and all(map(is_whole, clue)) else None


def _is_hidden(clue: object) -> bool:
    return "?" in str(clue) and not str(clue).strip("?[](),;'\" \t")


def _lines(value: object, line: str) -> list[list[int] | None]:
    """The numbers of each line's clue, from a list or from a text with a clue on each line. None is hidden."""
    if isinstance(value, str):
        value = [text for text in value.splitlines() if text.strip(" \t,;")]
    if not isinstance(value, list):
        raise InputError(f"{line}s must be a list", f"write {line}s = [[1, 0], [0, 2]]", field=f"{line}s")
    clues = [_numbers(clue) for clue in value]
    lengths = [len(clue) for clue in clues if clue]
    pairs, triples = lengths.count(2), lengths.count(3)
    usual = 2 if pairs > triples else 3
    for number, (typed, clue) in enumerate(zip(value, clues, strict=True), 1):
        if not _is_hidden(typed) and (clue is None or len(clue) != usual):
            shape = f"{_PAIR}, or {_TRIPLE}" if not pairs + triples else _PAIR if usual == 2 else _TRIPLE
            raise InputError(
                f"{line} {number} is {str(typed).strip()[:40]}",
                f'write {shape}, or "?" for the whole clue',
                field=f"{line}s",
            )
    return clues


def _clue(numbers: list[int] | None, line: str, number: int, length: int) -> Clue | None:
    if numbers is None:
        return None
    if len(numbers) == 3:
        return Clue(*numbers)
    dominoes, monominoes = numbers
    crossing = length - 2 * dominoes - monominoes
    if min(*numbers, crossing) < 0:
        raise InputError(
            f"{line} {number} is {numbers}, which takes {length - crossing} squares, but the {line} has {length}",
            f"give the whole dominoes that lie along the {line}, then its monominoes, each 0 or more",
            field=f"{line}s",
        )
    return (
        Clue(crossing, 2 * dominoes, monominoes)
        if line == "row"
        else Clue(2 * dominoes, crossing, monominoes)
    )


def read_clues(rows: object, columns: object, board: Grid | None) -> tuple[Clues, Clues]:
    """The clues of the rows and of the columns, from the values of a file's two keys."""
    down, across = _lines(rows, "row"), _lines(columns, "column")
    if bool(down) != bool(across):
        missing = "columns" if down else "rows"
        raise InputError(
            "a tomoku needs rows and columns", f"add {missing} = [[1, 0], [0, 2]]", field=missing
        )
    if not down:
        return (), ()
    check_size(len(down), len(across), "the board")
    board = board or rectangle(len(down), len(across))
    _check_number(board, len(down), len(across))

    def clues(typed: list[list[int] | None], line: str, lines: Grid) -> Clues:
        return tuple(_clue(one, line, at + 1, area((lines[at],))) for at, one in enumerate(typed))

    return clues(down, "row", board), clues(across, "column", transpose(board))


def _check_number(board: Grid, rows: int, columns: int) -> None:
    if (rows, columns) != (len(board), len(board[0])):
        raise InputError(
            f"the clues are for {rows}x{columns} squares, but the board is {len(board)}x{len(board[0])}",
            'give each row and column a clue, or "?" to hide it',
        )


def check_sums(puzzle: Puzzle) -> None:
    """Refuse a clue that does not add up to the squares of its line."""
    _check_number(puzzle.board, len(puzzle.rows), len(puzzle.columns))
    axes = (
        ("row", puzzle.rows, puzzle.board, "horizontal"),
        ("column", puzzle.columns, zip(*puzzle.board, strict=True), "vertical"),
    )
    for name, clues, lines, along in axes:
        for number, (clue, line) in enumerate(zip(clues, lines, strict=True), 1):
            length = len(line) - line.count("#")
            if clue and (min(clue) < 0 or sum(clue) != length):
                raise InputError(
                    f"{name} {number} is {list(clue)}, which adds up to {sum(clue)}, "
                    f"but the {name} has {length} squares",
                    "give the squares covered by [vertical, horizontal, monomino], each 0 or more",
                )
            if clue and getattr(clue, along) % 2:
                raise InputError(
                    f"{name} {number} is {list(clue)}, but {along} dominoes cover an even number of a {name}'s squares",
                    "count squares, in the order [vertical, horizontal, monomino]",
                )


def check_room(puzzle: Puzzle) -> None:
    """Refuse a clue for which the blanks and the given tiles of its line leave no room."""
    if puzzle.board == rectangle(*puzzle.size):
        return
    boards = {"row": puzzle.board, "column": transpose(puzzle.board)}
    for (name, board), clues in zip(boards.items(), puzzle.printed_clues, strict=True):
        for at, (line, clue) in enumerate(zip(board, clues, strict=False)):
            if clue is None:
                continue
            dominoes, monominoes = clue[0] - line.count("<"), clue[1] - line.count("o")
            beside = (*board[max(0, at - 1) : at], *board[at + 1 : at + 2])
            crossable = sum(
                square == "." and "." in others for square, *others in zip(line, *beside, strict=True)
            )
            crossing = line.count(".") - 2 * dominoes - monominoes
            if not (0 <= dominoes <= line.count("..") and monominoes >= 0 and 0 <= crossing <= crossable):
                raise InputError(
                    f"the clue of {name} {at + 1}, {list(clue)} as [dominoes, monominoes], does not fit that {name}",
                    "count the given tiles in the clue, and leave room round the blanks",
                    field=f"{name}s",
                )
