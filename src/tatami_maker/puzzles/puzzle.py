"""A puzzle, and the interface of the game that it belongs to. The games themselves are in `games`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from tatami_maker.errors import InputError, suggest
from tatami_maker.grid.board import KINDS, Grid, Tile, TileSet, area, images
from tatami_maker.grid.parser import Sketch
from tatami_maker.grid.sampling import Rng
from tatami_maker.grid.text import check_board, checked_grid
from tatami_maker.language import N_, _
from tatami_maker.puzzles.ideas import IDEAS
from tatami_maker.puzzles.recipe import Recipe, Supply
from tatami_maker.puzzles.steps import ClueRef, Line, Step
from tatami_maker.support.deadline import Deadline

THE_RULE = N_("Four tiles must never meet at a point.")
DIFFICULTIES = ("easy", "medium", "hard")
NOKU_RULES = ("plain", "completable")

Size = tuple[int, int]
Stage = Literal["playing", "faulty", "solved", "won"]
"""A board with a fault on it is "faulty". Only a game for two is "won"."""


class Clue(NamedTuple):
    """The squares of one row or column that each kind of tile covers."""

    vertical: int
    horizontal: int
    monomino: int


Clues = tuple[Clue | None, ...]
"""The clues of all the rows, or of all the columns. None is a hidden clue."""


class Solution(NamedTuple):
    """What an answer key shows. `status` is that of an `Answer`, or "moves" with every move that wins."""

    status: str
    covering: Grid | None
    moves: tuple[Tile, ...] = ()
    reason: str = ""  # Why a puzzle that is meant to be impossible is so.


class LineOfReasoning(NamedTuple):
    """How much reasoning a puzzle takes."""

    steps: int
    look_aheads: int  # The most tiles that any one hint tries.
    trials: int  # The tiles tried in all.
    score: int  # Higher is harder: easy is below 100, medium below 200, and hard below 300.


def projections(grid: Grid) -> tuple[tuple[Clue, ...], tuple[Clue, ...]]:
    """The Tomoku clues of a grid's rows and of its columns."""
    text, width = "".join(grid).replace("v", "^").replace(">", "<"), len(grid[0])
    lines = [text[start : start + width] for start in range(0, len(text), width)]
    lines += [text[column::width] for column in range(width)]
    clues = tuple(Clue(line.count("^"), line.count("<"), line.count("o")) for line in lines)
    return clues[: len(grid)], clues[len(grid) :]


@dataclass(frozen=True)
class Puzzle:
    """What the player is given. Making one that breaks its game's rules raises `InputError`."""

    game: str  # A key of ALL_GAMES.
    board: Grid  # The region and any given tiles.
    rows: Clues = ()  # Tomoku only, top to bottom.
    columns: Clues = ()  # Tomoku only, left to right.
    tiles: TileSet | None = None  # Exactly the tiles of the finished covering, given ones included.
    title: str = ""
    difficulty: str | None = None  # One of DIFFICULTIES.
    id: str = ""  # `remake` makes the puzzle again from this.
    rule: str = "plain"  # Noku only: one of NOKU_RULES.
    unsolvable: bool = False  # The point of the puzzle is to see why it cannot be finished.

    def __post_init__(self) -> None:
        tidy = {
            "game": find_game(self.game).name,
            "board": tuple(self.board),
            "rows": tuple(clue and Clue(*clue) for clue in self.rows),
            "columns": tuple(clue and Clue(*clue) for clue in self.columns),
            "tiles": self.tiles and TileSet(*self.tiles),
            "difficulty": choose(self.difficulty, DIFFICULTIES, "difficulty") if self.difficulty else None,
            "rule": choose(self.rule, NOKU_RULES, "Noku rule"),
        }
        for name, value in tidy.items():
            object.__setattr__(self, name, value)
        check_board(self.board)
        self.kind.check_clues(self)
        self._check_tiles()
        if self.rule != "plain" and "rule" not in self.kind.options:
            raise InputError(
                f"only {' and '.join(games_with('rule'))} has a rule to choose",
                f"remove it from this {self.game} puzzle",
                field="rule",
            )

    @property
    def kind(self) -> "Game":
        """Its game."""
        return ALL_GAMES[self.game]

    @property
    def exact_tiles(self) -> TileSet | None:
        """The tiles of the finished covering, given ones included, if its list or its clues state them."""
        for lines in (self.rows, self.columns):
            if lines and all(lines):
                vertical, horizontal, monominoes = map(sum, zip(*filter(None, lines), strict=True))
                return TileSet(monominoes, vertical // 2, horizontal // 2)
        return self.tiles

    @property
    def size(self) -> tuple[int, int]:
        """The rows and columns of the board."""
        return len(self.board), len(self.board[0])

    @property
    def printed_clues(self) -> tuple[tuple[tuple[int, int] | None, ...], ...]:
        """The rows' and the columns' clues as a sheet shows them: dominoes along the line, then monominoes."""
        return (
            tuple(clue and (clue.horizontal // 2, clue.monomino) for clue in self.rows),
            tuple(clue and (clue.vertical // 2, clue.monomino) for clue in self.columns),
        )

    @property
    def clues(self) -> list[tuple[ClueRef, int]]:
        """Each count that it states, with the number of tiles that lie in that line or cross it."""
        lines: list[tuple[Line, int, tuple[int, int, int]]] = []
        for at, clue in enumerate(self.rows):
            lines += [("row", at, (clue.horizontal // 2, clue.vertical, clue.monomino))] if clue else []
        for at, clue in enumerate(self.columns):
            lines += [("column", at, (clue.horizontal, clue.vertical // 2, clue.monomino))] if clue else []
        if self.tiles:
            lines.append(("set", 0, (self.tiles.horizontal, self.tiles.vertical, self.tiles.monominoes)))
        return [
            (ClueRef(line, at, kind), number)
            for line, at, numbers in lines
            for kind, number in zip(KINDS, numbers, strict=True)
        ]

    def _check_tiles(self) -> None:
        cause, fix = "the lazy paver has dominoes only", 'remove the monominoes, or set game = "consultant"'
        if not self.kind.has_monominoes and (at := "".join(self.board).find("o")) >= 0:
            row, column = divmod(at, self.size[1])
            raise InputError(f"the board, line {row + 1}, column {column + 1}: {cause}", fix)
        if not self.kind.has_monominoes and self.tiles and self.tiles.monominoes:
            raise InputError(cause, fix)
        if self.tiles is None:
            return
        if not self.kind.takes_tile_set:
            raise InputError(f"{self.game} takes no set of tiles", "remove it")
        if min(self.tiles) < 0 or self.tiles.area != area(self.board):
            raise InputError(
                f"{self.tiles} cover {self.tiles.area} squares, but the board has {area(self.board)}",
                "count every tile, given ones included, each number 0 or more",
            )


class Game(ABC):
    """A game's texts and its behaviour. The stored texts are English; show them through `language._`."""

    name: str  # In files, ids and commands.
    title: str
    task: str  # One line, to stand under a puzzle.
    rules: tuple[str, ...]  # Short paragraphs for a child, apart from the tatami rule itself.
    drawing_advice = "Shape the board with Region. The tiles that you lay are there at the start."
    solving_note = ""  # What to say beside a covering of the board, if that is not the game's answer.
    other_names: tuple[str, ...] = ()
    options: tuple[str, ...] = ()  # The options of generating that not every game has.
    tries = 1500  # The misses in a row after which generating gives up.
    players = 1
    grades: tuple[str | None, ...] = DIFFICULTIES  # None is an open game. The first is the usual one.
    has_monominoes = True
    takes_tile_set = True  # A puzzle may list exactly the tiles to use.
    gives_tiles = False  # Its generated puzzles start with tiles on the board.
    is_deduced = True  # A generated puzzle has one solution or none, and is graded by its reasoning.
    must_be_unique = False  # A second solution spoils a puzzle.
    asks_if_possible = False  # "It cannot be done" is always a fair answer.
    example: Grid = ("o<>^", "<>^v", "^ov^", "v<>v")  # A small solution to illustrate the rules with.
    ideas = tuple(key for key, idea in IDEAS.items() if idea.grade and not idea.needs_clues)
    sizes: Mapping[str, tuple[Size, ...]] = {  # The boards that suit each grade on paper.
        "easy": ((6, 6), (7, 8)),
        "medium": ((8, 8), (8, 9)),
        "hard": ((9, 9), (10, 10)),
    }

    @abstractmethod
    def generate(self, recipe: Recipe, rng: Rng, clock: Deadline) -> Puzzle | None:
        """One random try at a puzzle."""

    @abstractmethod
    def grade(self, puzzle: Puzzle, clock: Deadline) -> str | None:
        """One of `DIFFICULTIES`, or None if the puzzle has no grade."""

    @abstractmethod
    def measure(self, puzzle: Puzzle, clock: Deadline) -> LineOfReasoning:
        """How long and how hard the explanation is."""

    @abstractmethod
    def measure_if_good(self, puzzle: Puzzle, clock: Deadline) -> LineOfReasoning | None:
        """`measure`, or None if the puzzle would be no pleasure to play."""

    @abstractmethod
    def needs(self, puzzle: Puzzle) -> Supply:
        """The parts that are enough to play a puzzle."""

    @abstractmethod
    def status(self, puzzle: Puzzle, grid: Grid) -> Stage:
        """Where play stands."""

    @abstractmethod
    def refusal(self, puzzle: Puzzle, grid: Grid, tile: Tile) -> str | None:
        """Why a tile cannot be laid next, or None if it can."""

    @abstractmethod
    def answer(self, puzzle: Puzzle, timeout: float | None = None) -> Solution | None:
        """What an answer key shows; None for an open game."""

    @abstractmethod
    def explain(self, puzzle: Puzzle, clock: Deadline) -> Iterator[Step]:
        """Every step of the answer."""

    @abstractmethod
    def hint(self, puzzle: Puzzle, grid: Grid, timeout: float | None) -> list[Step]:
        """The next idea on a grid that breaks no rule."""

    @abstractmethod
    def stored_hints(self, puzzle: Puzzle) -> tuple[list[Step], bool]:
        """The hints for a page that has no solver, and whether they lead to the only solution."""

    def variations(self, recipe: Recipe, supply: Supply) -> list[Recipe]:
        """The recipes that make varied puzzles with footholds, for the board and the grade of a plain one."""
        return [recipe]

    def catalogue(self, recipe: Recipe, clock: Deadline) -> list[int] | None:
        """A number for each of a recipe's puzzles, if they can all be listed."""
        return None

    def listed(self, recipe: Recipe, number: int, clock: Deadline) -> Puzzle | None:
        """The puzzle with a number from `catalogue`."""
        return None

    def has_one_puzzle(self, recipe: Recipe) -> bool:
        """Whether the recipe's puzzle is simply its region."""
        return not (self.is_deduced or recipe.difficulty or recipe.counts or recipe.equal)

    def check_recipe(self, recipe: Recipe) -> None:
        """Refuse a recipe that no try could satisfy."""
        for option in recipe.options:
            if option not in self.options:
                cause = f"`{option}` is an option of {' and '.join(games_with(option))}, not of {self.name}"
                raise InputError(cause, "leave it out", field=option)
        if recipe.blanks and 2 * recipe.blanks > area(recipe.region):
            most = area(recipe.region) // 2
            raise InputError(
                f"`blanks` is {recipe.blanks}, over half the board", f"use at most {most}", field="blanks"
            )

    def check_clues(self, puzzle: Puzzle) -> None:
        """Refuse rows and columns that do not suit the board."""
        if puzzle.rows or puzzle.columns:
            raise InputError("only tomoku has rows and columns", 'remove them, or set game = "tomoku"')

    def check_move(self, laid: int, lifted: int) -> None:  # noqa: B027
        """Refuse a move that lays or lifts too many tiles."""

    def from_file(self, board: Sketch | None) -> Puzzle:
        """The puzzle of a file that has no rows and columns."""
        if board is None:
            raise InputError(
                "it needs a board", 'draw one row a line between board = """ and """', field="board"
            )
        return Puzzle(self.name, checked_grid(board))

    def from_drawing(self, grid: Grid, rule: str = "plain") -> Puzzle:
        """The puzzle that a drawing made after `drawing_advice` stands for."""
        return Puzzle(self.name, grid, rule=rule)

    def is_open(self, puzzle: Puzzle) -> bool:
        """Whether it is a board for two to play on, with no answer to find."""
        return False

    def is_solvable(self, puzzle: Puzzle, timeout: float | None = None) -> bool:
        """Whether play can reach its aim."""
        return True

    def task_of(self, puzzle: Puzzle) -> str:
        """What a puzzle asks, in a line or two of the current language."""
        exact = _("Cover the board with exactly these tiles. Do not turn the dominoes.")
        task = exact if puzzle.tiles else _(self.task)
        if puzzle.unsolvable and not self.asks_if_possible:
            return task + " " + _("If it cannot be done, find out why.")
        return task

    def rules_of(self, puzzle: Puzzle) -> list[str]:
        """The paragraphs of rules that a puzzle needs beside `THE_RULE`, in the current language."""
        return [_(rule) for rule in self.rules]

    def remark(self, puzzle: Puzzle, status: str) -> str:
        """What to tell the author of a puzzle whose `Answer` has this status."""
        if status == "multiple" and self.must_be_unique:
            return "Another covering has the same clues. Change a few tiles to leave only one."
        if status == "none" and self.may_be_impossible:
            return "The answer is that it cannot be finished."
        return "Nobody can solve this puzzle." if status == "none" else ""

    @property
    def may_be_impossible(self) -> bool:
        """Whether some of its puzzles are made to have no solution."""
        return "unsolvable" in self.options

    @property
    def sample(self) -> tuple[Puzzle, Grid] | None:
        """A small puzzle and its solution, to illustrate the rules with."""
        return (self.from_drawing(self.example), self.example) if self.is_deduced else None


ALL_GAMES: dict[str, Game] = {}
"""Each game by its name. Importing the package fills it from `games`."""


def choose(word: str, choices: Sequence[str], what: str, field: str | None = None) -> str:
    """The one of `choices` that `word` spells, in any letter case. A game also answers to its other names."""
    name = "-".join(word.lower().replace("_", " ").split()).removeprefix("the-")
    name = next((game.name for game in ALL_GAMES.values() if name in game.other_names), name)
    if name not in choices:
        raise InputError(f"there is no {what} {word!r}", suggest(name, choices), field=field)
    return name


def find_game(word: str) -> Game:
    """The game that a word names."""
    return ALL_GAMES.get(word) or ALL_GAMES[choose(word, list(ALL_GAMES), "game", "game")]


def games_with(option: str) -> tuple[str, ...]:
    """The names of the games that have an option of generating."""
    return tuple(game.name for game in ALL_GAMES.values() if option in game.options)


def _images(puzzle: Puzzle) -> list[tuple[Grid, Clues, Clues, TileSet | None]]:
    """The board, the clues and the set of tiles in each rotation and mirror image."""
    rows, columns, listed = puzzle.rows, puzzle.columns, puzzle.tiles
    turned_rows, turned_columns = (
        tuple(clue and Clue(clue.horizontal, clue.vertical, clue.monomino) for clue in clues)
        for clues in (columns, rows)
    )
    turned_tiles = listed and TileSet(listed.monominoes, listed.horizontal, listed.vertical)
    clues = [
        (down[::flip], across[::mirror], counts)
        for down, across, counts in ((rows, columns, listed), (turned_rows, turned_columns, turned_tiles))
        for mirror in (1, -1)
        for flip in (1, -1)
    ]
    return [(board, *rest) for board, rest in zip(images(puzzle.board), clues, strict=True)]


def symmetry_key(puzzle: Puzzle) -> tuple:
    """A value that two puzzles share exactly when one is a rotation or mirror image of the other."""
    return puzzle.game, puzzle.rule, frozenset(_images(puzzle))


def turned_copies(puzzle: Puzzle) -> list[Puzzle]:
    """The puzzle's other rotations and mirror images that have its size. They have no id."""
    return [
        replace(puzzle, board=board, rows=rows, columns=columns, tiles=listed, id="")
        for board, rows, columns, listed in list(dict.fromkeys(_images(puzzle)))[1:]
        if len(board) == len(puzzle.board)
    ]
