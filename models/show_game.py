"""The starter as a CadQuery assembly, and a part to remix. Open it in CQ-editor, or run it with ocp_vscode."""

import cadquery as cq

from tatami_maker import cad
from tatami_maker.design import load_design
from tatami_maker.kit import assemble_kit, plan_kit

design = load_design("light")
game = assemble_kit(plan_kit(design, 5, 5))

# A monomino with a hole through its middle, to hang on a key ring. It lies beside the game.
middle = design.pitch / 2
hole = cq.Workplane().center(middle, middle).circle(2).extrude(design.tile.thickness)
charm = cq.Workplane(obj=cad.monomino(design)).cut(hole).translate((-3 * design.pitch, 0, 0))

if "show_object" not in globals():  # CQ-editor provides it.
    from ocp_vscode import show_object

show_object(game, name="game")
show_object(charm, name="charm")
