"""Puzzles and hints as the player takes them. static/rules.js and static/board.js describe the same shapes.

A tile is `[kind, row, column]`, counted from 0, and a point is the top left corner of a square.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from tatami_maker.grid.board import KINDS, Cell
from tatami_maker.language import _
from tatami_maker.puzzles import THE_RULE, Puzzle
from tatami_maker.puzzles.ideas import IDEAS
from tatami_maker.puzzles.steps import Clash, ClueRef, LookAhead, Step


def puzzle_data(puzzle: Puzzle, solvable: bool) -> dict[str, Any]:
    """A puzzle, with its texts in the current language."""
    game = puzzle.kind
    content = [puzzle.game, puzzle.board, puzzle.rule, [count for clue, count in puzzle.clues]]
    if hidden := [at for at, clue in enumerate(puzzle.rows + puzzle.columns) if clue is None]:
        content.append(hidden)
    grades = {"easy": _("easy"), "medium": _("medium"), "hard": _("hard")}
    return {
        "key": hashlib.sha256(repr(tuple(content)).encode()).hexdigest()[:12],
        "id": puzzle.id,
        "game": game.name,
        "name": _(game.title),
        "title": puzzle.title,
        "task": game.task_of(replace(puzzle, unsolvable=False)),  # It must not give the answer away.
        "rules": [_(THE_RULE), *game.rules_of(puzzle)],
        "difficulty": grades.get(puzzle.difficulty or "", ""),
        "board": puzzle.board,
        "clues": [
            {"line": clue.line, "index": clue.at, "kind": clue.kind, "wants": count}
            for clue, count in puzzle.clues
            if clue.is_shown
        ],
        "kinds": [kind for kind in KINDS if game.has_monominoes or kind != "monomino"],
        "twoPlayers": game.players > 1,
        "rule": puzzle.rule,
        "solvable": solvable,
        # Offered on every puzzle of a game that has impossible ones, so that the offer gives nothing away.
        "mayBeImpossible": game.may_be_impossible or not solvable,
    }


def _corners(points: Iterable[Cell]) -> list[Cell]:
    return [(row + 1, column + 1) for row, column in points]


def _lines(clues: Iterable[ClueRef]) -> list[tuple[str, int]]:
    return list(dict.fromkeys((clue.line, clue.at) for clue in clues if clue.line != "set"))


def _clash(clash: Clash | None) -> dict[str, Any]:
    if clash is None:
        return {}
    # Any other clash is clearer from its point, or from the band along its clue's line.
    squares = clash.squares if clash.kind == "no tile" else ()
    return {"clashSquares": squares, "clashPoints": _corners(clash.points)}


def _reasons(trial: LookAhead) -> list[str]:
    """Why each tile is forced, after the numbers that the board shows on the tiles."""
    reasons, count = [], 0
    for step in trial.forced:
        first, count = count + 1, count + len(step.tiles)
        reasons.append(f"{first if first >= count else f'{first}–{count}'}: {step.sentence}")
    return reasons


def hint_data(step: Step) -> dict[str, Any]:
    """A step as pictures: where to look, each trial with its clash, and what follows."""
    idea = IDEAS.get(step.idea)
    lesson = [_(idea.lesson)] if idea and idea.grade else []  # The others, such as a mistake, teach nothing.
    looking = {"squares": step.squares, "points": _corners(step.points)}
    outcome = {
        "lay": step.tiles,
        "ruledOut": step.ruled_out,
        "takeBack": step.lifted,
        "rays": step.rays,
        "features": [step.feature] if step.feature else [],
        **_clash(step.clash),
        **({} if step.trials or not (step.tiles or step.lifted) else {"squares": ()}),  # The tiles show them.
    }
    if not step.trials:
        sketches = [{"text": step.sentence, "why": lesson, "lines": _lines(step.clues), **looking, **outcome}]
    else:
        tried = [trial.tile for trial in step.trials]
        sketches = [{"text": step.opening, "why": lesson, **looking}]
        for trial in step.trials:
            shown = {"trial": (trial.tile, *trial.tiles), "lines": _lines(trial.clash.clues)}
            sketches.append({"text": trial.sentence, "why": _reasons(trial), **shown, **_clash(trial.clash)})
        sketches.append(
            {"text": step.conclusion or step.sentence, **outcome, "ruledOut": [] if step.lifted else tried}
        )
    return {
        "name": step.name if lesson else "",
        "sketches": [{key: part for key, part in one.items() if part} for one in sketches if one["text"]],
    }
