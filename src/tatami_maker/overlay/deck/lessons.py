"""The rule cards: what each says, and the small boards that it shows."""

from dataclasses import dataclass
from typing import NamedTuple

from tatami_maker.grid import Cell, Grid
from tatami_maker.language import N_
from tatami_maker.puzzles import ALL_GAMES


class Example(NamedTuple):
    """A small board with its given tiles, and the same board with the player's tiles too."""

    board: Grid
    laid: Grid | None = None
    is_right: bool | None = None  # Earns a tick or a cross.
    point: Cell | None = None  # Ringed. It is named by the square above and to the left of it.


@dataclass(frozen=True)
class Lesson:
    """One rule card. The texts are English; show them through `language._`."""

    key: str  # A game's name, or an idea's.
    title: str
    lines: tuple[str, ...]
    examples: tuple[Example, ...]
    exercise: str = ""  # To do on the real board.


_EMPTY = ("...",) * 3
_PINWHEEL = ("<>^", "^ov", "v<>")
_RAY = ("..^..", "<>v..", ".....", ".....", ".....")
_PATH = ("...#", ".#..", "....")
_CORNER = ("o..", "...", "...")

_LESSONS = (
    Lesson(
        "rule",
        N_("The one rule"),
        (N_("Four tiles must never meet at a point."), N_("Two or three may.")),
        (Example(("..",) * 2, ("oo", "<>"), True, (0, 0)), Example(("..",) * 2, ("oo", "oo"), False, (0, 0))),
        N_(
            "Lay four small tiles round one point. The last will not lie flat! Swap two of them for a domino."
        ),
    ),
    Lesson(
        "ray",
        N_("The ray"),
        (
            N_("Two tiles have corners at the ring. Two more would make four, so one domino must go there."),
            N_("It forces another, and another: a ray!"),
        ),
        (Example(_RAY, point=(1, 1)), Example(_RAY, ("..^..", "<>v^.", ".<>v^", "..<>v", "...<>"), True)),
        N_("Lay the two dark dominoes. Start at the ring, and follow the ray to the edge."),
    ),
    Lesson(
        "tomoku",
        ALL_GAMES["tomoku"].title,
        (
            N_("Cover the board to match every clue."),
            N_("A row's clue counts its sideways dominoes and its small tiles."),
            N_("A column's clue counts its upright dominoes and its small tiles."),
            N_("The clues count the given tiles too."),
        ),
        (Example(("....",) * 4, ("o<>^", "<>^v", "^ov^", "v<>v")),),
        N_("Lay these tiles, and check each clue."),
    ),
    Lesson(
        "oku",
        ALL_GAMES["oku"].title,
        (
            N_("Cover the board with exactly the tiles shown."),
            N_("Sideways dominoes stay sideways, and upright ones stay upright. There may be several ways."),
        ),
        (Example(_EMPTY, _PINWHEEL, True),),
        N_("Take these five tiles, and find another way to make a square."),
    ),
    Lesson(
        "lazy-paver",
        ALL_GAMES["lazy-paver"].title,
        (
            N_("Cover the board with dominoes only: no small tiles!"),
            N_("A striped square is no tile, so three tiles may meet beside it."),
        ),
        (Example(_PATH), Example(_PATH, ("<>^#", "^#v^", "v<>v"), True)),
        N_("Start with a square that only one domino can cover."),
    ),
    Lesson(
        "consultant",
        ALL_GAMES["consultant"].title,
        (
            N_("Cover the rest of the board without moving the dark tiles."),
            N_("Take care: some cannot be done! Then you win by showing why."),
        ),
        (
            Example(("<>.", ".o.", "..."), _PINWHEEL, True),
            Example(("o..", ".o.", "..."), None, False, (0, 0)),
        ),
        N_("Set up the second picture. Why must four tiles meet at the ring?"),
    ),
    Lesson(
        "noku",
        ALL_GAMES["noku"].title,
        (
            N_("Two players take turns to lay any one tile. Whoever cannot move loses."),
            N_("On a Noku card it is your turn. Find a move that wins, whatever the other player does."),
        ),
        (Example(("<>^", "..v", "o<>")), Example(("<>^", "..v", "o<>"), ("<>^", "<>v", "o<>"), True)),
        N_("Found your move? Play it out against a friend."),
    ),
    Lesson(
        "look-ahead",
        N_("Look ahead"),
        (
            N_("Nothing is forced? Find a place with only two or three ways to go on."),
            N_("Try one and follow it. If it breaks a rule, go back: it must be another."),
        ),
        (
            Example(_CORNER, ("o..", ".o.", "..."), False, (0, 0)),
            Example(_CORNER, ("o..", "<>.", "..."), True),
        ),
        N_("Put a coin on the tile that you are trying, so that you can find your way back."),
    ),
)

LESSONS = {lesson.key: lesson for lesson in _LESSONS}
