"""Puzzles that plain counting shows to be impossible, before any tile is laid."""

from typing import NamedTuple

from tatami_maker.grid.board import Cell, Kind
from tatami_maker.grid.flood import components
from tatami_maker.grid.propagation import settle
from tatami_maker.language import _, ngettext
from tatami_maker.puzzles import words
from tatami_maker.puzzles.ideas import IDEAS
from tatami_maker.puzzles.model import model
from tatami_maker.puzzles.puzzle import Puzzle
from tatami_maker.puzzles.steps import Clash, Step

_FIELDS: tuple[Kind, ...] = ("vertical", "horizontal", "monomino")


class Argument(NamedTuple):
    """A proof in one step, and the grade of a puzzle that needs it."""

    grade: str
    step: Step


def _argument(puzzle: Puzzle, grade: str, clash: Clash) -> Argument:
    deduction, name = "clash" if grade == "easy" else "colouring", _(IDEAS["clash"].name)
    return Argument(
        grade,
        Step(
            deduction, clash.sentence, puzzle.board, idea="clash", name=name, clues=clash.clues, clash=clash
        ),
    )


def _unequal_totals(puzzle: Puzzle) -> Clash | None:
    """The rows and the columns of a Tomoku count the same tiles."""
    if not all(puzzle.rows + puzzle.columns):
        return None
    for field, kind in enumerate(_FIELDS):
        by_rows, by_columns = (
            sum(clue[field] for clue in clues if clue) for clues in (puzzle.rows, puzzle.columns)
        )
        if by_rows != by_columns:
            sentence = _(
                "The rows give {tiles} {by_rows} squares in all, but the columns give them {by_columns}."
            )
            clues = tuple(clue for clue, _number in puzzle.clues if clue.kind == kind)
            text = sentence.format(tiles=words.plural(kind), by_rows=by_rows, by_columns=by_columns)
            return Clash("no room", text, clues=clues)
    return None


def _in_part(part: list[Cell], is_whole: bool, sentence: str) -> Clash:
    where = _("Look at the part of the board that begins at {square}.").format(
        square=words.square_name(min(part))
    )
    return Clash("no room", words.joined("" if is_whole else where, sentence), tuple(part))


def counting_argument(puzzle: Puzzle) -> Argument | None:
    """Why a puzzle is impossible, if the totals of its clues, an odd area or a chessboard colouring shows it."""
    if clash := _unequal_totals(puzzle):
        return _argument(puzzle, "easy", clash)
    if puzzle.kind.has_monominoes:
        return None
    squares = [
        (row, at) for row, line in enumerate(puzzle.board) for at, mark in enumerate(line) if mark == "."
    ]
    parts = list(components(squares))
    for part in parts:
        if len(part) % 2:
            sentence = ngettext(
                "There is {count} square to cover, and a domino needs two.",
                "There are {count} squares to cover. Each domino covers two, so one square is always left over.",
                len(part),
            )
            return _argument(
                puzzle, "easy", _in_part(part, len(parts) == 1, sentence.format(count=len(part)))
            )
    for part in parts:
        dark = sum((row + column) % 2 for row, column in part)
        if 2 * dark != len(part) and settle(*model(puzzle)):  # Forced tiles that clash are a plainer reason.
            sentence = _(
                "Colour the squares like a chessboard. Each domino covers a light square and a dark one, but there "
                "are {light} light and {dark} dark."
            ).format(light=len(part) - dark, dark=dark)
            return _argument(puzzle, "medium", _in_part(part, len(parts) == 1, sentence))
    return None
