"""What a kit's guide says about the light board."""

from typing import ClassVar

from tatami_maker.boards.guide import Guide, Remedy
from tatami_maker.boards.light.parameters import LightDesign


class LightGuide(Guide[LightDesign]):
    filaments: ClassVar = {"frame": "frame and the blanks"}
    grip = "either of the notches in its long sides"
    remedies = (
        Remedy("A lid is too tight", ("lid",), "clearance.lid", 0.1),
        Remedy("A lid is loose", ("lid",), "clearance.lid", -0.1),
        Remedy("Modules will not join", ("tray",), "clearance.joint", 0.1),
    )

    def assembly(self) -> list[str]:
        steps = []
        if self.grown:
            steps.append(
                "Pull the frame off your board, and lever the lids off with a thin blade, a hook at a time: cups "
                "that were on the old edge are now inside, and need balls."
            )
        steps += [
            "Lay the trays out as in the diagram, and drop a ball into each cup that has a dot. Four tiles cannot "
            "meet on the board's edge, so the cups there stay empty.",
            "Lay each lid on its tray, hooks down, and press all over until every hook has clicked. Turn the "
            "module over above a bowl: the balls rattle but stay in.",
        ]
        if len(self.game.modules) > 1:
            steps.append(
                "To join two modules, hold one 5 mm up, slide the edges of their lids together, and press it "
                "down. Any edge mates with any other."
            )
        if self.game.frame:
            rails = [place for need in self.needs for place in need.places]
            sides = [[rail.piece.name for rail in rails if rail.turn == turn] for turn in (0, 270, 180, 90)]
            top, right, bottom, left = (" + ".join(f"`{name}`" for name in side) for side in sides)
            which = f"the top takes {top}; the right {right}; the bottom {bottom}; the left {left}"
            steps.append(
                "Push each rail of the frame on from the side, until its beads click into the windows. Going "
                "clockwise, and starting each side at its corner: "
                + (f"each side takes {top}." if len({top, right, bottom, left}) == 1 else f"{which}.")
            )
        return steps

    def set_up(self) -> str:
        return "Put a blank on each striped square, and lay the dark tiles, using those with a diamond first."

    def hold_strips(self) -> str:
        return "tuck them under the lip of the frame" if self.game.frame else super().hold_strips()
