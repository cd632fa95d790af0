"""The ideas that explanations use, each with a lesson and an example. No step uses any other."""

from dataclasses import dataclass

from tatami_maker.language import N_


@dataclass(frozen=True)
class Idea:
    """The texts are English; show them through `language._`. `examples.example(key)` has a step that uses it."""

    name: str
    lesson: str
    grade: str | None = "easy"  # The grade that first needs it. None is for a step that is not reasoning.
    needs_clues: bool = False  # It arises only in a puzzle with clues or a list of tiles.


IDEAS = {
    "only tile": Idea(
        N_("only one tile"),
        N_(
            "Every square must be covered. Pick a square and think of each tile that could cover it. If all but "
            "one are blocked, by other tiles, by the edge or by a clue, lay that one."
        ),
    ),
    "point": Idea(
        N_("four corners"),
        N_(
            "Four tiles must never meet at a point, so at every point one domino must cover two of the four "
            "squares. When two tiles side by side both have a corner at a point, that domino must lie on the "
            "other two squares."
        ),
    ),
    "bricks": Idea(
        N_("bricks"),
        N_(
            "Where two dominoes meet end to end, the next one must lie across the join, like a brick in a wall. "
            "That makes new joins, so a whole patch of bricks follows."
        ),
    ),
    "ray": Idea(
        N_("ray"),
        N_(
            "Where a sideways domino and an upright domino touch, the rule forces another domino, and then "
            "another, sideways and upright in turn. This staircase is a ray. It runs on until it reaches the "
            "edge or a blank, so lay it all in one go."
        ),
    ),
    "loner": Idea(
        N_("loner"),
        N_("A loner is a single small tile at the edge with a ray that starts beside it."),
    ),
    "vee": Idea(
        N_("vee"),
        N_(
            "A vee is two small tiles side by side at the edge. A domino must lie along them, and two rays leave "
            "it like the arms of a V."
        ),
    ),
    "bidimer": Idea(
        N_("bidimer"),
        N_(
            "A bidimer is two dominoes that lie side by side along their whole length. A ray leaves each of its "
            "four corners, unless the edge is in the way."
        ),
    ),
    "vortex": Idea(
        N_("vortex"),
        N_(
            "A small tile away from the edge always has four dominoes whirling round it, one way or the other. "
            "This is a vortex, and it sends out four rays."
        ),
    ),
    "edge": Idea(
        N_("the edge fixes the covering"),
        N_(
            "On a rectangle, the tiles along the edge decide all the others. So work on the edge first. Once it "
            "is covered, the rule forces the rest from the outside in."
        ),
    ),
    "count": Idea(
        N_("counting"),
        N_(
            "A clue is exact. Once all its tiles are laid, no more of that kind may go there. If it has just as "
            "many places left as tiles to lay, fill them all. The squares that a row's clue leaves over must "
            "hold upright dominoes, and those that a column's clue leaves over must hold sideways dominoes."
        ),
        needs_clues=True,
    ),
    "sharing": Idea(
        N_("sharing"),
        N_(
            "An upright domino lies in two rows. If the clue of row 1 leaves 3 squares for upright dominoes, all "
            "3 go on into row 2. If row 2 leaves 4 squares, 3 of them are taken, so just 1 domino goes on into "
            "row 3: rows 2 and 3 share 1. Count on like this from the top or the bottom. Columns share sideways "
            "dominoes in the same way."
        ),
        needs_clues=True,
    ),
    "clash": Idea(
        N_("clash"),
        N_(
            "A clash is a place where the board cannot be finished: four tiles must meet, no tile can cover a "
            "square, or a clue cannot be met. If the given tiles force a clash, the puzzle cannot be done."
        ),
    ),
    "crossing": Idea(
        N_("rays cannot cross"),
        N_(
            "A ray cannot stop or turn before the edge or a blank, and two rays cannot share a square. So if one "
            "ray runs into another, that is a clash."
        ),
    ),
    "look-ahead": Idea(
        N_("look-ahead"),
        N_(
            "When nothing is forced, find a place with only two or three ways to go on, at the edge if you can. "
            "Try one way lightly in pencil and follow what it forces. If that ends in a clash, rub it out: it "
            "is wrong. When only one way is left, lay it."
        ),
        "medium",
    ),
    "rule out": Idea(
        N_("ruling out"),
        N_(
            "Sometimes a look-ahead shows that a tile is wrong, but more than one way is left. Mark that tile as "
            "ruled out. Later look-aheads may need the mark."
        ),
        "hard",
    ),
    "choice": Idea(
        N_("choice"), N_("When a puzzle has several solutions, you may choose how to go on."), None
    ),
    "search": Idea(
        N_("search"), N_("Where no short reason is known, the computer tries every way to go on."), None
    ),
    "mistake": Idea(
        N_("mistake"), N_("A tile that breaks a rule, or that no solution has, must be taken back."), None
    ),
}
"""In the order to teach them."""
