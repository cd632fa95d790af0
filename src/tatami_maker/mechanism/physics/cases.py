"""The situations that the mechanism must handle, and one seeded trial's scene for each."""

from collections.abc import Sequence
from dataclasses import replace

from tatami_maker.boards.base import board_of
from tatami_maker.design import Design
from tatami_maker.mechanism.conditions import Conditions
from tatami_maker.mechanism.physics.scene import Hand, Intersection, Piece, Scene
from tatami_maker.mechanism.physics.scene_sampler import SceneSampler
from tatami_maker.solids.geometry import Point2, Point3

ORIGIN = (0, 0)

_PRESS_STYLES = 5  # Of pressing an illegal move.
_SEATED: dict[str, list[tuple[int, ...]]] = {
    "empty": [()],
    "side": [(1,), (3,)],
    "head-on": [(2,)],
    "turn": [(1, 2), (2, 3)],
    "critical": [(1, 3)],
    "illegal": [(1, 2, 3)],
}
_CROWDED = [seated for case in ("critical", "head-on", "turn") for seated in _SEATED[case]]


def _in_quadrant(quadrant: int, wide: int = 1, tall: int = 1) -> Piece:
    return Piece(-wide if quadrant in (1, 2) else 0, -tall if quadrant in (2, 3) else 0, wide, tall)


def _balls_under(
    sampler: SceneSampler, arriving: Piece, seated: Sequence[Piece], corners: int
) -> dict[Intersection, Point3]:
    """A ball in the way of each of the arriving tile's first `corners` feet."""
    return {
        at: sampler.ball(quadrant, [piece.corners.index(at) for piece in seated if at in piece.corners])
        for quadrant, at in enumerate(arriving.corners[:corners])
    }


def _one_ball(
    sampler: SceneSampler, quadrants: Sequence[int], dominoes: bool = False, slack: float = 0.0
) -> Scene:
    sizes = [(1, 1)] * 4
    if dominoes:
        sizes = [
            sampler.random.choice([(2, 1), (1, 2)]),
            *sampler.random.choices([(1, 1), (2, 1), (1, 2)], k=3),
        ]
    arriving, *seated = (sampler.printed(_in_quadrant(q, *sizes[q]), slack) for q in (0, *quadrants))
    return sampler.scene(arriving, seated, _balls_under(sampler, arriving, seated, 1), sampler.finger())


def _pressed_any_way(sampler: SceneSampler, scene: Scene, way: int) -> Scene:
    """The middle; right over the blocked foot; anywhere; or all four tiles at once, over their feet or anywhere."""
    design = sampler.design

    def over_foot(quadrant: int) -> Point2:
        (half_x, half_y), inset = scene.pieces[quadrant].half_size(design), sampler.random.uniform(1, 6)
        x, y = half_x - inset, half_y - inset
        return (x if quadrant in (1, 2) else -x), (y if quadrant in (2, 3) else -y)

    def anywhere(quadrant: int) -> Point2:
        half_x, half_y = scene.pieces[quadrant].half_size(design)
        return sampler.random.uniform(1 - half_x, half_x - 1), sampler.random.uniform(1 - half_y, half_y - 1)

    if way == 0:
        return scene
    spot = over_foot if way % 2 else anywhere
    return replace(scene, fingers={q: spot(q) for q in ((0,) if way < 3 else (3, 2, 1, 0))})


def _domino_side(sampler: SceneSampler, upright: bool) -> Scene:
    arriving = sampler.printed(Piece(0, -1, 1, 2) if upright else Piece(-1, 0, 2, 1))
    quadrants = (1, 2) if upright else (2, 3)
    seated = [sampler.printed(_in_quadrant(quadrant)) for quadrant in quadrants]
    balls = _balls_under(sampler, arriving, seated, 4) | {ORIGIN: sampler.ball(0, quadrants)}
    return sampler.scene(arriving, seated, balls, sampler.finger())


_SURROUNDINGS = (
    (),
    (Piece(-1, -1), Piece(1, -1), Piece(1, 1), Piece(-1, 1)),  # Head-on at all four corners.
    (Piece(-1, 0), Piece(0, -1), Piece(1, 0), Piece(0, 1)),  # Critical at all four corners.
    (Piece(-1, -1, 2, 1), Piece(1, -1, 1, 2), Piece(0, 1, 2, 1), Piece(-1, 0, 1, 2)),  # A vortex's last tile.
)


def _four_balls(sampler: SceneSampler, surroundings: Sequence[Piece]) -> Scene:
    arriving, *seated = map(sampler.printed, (Piece(0, 0), *surroundings))
    return sampler.scene(arriving, seated, _balls_under(sampler, arriving, seated, 4), sampler.finger())


def _seam(sampler: SceneSampler, quadrants: Sequence[int]) -> Scene:
    """The intersection is a module's corner; the three modules that meet it there have slipped in their joints."""
    play = sampler.design.clearance.joint
    scene = _one_ball(sampler, quadrants, slack=play)
    sign_x, sign_y = sampler.random.choices((-1, 1), k=2)
    # Each module is off by nothing or the whole play, all the same way, so no joint slips by more than its play.
    way_x, way_y = sampler.random.choices((-play, play), k=2)
    slips = {
        module: (sampler.random.choice((0.0, way_x)), sampler.random.choice((0.0, way_y)))
        for module in ((True, False), (False, True), (True, True))
    }
    shifts = {
        (i, j): slips.get((i == sign_x, j == sign_y), (0.0, 0.0)) for i in range(-1, 2) for j in range(-1, 2)
    }
    return sampler.cleared(replace(scene, shifts=shifts))


def _lift_out(sampler: SceneSampler, domino: bool) -> Scene:
    wide = 1 + domino
    around = (Piece(-1, 0, 1, 2), Piece(-1, -1, 2, 1), Piece(wide, -1, 1, 2), Piece(wide - 1, 1, 2, 1))
    pieces = [sampler.printed(piece) for piece in (Piece(0, 0, wide), *around)]
    balls = {
        at: sampler.ball(None, [piece.corners.index(at) for piece in pieces if at in piece.corners])
        for at in pieces[0].corners
    }
    hold, *others = sampler.random.choice(board_of(sampler.design).tiles.holds(wide))
    scene = sampler.scene(pieces[0], pieces[1:], balls, hold)
    seated = (sampler.seated(pieces[0], balls), *scene.pieces[1:])
    return replace(scene, pieces=seated, pulling=True, hand=Hand(scene.hand.speed), nails=tuple(others))


def is_ordinary_press(trial: int) -> bool:
    """Whether that trial of an illegal case is one finger near the tile's middle."""
    return trial % _PRESS_STYLES == 0


def trial_scene(design: Design, case: str, conditions: Conditions, seed: int, trial: int) -> Scene:
    """The scene of one trial. It depends on these arguments alone, and its variants come round in turn."""
    sampler = SceneSampler(design, conditions, f"{case} {seed} {trial}")
    match case:
        case "illegal" | "illegal-domino":
            return _pressed_any_way(
                sampler, _one_ball(sampler, (1, 2, 3), case != "illegal"), trial % _PRESS_STYLES
            )
        case "domino":
            return _one_ball(sampler, _CROWDED[trial % len(_CROWDED)], dominoes=True)
        case "domino-side":
            return _domino_side(sampler, upright=trial % 2 == 1)
        case "four-balls":
            return _four_balls(sampler, _SURROUNDINGS[trial % len(_SURROUNDINGS)])
        case "seam":
            return _seam(sampler, _CROWDED[trial % len(_CROWDED)])
        case "lift-out":
            return _lift_out(sampler, domino=trial % 2 == 1)
    return _one_ball(sampler, _SEATED[case][trial % len(_SEATED[case])])
