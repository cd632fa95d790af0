"""What a kit's guide says about the classic board."""

from tatami_maker.boards.classic.parameters import ClassicDesign
from tatami_maker.boards.guide import Guide, Remedy


class ClassicGuide(Guide[ClassicDesign]):
    grip = "the rim of its hole"

    def assembly(self) -> list[str]:
        steps = [
            "Stand a tray on the table and drop one ball into every cavity.",
            "Lay its lid on it, pins down, with the outlines matching. Press it home from one side.",
            "Turn the module over above a bowl. The balls rattle but stay in. To open it again, work a thin "
            "blade under the lid's tabs, a little at a time.",
        ]
        if len(self.game.modules) > 1:
            steps.append(
                "Lower each module into its neighbours' dovetails from above. Any edge mates with any other, "
                "whichever way a module is turned. Carry the board on a tray, or a module at a time."
            )
        return steps

    def hold_strips(self) -> str:
        return "peg them to the board"

    def remedies(self) -> list[Remedy]:
        fits = self.design.clearance
        return [  # The holes for a lid's pins are in its tray, and both have dovetails.
            Remedy("A lid is too tight", ("tray",), "clearance.lid", fits.lid + 0.1),
            Remedy("A lid is loose", ("tray",), "clearance.lid", fits.lid - 0.1),
            Remedy("Modules will not join", ("tray", "lid"), "clearance.joint", fits.joint + 0.1),
        ]
