"""The coupon's sheet: how to try it, what to measure, and what to do with the readings."""

import math

from tatami_maker.boards.coupon_gauges import GAUGE
from tatami_maker.design import Design
from tatami_maker.drawing import Drawing, Style, svg_bytes, theme
from tatami_maker.drawing.page import Figure, Page
from tatami_maker.kit import advice, scenes
from tatami_maker.kit.job import Job, Part
from tatami_maker.mesh.render import Body, render
from tatami_maker.support.shell import command_line

_BLANK = "________\xa0"
_GAUGES = {
    "post": "POST",
    "hole": "HOLE",
    "sled": "SLED",
    "track": "TRACK",
    "joint-ladder": "JOINT, a ladder",
    "joint-key": "KEY",
    "pin-ladder": "LID, a ladder",
    "peg": "The peg",
}


def _assembly(job: Job) -> bytes:
    meshes = {part.role: part.model.in_place for part in job.parts}
    gap = job.design.pitch * 0.8
    bodies = [Body(meshes["tray"], scenes.TRAY), Body(meshes["lid"].moved(z=gap), scenes.LID)]
    bodies += scenes.balls(job.design, [(0, 0)], lift=gap / 3)
    for turns in range(4):
        tile = meshes["tile"].turned(90 * turns).moved(z=2 * gap)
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


def _readings(design: Design, has_pins: bool) -> list[tuple[str, str, str]]:
    drawn = f"Drawn: {GAUGE:g} mm."
    lid = (
        "Push the peg into each hole of LID, the biggest number first. Read the label of the first that holds it "
        "firmly, yet takes it under one thumb."
        if has_pins
        else f"Leave this out if the lid clicked on and stays put. If it would not click, give "
        f"{design.clearance.lid + 0.1:g}; if it rattles, give {max(design.clearance.lid - 0.1, 0):g}."
    )
    rows = [
        ("`--ball`", "Calipers across each of three balls.", "mm"),
        ("`--post`", f"Calipers across the outside of POST, both ways. {drawn}", "mm"),
        ("`--hole`", f"Calipers across the inside of HOLE, both ways. {drawn}", "mm"),
        ("`--slide-angle`", "The middle of five tries with SLED and TRACK, as below.", "°"),
        ("`--lid-fit`", lid, "mm"),
        (
            "`--joint-fit`",
            "Slide KEY down into each socket of JOINT. Read the smallest label at which it needs no force. If it "
            "is loose there and tight in the next, give the number between.",
            "mm",
        ),
    ]
    return [(flag, how, _BLANK + unit) for flag, how, unit in rows]


def _try_mechanism(page: Page, job: Job) -> None:
    page.figures(Figure(_assembly(job), "Tray, ball, lid and four tiles"))
    page.steps(
        "Drop a ball into the tray and press the lid on. Turn it over: lid and ball must stay put.",
        "Hold the tray on a level table. Lay a tile along an arm, with its long foot over the ball's cavity and "
        "its stub in the far window, and press it gently over the cavity. It must go down flush.",
        "Add a second tile, and a third. Both must go flush too, in any order.",
        "Add the fourth. One tile must now stand clearly raised, however you press.",
        "The hardest move: take off two opposite tiles, tip the ball under one of their windows, and press "
        "a tile in there. The two seated tiles lift as the ball passes, then drop back.",
    )
    page.text(
        "The cavity, the windows and the long feet are exactly the board's. To save time each tile is only the "
        "diagonal of a monomino, so it is lighter than a real one: a tile that stays up but sinks at the "
        "lightest touch is no failure."
    )
    if not any(part.role == "square-tray" for part in job.parts):
        page.text(
            "To try real tiles on a real board of one square as well, run this in the folder that holds manifest.json:",
            f"`{command_line('coupon', kit='.', square=True, o='../square-coupon')}`",
        )
        return
    page.text("The second plate is a real board of one square, in two modules, with two real monominoes:")
    page.steps(
        "Put two balls in each tray and press its lid on.",
        "Join the modules along their long sides: hold one a little above the other, and press it down. The seam "
        "must close without force, and lie level.",
        "Shake the balls about, then press a monomino gently on the square in the middle. It meets four balls at "
        "once, and must go down flush. Try that ten times.",
        "Stand the second monomino on the first. Then lift each off with a fingernail.",
    )


def _gauge(part: Part) -> Figure:
    mesh, azimuth = part.model.mesh, 190 if part.role == "track" else 10  # From where its label reads.
    size = min(220, 12 * round(max(mesh.size)))
    picture = render([Body(mesh, scenes.PAINTS["horizontal"])], size, azimuth=azimuth, elevation=60)
    return Figure(picture, _GAUGES[part.role])


def _measure(page: Page, job: Job, has_pins: bool) -> None:
    page.figures(*(_gauge(part) for part in job.parts if part.role in _GAUGES))
    page.text("Measure near the top of POST and HOLE, away from the label, the chamfer and the corners.")
    page.table(("Reading", "How", "Yours"), _readings(job.design, has_pins))
    page.text(
        "What jams a board is a ball's friction on the edges of printed layers, so that is what the sled measures. "
        "Wipe the balls and the track clean first, and treat them as you will the board."
    )
    page.figures(Figure(_slope(), "Tilt until it slides"))
    page.steps(
        "Press three balls into SLED's clips, until each clip is round its ball's middle and no ball can turn.",
        "Lay TRACK on a phone that shows its tilt in degrees, with the broad, finely ribbed face up. Hold it there.",
        "Set the sled on the end away from TRACK's label, with its single ball towards that label. Only the three "
        "balls may touch.",
        "Raise the sled's end slowly, and read the angle at which it starts to slide. The friction is that angle's "
        "tangent: 14° is 0.25, and 22° is 0.4.",
    )


def sheet(job: Job, balls: int = 4) -> bytes:
    """The sheet for a coupon, as HTML."""
    design, has_pins = job.design, any(part.role == "pin-ladder" for part in job.parts)
    page = Page("Tatami Maker coupon")
    page.text(
        "One small print shows whether the mechanism works with your printer, filament and balls, before you "
        f"print a board. You need {balls} of your {advice.describe_ball(design)} balls, calipers, and a level "
        "that shows degrees, as a phone does. So far the design has been tried in simulation only."
    )
    advice.warn_of_choking(page)

    page.heading("1. Print")
    page.text(
        "Use the filament and the settings that you will use for the board. Leave TRACK standing on end."
    )
    advice.list_plates(page, job)
    advice.list_settings(page, design)

    page.heading("2. Try the mechanism")
    _try_mechanism(page, job)

    page.heading("3. Measure")
    _measure(page, job, has_pins)

    page.heading("4. Tune")
    readings = {"ball": design.ball.diameter - 0.02, "post": 10.08, "hole": 9.9, "slide_angle": 12}
    page.text(
        "If every move worked, and the lid and the joint fit, you can print the kit as it is. Otherwise, or for more "
        "margin, give your readings to `tatami tune`, or to the Tune screen of `tatami studio`. Repeat `--ball`, "
        "`--post` and `--hole` for each reading. In the folder that holds manifest.json, with your own numbers:",
        f"`{command_line('tune', kit='.', **readings, o='tuned.toml')}`",
        f"`{command_line('kit', 'tuned.toml', kit='.', o='../tuned-kit')}`",
    )
    return page.encode()
