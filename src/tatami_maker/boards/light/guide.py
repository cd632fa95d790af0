"""What a kit's guide says and shows of the light board."""

from collections import Counter
from typing import ClassVar

from tatami_maker.boards.guide import Alternative, Guide, Pose, Remedy, Scene
from tatami_maker.boards.light.parameters import LightDesign
from tatami_maker.boards.light.parts.bar import Bars
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Piece, Placed

_MOST_SHOWN = 9  # Squares a side of a frame whose picture is of the whole.


class LightGuide(Guide[LightDesign]):
    filaments: ClassVar = {"frame": "frame, its wedges and the blanks"}
    grip = "either of the notches in its long sides"

    def _places(self, role: str) -> list[Placed]:
        return [place for need in self.needs if need.role == role for place in need.places]

    @property
    def _to_close(self) -> list[Module]:
        """The modules that take bars, and are not locked yet."""
        game = self.game
        return list(
            Counter(game.modules) - Counter(self.reused) + (Counter(self.reopened) - Counter(game.earlier))
        )

    def _opening(self) -> list[str]:
        game, steps = self.game, []
        if game.have.get("wedge") and (self._to_close or self.reopened):
            steps.append(
                "Turn your board over, push each wedge out by its notch with a bar, and lift the frame off."
            )
        elif game.earlier and not game.have.get("wedge"):
            steps.append("Pull any old rails off your board. The new frame does not use them.")
        if self.reopened:
            steps.append(
                "Cups that were on the old edge are now inside, and need balls. Open the modules that you have, "
                "upright and over a bowl."
            )
        if Counter(self.reopened) - Counter(game.earlier):
            steps.append(
                "To open a module, push each bar's point back with a pencil, then pull the bar out by its tab."
            )
        if set(self.reopened) & set(game.earlier):
            steps.append(
                "An older module has hooks in place of bars. Lever its lid off gently with a thin blade, a hook at a "
                "time, and once its balls are in, press it back until every hook clicks. Hooks may crack. If one "
                "does, a ball could get out, so reprint that module as the end of this guide says."
            )
        return steps

    def _closing(self) -> list[str]:
        bars = {
            module: Counter(at.piece.name for at in Bars(self.design).in_module(module))
            for module in self._to_close
        }
        takes = "; ".join(
            f"a {module.label} module takes "
            + " and ".join(f"{count} × `{name}`" for name, count in names.items())
            for module, names in bars.items()
        )
        steps = [
            "Lay the trays out as in the diagram, and drop a ball into each cup that has a dot. Four tiles cannot "
            "meet on the board's edge, so the cups there stay empty. Lay each lid on its tray; it takes no force.",
            "Lock each lid. At each arrow on its edge, slide a bar in between the cups, point first and tab up, "
            f"until it clicks: {takes}.",
        ]
        if any("bar-pin" in names for names in bars.values()):
            steps.append(
                "A module of one cup has no room for bars. Push its two pins through the loops on its sides."
            )
        return [*steps, "Turn each module over above a bowl, and shake it. The balls rattle but stay in."]

    def _framing(self) -> list[str]:
        frame, steps = self._places("frame"), []
        if len(frame) > 1:
            sides = [[rail.piece.name for rail in frame if rail.turn == turn] for turn in (0, 270, 180, 90)]
            names = [
                " + ".join(f"`{name}`" for name in sorted(side, key=lambda n: "corner" not in n))
                for side in sides
            ]
            which = "the top takes {}; the right {}; the bottom {}; the left {}".format(*names)
            steps.append(
                "Lay the frame's rails in a ring, and join each tongue to the next socket, which is easiest upside "
                "down. Seen from above and going clockwise, each side starts at its corner: "
                + (f"each takes {names[0]}." if len(set(names)) == 1 else f"{which}.")
            )
        return [
            *steps,
            "Lower the frame over the board, so that its jaws slide on to the tray's tabs. Push a wedge into each "
            "slot in its sides, thin end first and flat side up, until it is firm. It ends about flush. Carry the "
            "game by two sides.",
        ]

    def assembly(self) -> list[str]:
        steps = self._opening() + (self._closing() if self._to_close else [])
        if len(self.game.modules) > 1:
            steps += [
                "To join two modules, hold one 5 mm up, slide the edges of their lids together, and press it down. "
                "Any edge mates with any other.",
                "From below, push two clips into each seam, in the gaps between its joints: round end first, with a "
                "leg on each side of the seam, until they click. They keep the modules level.",
            ]
        return steps + (self._framing() if self.game.frame else [])

    def scenes(self) -> list[Scene]:
        pitch, scenes = self.design.pitch, []

        def closed(module: Module, x: float = 0) -> list[Pose]:
            return [Pose(Placed(Piece(role, module=module), x, 0), role) for role in ("tray", "lid")]

        if self._to_close:
            module = min(
                self._to_close, key=lambda module: (min(module.rows, module.columns) < 2, len(module.cells))
            )
            bars = Bars(self.design).in_module(module)
            poses = [Pose(bar, "accent", (-1.6 * pitch, 0, 0)) for bar in bars]
            scenes.append(Scene("The bars slide in at the lid's arrows", closed(module) + poses, -55, 24))
        if len(self.game.modules) > 1:
            pair = Module.rectangle(2, 1)
            clip = Pose(Placed(Piece("clip"), pitch / 2, -pitch / 2), "accent", (0, 0, -20))
            scenes.append(
                Scene("A clip goes up into a seam", [*closed(pair), *closed(pair, pitch), clip], 20, -35)
            )
        if self.game.frame:
            poses = [Pose(rail, "frame") for rail in self._places("frame")]
            poses += [Pose(wedge, "accent", (pitch, 0, 0)) for wedge in self._places("wedge")]
            near = [pose for pose in poses if max(pose.place.x, -pose.place.y) <= _MOST_SHOWN * pitch]
            scenes.append(Scene("The wedges go into the frame's sides", near))
        return scenes

    def set_up(self) -> str:
        return "Put a blank on each striped square, and lay the dark tiles, using those with a diamond first."

    def hold_strips(self) -> str:
        return "tuck them under the lip of the frame" if self.game.frame else super().hold_strips()

    def remedies(self) -> list[Remedy]:
        fits = self.design.clearance
        return [
            Remedy("A lid will not drop on to its tray", ("lid",), "clearance.lid", fits.lid + 0.1),
            Remedy("A lid slides about", ("lid",), "clearance.lid", fits.lid - 0.1),
            Remedy("The bars are too tight", ("bar",), "clearance.bar", fits.bar + 0.2),
            Remedy("A locked lid rattles", ("bar",), "clearance.bar", fits.bar - 0.2),
            Remedy("The wedges stand out over 3 mm", ("wedge",), "clearance.wedge", fits.wedge + 0.3),
            Remedy("The wedges sink in over 2 mm", ("wedge",), "clearance.wedge", fits.wedge - 0.3),
            Remedy("The frame's jaws will not go on", ("frame",), "clearance.joint", fits.joint + 0.1),
            Remedy("Modules will not join", ("tray",), "clearance.joint", fits.joint + 0.1),
        ]

    def alternatives(self) -> list[Alternative]:
        if self.design.mat.top != "woven":
            return []
        tops = ((0.0, self.design), (1.3 * self.design.pitch, self.design.changed({"mat.top": "plain"})))
        poses = [Pose(Placed(Piece("monomino"), x, 0), "tiles", design=design) for x, design in tops]
        why = "A tile's weave prints first, in narrow strands. If your first layer will not hold them, use plain tops"
        return [Alternative(why, "mat.top=plain", Scene("A woven top, and a plain one", poses, 10, 55))]
