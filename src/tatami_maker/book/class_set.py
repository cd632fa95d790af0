"""Choosing a different puzzle for each pupil."""

from collections.abc import Iterator
from dataclasses import replace

from tatami_maker.book.selection import fair_puzzles
from tatami_maker.errors import InputError
from tatami_maker.grid import images, rectangle, region
from tatami_maker.puzzles import Puzzle, find_game, projections, solve
from tatami_maker.support.deadline import Deadline
from tatami_maker.support.notices import notify
from tatami_maker.support.progress import Progress, silent


def _turned_copies(puzzle: Puzzle) -> Iterator[Puzzle]:
    """The puzzle's rotations and mirror images that have its size. They have no id."""
    has_clues = puzzle.kind.has_clues
    for index, image in enumerate(images(solve(puzzle).solutions[0] if has_clues else puzzle.board)):
        if (len(image), len(image[0])) != puzzle.size:
            continue
        if has_clues:
            rows, columns = projections(image)
            yield replace(puzzle, board=region(image), rows=rows, columns=columns, id="")
        elif puzzle.tiles and index >= 4:  # These four are transposed.
            swapped = puzzle.tiles._replace(
                vertical=puzzle.tiles.horizontal, horizontal=puzzle.tiles.vertical
            )
            yield replace(puzzle, board=image, tiles=swapped, id="")
        else:
            yield replace(puzzle, board=image, id="")


def _with_copies(puzzles: list[Puzzle], count: int) -> list[Puzzle]:
    """The puzzles, and then turned copies of each in turn, until there are `count` different ones."""
    seen = {replace(puzzle, id="") for puzzle in puzzles}
    copies = [(rank, copy) for puzzle in puzzles for rank, copy in enumerate(_turned_copies(puzzle))]
    fresh = dict.fromkeys(
        copy for _rank, copy in sorted(copies, key=lambda pair: pair[0]) if copy not in seen
    )
    return [*puzzles, *fresh][:count]


def worksheet_puzzles(
    game: str,
    size: tuple[int, int],
    count: int = 1,
    *,
    difficulty: str | None = None,
    seed: int = 0,
    timeout: float | None = None,
    progress: Progress = silent,
) -> list[Puzzle]:
    """`count` different puzzles of one grade, easy unless told. Noku with no grade is one blank board.

    If a small board has too few, some are turned or mirrored copies of others.
    """
    kind = find_game(game)
    if kind.players == 2 and difficulty is None:
        return [Puzzle(kind.name, rectangle(*size))]
    grade, clock = difficulty or "easy", Deadline(timeout, "making the worksheets")
    found = fair_puzzles(kind, grade, size, count, seed, clock, progress)
    puzzles = found if len(found) == count else _with_copies(found, count)
    what = "{} {} puzzles on {}x{}".format(grade, kind.name, *size)
    if not puzzles:
        raise InputError(f"found no {what}", "choose a larger size or another `difficulty`", field="size")
    if len(puzzles) < count:
        cause = f"found only {len(puzzles)} different {what}, not {count}"
        raise InputError(cause, "choose a larger size, or give everyone the `same` puzzle", field="size")
    if len(found) < count:
        notify(f"found only {len(found)} {what}, so the other sheets are turned or mirrored copies of those")
    return puzzles
