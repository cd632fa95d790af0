"""The coupon's sheet: each test with its pass mark, and what to do next."""

import math
from collections.abc import Mapping

from tatami_maker.boards.base import board_of
from tatami_maker.boards.coupon import CouponTest, Picture, Shown
from tatami_maker.boards.coupon_gauges import GAUGE
from tatami_maker.design import Design
from tatami_maker.drawing import Drawing, Style, svg_bytes, theme
from tatami_maker.drawing.page import Figure, Page
from tatami_maker.kit import advice, scenes
from tatami_maker.kit.job import Job, Part
from tatami_maker.kit.slicers import list_slicer_steps
from tatami_maker.mechanism.options import READINGS
from tatami_maker.mechanism.physics.outcome import LEAST_LIFT
from tatami_maker.mechanism.readings import pass_mark
from tatami_maker.mechanism.scaling import SAME_BALL
from tatami_maker.mesh.render import Body, render
from tatami_maker.support.shell import command_line

_BLANK = "\xa0________"
_PAINTS = {"tray": scenes.TRAY, "plain-lid": scenes.LID, "frame-1": scenes.WOOD}


def _assembly(job: Job) -> bytes:
    meshes = {part.role: part.model.in_place for part in job.parts}
    gap = job.design.pitch * 0.8
    bodies = [Body(meshes["tray"], scenes.TRAY), Body(meshes["lid"].moved(z=gap), scenes.LID)]
    bodies += scenes.balls(job.design, [(0, 0)], lift=gap / 3)
    tiles = [meshes["tile"]] * 3 + [meshes.get("monomino", meshes["tile"])]
    for turns, mesh in enumerate(tiles, 1):  # A whole tile goes at the back, where it hides nothing.
        tile = mesh.turned(90 * turns).moved(z=2 * gap)
        bodies.append(Body(tile, scenes.PAINTS["horizontal" if turns % 2 else "vertical"]))
    return render(bodies, 420, azimuth=20, elevation=24)


def _slope() -> bytes:
    """The sled on its track, on a tilted phone, with the angle to read."""
    drawing, angle = Drawing(100, 56), math.radians(18)

    def at(along: float, above: float) -> tuple[float, float]:
        cos, sin = math.cos(angle), math.sin(angle)
        return 8 + along * cos - above * sin, 53 - along * sin - above * cos

    def slab(start: float, bottom: float, end: float, top: float, colour: str) -> None:
        corners = (at(start, bottom), at(end, bottom), at(end, top), at(start, top))
        drawing.polygon(corners, Style(colour, theme.INK))

    drawing.line([(2, 53), (98, 53)], Style(stroke=theme.INK, width=0.4))
    slab(0, 0, 90, 4, theme.SOFT)
    slab(30, 4, 66, 9, theme.TILE_COLOURS["vertical"])
    slab(29, 7.5, 30.5, 18, theme.TILE_COLOURS["vertical"])
    for along in (47, 61):
        drawing.circle(*at(along, 15), 6, Style(theme.RULE, theme.INK))
    slab(40, 13.2, 68, 16.8, theme.TILE_COLOURS["horizontal"])
    slab(68, 15.8, 86, 16.8, theme.TILE_COLOURS["horizontal"])
    arc = [(8 + 45 * math.cos(angle * i / 8), 53 - 45 * math.sin(angle * i / 8)) for i in range(9)]
    drawing.line(arc, Style(stroke=theme.ACCENT, width=0.5))
    for (x, y), words in (
        ((66, 46), "slide angle"),
        (at(52, 25), "sled"),
        (at(21, 13), "track"),
        (at(84, -4.5), "phone"),
    ):
        drawing.label(x, y, words, theme.BODY)
    return svg_bytes(drawing, title="The slide angle")


def _figure(picture: Picture, parts: Mapping[str, Part]) -> Figure:
    bodies = []
    for role, x, y, z, turn in picture.parts:
        mesh = parts[role].model.in_place.turned(turn).moved(x, y, z)
        bodies.append(Body(mesh, _PAINTS.get(role, scenes.PAINTS["horizontal"])))
    size = 380 if len(bodies) > 1 else min(220, 12 * round(max(mesh.size)))
    return Figure(render(bodies, size, azimuth=picture.azimuth, elevation=picture.elevation), picture.caption)


def _labelled(*labels: str) -> tuple[Picture, ...]:
    """A picture of each gauge that has one of these labels. TRACK is turned to show its face."""
    roles = {"JOINT": "joint-ladder", "KEY": "joint-key"}
    return tuple(
        Picture(label, (Shown(roles.get(label, label.lower())),), 190 if label == "TRACK" else 10)
        for label in labels
    )


def _sizes(job: Job) -> CouponTest:
    design, errors = job.design, job.printer.tolerances
    post, hole = GAUGE + design.measured.post_error, GAUGE + design.measured.hole_error

    def within(middle: float, error: float) -> str:
        return f"{middle - error:.2f} to {middle + error:.2f} mm"

    steps = (
        "Measure three balls with the calipers.",
        f"Measure across the outside of POST and the inside of HOLE, both ways. Both are drawn {GAUGE:g} mm. Keep "
        "near the top, away from the label and the corners.",
    )
    marks = (
        (
            f"Every ball is {within(design.ball.diameter, SAME_BALL)}.",
            "Tune: it sizes the cavity to your balls.",
        ),
        (
            f"POST is {within(post, errors.foot)}, and HOLE {within(hole, errors.window)}.",
            "Tune: it draws the parts to make up for your printer. If either is over 0.6 mm out, calibrate the "
            "printer first.",
        ),
    )
    return CouponTest("Sizes", steps, marks, _labelled("POST", "HOLE"), ("ball", "post", "hole"))


def _moves() -> CouponTest:
    steps = (
        "Hold the tray on a level table. Lay a tile along an arm of the lid, with a long foot over the ball's cavity "
        "and its other end in the far window. Press it gently over the cavity.",
        "Add a second tile, a third and a fourth.",
        "The hardest move: take off two opposite tiles, tip the ball under one of their windows, and press a tile "
        "in there. The other two lift as the ball passes, then drop back. Try it ten times.",
    )
    tune = "Take the readings of the other tests, and tune."
    marks = (
        (
            "Three tiles go down flush, in any order.",
            f"Clear any strings from the windows and the cavity. {tune}",
        ),
        (f"With the fourth, a corner stays {LEAST_LIFT:g} mm up or more, however you press.", tune),
        (
            "The hardest move ends flush nine times in ten. A narrow tile is lighter than a real one, so it may "
            "need the lightest touch.",
            f"Check that the tray was printed in the layers given above, and wax it as under Friction. {tune}",
        ),
    )
    return CouponTest("The ball", steps, marks)


def _friction(design: Design) -> CouponTest:
    steps = (
        "Wipe three balls and TRACK clean. Press the balls into SLED's clips, until each clip is round its ball's "
        "middle and no ball can turn.",
        "Hold TRACK on a phone that shows its tilt, with the broad, finely ribbed face up.",
        "Set the sled on the end away from TRACK's label, with its single ball towards that label. Only the three "
        "balls may touch.",
        "Raise the sled's end slowly, and read the angle at which it starts to slide. Take the middle of five tries.",
    )
    cure = (
        "Rub TRACK and the balls with wax or dry PTFE, and measure again; if that passes, treat the board's feet, "
        "cavities and balls the same way. If not, try another filament. Tuning may rescue a degree or two."
    )
    marks = ((f"It slides at {pass_mark(design)}° or less.", cure),)
    return CouponTest("Friction", steps, marks, _labelled("SLED", "TRACK"), ("slide_angle",))


def _joint(design: Design) -> CouponTest:
    steps = (
        "Slide KEY down into each socket of JOINT. Note the smallest label at which it needs no force. If it is "
        "loose there and tight in the next, note the number between.",
    )
    fit = design.clearance.joint
    marks = (
        (
            f"Your number is {max(fit - 0.05, 0):.2f} to {fit + 0.05:.2f}; the modules are drawn with {fit:.2f}.",
            "Tune, with that number as the joint fit. If no socket takes the key, give 0.4.",
        ),
    )
    return CouponTest("The joint", steps, marks, _labelled("JOINT", "KEY"), ("joint_fit",))


_SQUARE = CouponTest(
    "One real square",
    (
        "The second plate is a real board of one square. Put two balls in each of its trays, and close the lids.",
        "Join the two modules along their long sides: hold one a little above the other, and press it down.",
        "Shake the balls about, then press a monomino gently on the square in the middle. Try it ten times.",
        "Stand the second monomino on the first. Then lift each off with your fingernails.",
    ),
    (
        ("The seam closes without force, and lies level.", "Tune, with a joint fit 0.05 bigger."),
        ("The tile goes down flush on its four balls nine times in ten.", "Do as for the hardest move."),
        (
            "The tiles stack, and lift out.",
            "Pinch a tile at both sides, and clear any strings from its feet.",
        ),
    ),
)


def _next_steps(page: Page, design: Design, *, in_kit: bool, square: bool) -> None:
    def run(*words: str, **flags: object) -> str:
        return f"`{command_line(*words, kit='.', **flags)}`"

    where = f"in the {'kit' if in_kit else 'coupon'}'s folder, the one that holds manifest.json"
    if in_kit:
        page.text("If every test passed, print the kit as it is.")
    else:
        page.text(f"If every test passed, make the kit. Run this {where}:", run("kit", o="../my-kit"))
    example = {
        "ball": round(design.ball.diameter - 0.02, 2),
        "post": GAUGE + design.measured.post_error + 0.05,
        "hole": GAUGE + design.measured.hole_error - 0.05,
        "slide_angle": pass_mark(design) - 4,
        **{name: design.values()[key] for name, key in board_of(design).coupon_type.fits.items()},
    }
    page.text(
        "Otherwise tune: give your readings to the studio's Tune screen, or run these commands with your own numbers "
        f"{where}. Leave out a reading that you lack, and repeat a flag for each ball, post or hole reading.",
        run("tune", **example, o="tuned.toml"),
        run("kit", "tuned.toml", o="../tuned-kit"),
        "The tuned kit keeps your printer and choices. Print its coupon, and repeat any test that failed. If it "
        "fails again with readings that pass, try another filament before you print a board.",
    )
    if not square:
        page.text(
            "To try a real board of one square, in two modules, make a coupon with a second plate:",
            run("coupon", square=True, o="../square-coupon"),
        )


def sheet(job: Job, balls: int, *, in_kit: bool) -> bytes:
    """The sheet for a coupon, as HTML. A coupon `in_kit` lies in a folder inside its kit's."""
    design, parts = job.design, {part.role: part for part in job.parts}
    page = Page("Tatami Maker coupon")
    page.text(
        "One small print shows whether a board will work with your printer, filament and balls. You need "
        f"{balls} of your {advice.describe_ball(design)} balls, calipers, and a level that shows degrees, as a phone "
        "does. The design and these pass marks are known from simulation only."
    )
    advice.warn_of_choking(page)

    page.heading("1. Print")
    page.text(
        "Use the filament and the settings that you will use for the board. Leave TRACK standing on end."
    )
    advice.list_plates(page, job)
    advice.list_settings(page, design)
    list_slicer_steps(page, job)

    moves, friction, square = _moves(), _friction(design), "square-tray" in parts
    own = board_of(design).coupon_type(design).tests()
    tests = [_sizes(job), *own, moves, friction, _joint(design), *([_SQUARE] if square else [])]
    drawings = {
        moves: [Figure(_assembly(job), "Tray, ball, lid and four tiles")],
        friction: [Figure(_slope(), "Tilt until it slides")],
    }
    for number, test in enumerate(tests, 2):
        page.heading(f"{number}. {test.title}")
        page.figures(*(_figure(picture, parts) for picture in test.pictures), *drawings.get(test, []))
        page.steps(*test.steps)
        page.table(("It passes if", "If not"), test.marks)
        if readings := [option for option in READINGS if option.name in test.readings]:
            page.text(" ".join(f"{option.label} (`{option.flag}`):{_BLANK}" for option in readings))

    page.heading(f"{len(tests) + 2}. What next")
    _next_steps(page, design, in_kit=in_kit, square=square)
    return page.encode()
