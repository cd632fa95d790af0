"""The game as the preview puts it together, judged by manifold3d and the covering checker."""

from collections import Counter
from itertools import combinations

import manifold3d
import numpy as np
import pytest

from tatami_maker.boards.base import board_of
from tatami_maker.boards.module import Module
from tatami_maker.boards.part import Piece
from tatami_maker.cad import printable
from tatami_maker.design import load_design
from tatami_maker.errors import InputError
from tatami_maker.kit import plan_kit, preview_kit
from tatami_maker.kit.part_cache import bears_on, model_of

LIGHT, CLASSIC = load_design("light"), load_design("classic")
BENT = ("...", ".##", ".##")


def solid(preview, copy):
    mesh = preview.meshes[copy.name]
    whole = manifold3d.Manifold(manifold3d.Mesh(mesh.vertices.astype("f4"), mesh.faces.astype("u4")))
    return whole.transform(copy.matrix[:3])


@pytest.mark.parametrize(
    "plan",
    [
        plan_kit(LIGHT, 2, 4, module=(2, 3)),
        plan_kit(LIGHT, region=("#..", "...", ".##"), module=(2, 2)),
        plan_kit(CLASSIC, region=BENT, module=(3, 3)),
    ],
    ids=["framed", "drawn", "classic"],
)
def test_the_assembled_parts_do_not_overlap_and_the_tiles_cover_the_board(plan):
    preview = preview_kit(plan)
    roles = Counter(copy.role for copy in preview.game)
    assert roles["monomino"] + 2 * roles["domino"] == "".join(plan.board).count(".")
    assert (roles["ball"], roles["tray"], roles["frame"] + roles["wedge"]) == (
        plan.balls,
        len(plan.modules),
        sum(len(need.places) for need in plan.parts),
    )
    assert all(np.linalg.det(copy.matrix) == pytest.approx(1) for copy in preview.game)
    solids = [(copy.role, solid(preview, copy)) for copy in preview.game if copy.role != "ball"]
    for (role, one), (other_role, other) in combinations(solids, 2):
        # A wedge is drawn with its tip into the lid, which it clamps.
        if {role, other_role} != {"wedge", "lid"}:
            assert (one ^ other).volume() < 0.5, (role, other_role)
    cups = sum((solid(preview, copy) for copy in preview.game if copy.role == "tray"), manifold3d.Manifold())
    for ball in (solid(preview, copy) for copy in preview.game if copy.role == "ball"):
        assert (ball ^ cups).volume() < 0.01 < (ball.translate((0, 0, -1)) ^ cups).volume()


def test_the_previews_plates_lie_on_the_bed_and_add_up_to_its_totals():
    preview = preview_kit(plan_kit(LIGHT, 2, 4, module=(2, 3), printer="mk4"))
    for copy in (copy for plate in preview.plates for copy in plate.copies):
        left, front, bottom, right, back, _ = solid(preview, copy).bounding_box()
        assert min(left, front, 250 - right, 210 - back) > 6.99 and bottom == pytest.approx(0, abs=1e-4)
    assert preview.grams == pytest.approx(sum(plate.grams for plate in preview.plates))
    assert (
        preview.hours == preview.hours_by_speed["fast"] == pytest.approx(sum(p.hours for p in preview.plates))
    )


def nudged(design, role):
    """The design with every number that is said not to bear on a role a little different."""
    for key, value in design.values().items():
        for factor in () if bears_on(key, board_of(design).part(Piece(role))) else (1.04, 0.96):
            try:
                design = design.changed({key: value * factor or 0.01})
                break
            except InputError:
                continue
    return design


@pytest.mark.parametrize("design", [LIGHT, CLASSIC], ids=["light", "classic"])
def test_a_part_is_kept_only_through_changes_that_leave_it_the_same(design):
    pieces = [Piece(role, module=Module.rectangle(1, 2)) for role in ("tray", "lid")]
    pieces += [Piece("monomino"), Piece("domino"), Piece("blank"), Piece("frame", "corner", (1,))]
    for piece in (piece for piece in pieces if (piece.role, piece.variant) in board_of(design).kinds):
        other = nudged(design, piece.role)
        assert other != design and model_of(other, piece) is model_of(design, piece)
        assert printable(other, piece).stl() == printable(design, piece).stl(), piece.name
    assert model_of(design.changed({"pitch": 31}), Piece("domino")) is not model_of(design, Piece("domino"))
