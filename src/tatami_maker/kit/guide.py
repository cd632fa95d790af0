"""The kit's illustrated guide: what to buy, print and assemble, and how to play."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection
from contextlib import suppress
from itertools import count

from tatami_maker.boards.base import board_of
from tatami_maker.drawing.page import Figure, Page
from tatami_maker.errors import InputError
from tatami_maker.fabrication.contents import MAX_BOARD
from tatami_maker.kit import advice
from tatami_maker.kit.advice import counted, describe_hours
from tatami_maker.kit.coupon import SHEET
from tatami_maker.kit.illustrations import Illustrations, shows_whole
from tatami_maker.kit.job import Job
from tatami_maker.kit.plan import KitPlan
from tatami_maker.kit.slicers import list_slicer_steps
from tatami_maker.kit.thumbnail import plate_picture
from tatami_maker.mechanism import may_build
from tatami_maker.mechanism.verdict import Verdict
from tatami_maker.support.shell import command_line

_COLOURS = {
    "vertical": "vertical dominoes, in a colour of their own",
    "horizontal": "horizontal dominoes, in a colour of their own",
    "given": "puzzles' given tiles, in a colour of their own",
}
_MOST_PLATES_SHOWN = 12
_PUZZLE_SIDE = 8  # At most, in the example of making a puzzle.
_GROWTH = 3  # Squares a side, in the example of growing.
_HERE = "in the folder that holds this guide"


class _Guide:
    def __init__(self, plan: KitPlan, job: Job, verdict: Verdict, pictures: Illustrations) -> None:
        self.plan, self.job, self.design, self.pictures = plan, job, plan.design, pictures
        self.board, self.words, self.game = board_of(plan.design), plan.guide, plan.guide.game
        self.verdict, self.forced = verdict, not may_build(verdict).allowed
        size = (
            f"{len(''.join(plan.region).replace('#', ''))}-square"
            if plan.region
            else f"{plan.rows} × {plan.columns}"
        )
        self.page, self._numbers = Page(f"Tatami Maker: {size} kit"), count(1)

    def _step(self, title: str) -> None:
        self.page.heading(f"{next(self._numbers)}. {title}")

    def introduce(self) -> None:
        plan, job, page, verdict = self.plan, self.job, self.page, self.verdict
        caption = "The finished game" if shows_whole(plan) else "A corner of the finished game"
        page.figures(Figure(self.pictures.game, f"{caption}. The colours are up to you."))
        border = self.board.border(framed=self.game.frame)
        width, depth = (side * self.design.pitch + 2 * border for side in (plan.columns, plan.rows))
        page.text(
            f"Alejandro Erickson's mechanical game board, {width:.0f} × {depth:.0f} mm when assembled. "
            f"{'To grow the kit that you have, it' if plan.have else 'It'} takes {counted(len(job.plates), 'plate')}, "
            f"about {job.grams:.0f} g of {self.design.material} and {counted(plan.balls, 'ball')}, and prints in "
            f"about {describe_hours(job.hours('fast'))} on a fast printer or {describe_hours(job.hours('slow'))} "
            "on a slow one.",
            f"{verdict.summary()} These parts have been tried in simulation only, not physically printed.",
        )
        approval = may_build(verdict)
        if approval.reasons:
            page.warning("This design failed its check.", "The kit was forced, and will probably not work:")
            page.bullets(*approval.reasons)
        elif approval.warning:
            page.warning("Before you print:", f"{approval.warning}.")
        if plan.replaced:
            page.warning(
                "Some of your parts are replaced.",
                f"Your {' and '.join(plan.replaced)} parts do not go with new ones, so set them aside. "
                "This kit has all that you need in their place.",
            )
        for weakness in self.board.weaknesses():
            page.warning("This design is weak:", f"{weakness}.")
        advice.warn_of_choking(page)
        page.heading("How it works")
        page.text(
            "The one rule of tatami is that no four tiles meet at a point. Each tile has a foot at each corner, "
            "and under each point where four could meet lies a ball."
        )
        three, four = self.pictures.cutaways
        page.figures(
            Figure(three, "A cutaway of one point. Up to three feet push the ball into a free corner."),
            Figure(four, "For a fourth foot it has nowhere to go, so that tile stands raised."),
        )

    def buy(self) -> None:
        self._step("What to buy")
        plan, material, grams = self.plan, self.design.material, defaultdict[tuple[str, str], float](float)
        for plate in self.job.plates:
            total = self.job.plate_grams(plate)
            if plate.change:  # The pale layers are solid.
                area = sum(item.mesh.size[0] * item.mesh.size[1] for item in plate.items)
                pale = area * plate.change.height * self.design.plastic_density / 1000
                grams[f"pale {material}", plate.colour] += pale
                grams[f"dark {material}", plate.colour] += total - pale
            else:
                grams[material, plate.colour] += total
        uses = {**_COLOURS, **self.words.filaments}
        balls = (
            f"{counted(plan.balls, 'ball')}, {advice.describe_ball(self.design)}. "
            f"Get {10 * math.ceil(plan.balls * 1.05 / 10)}, as some will roll away."
        )
        self.page.bullets(
            *([balls] if plan.balls else []),
            *(
                f"{amount:.0f} g of {kind} for the {uses.get(colour, colour)}."
                for (kind, colour), amount in grams.items()
            ),
            "Paper or thin card for the deck. You need no glue and no screws.",
        )

    def test(self, coupon: Job) -> None:
        self._step("What to print first")
        plates = " and ".join(f"`coupon/{plate.file}`" for plate in coupon.plates)
        self.page.text(
            f"Print the coupon, {plates} ({coupon.grams:.0f} g, {describe_hours(coupon.hours())}), and follow "
            f"`coupon/{SHEET}`. It shows whether the mechanism and the fits work on your printer. If they do "
            "not, its sheet says how to make a kit that is tuned to it."
        )

    def offer_alternatives(self) -> None:
        """Ways to remake the kit in its folder, before any of it is printed."""
        two_tones = self.board.tiles.filament_change() and self.plan.choices.two_tone == "none"
        if not (two_tones or self.pictures.alternatives):
            return
        self._step("Choose your tiles")
        self.page.text(f"The kit is ready as it is. To change it, run a command {_HERE}.")
        if two_tones:
            self.page.text(
                "With one filament, the tiles' borders show in relief. For pale tops and dark borders like a real "
                "mat's, have their plates pause for a change of spool. If your printer changes filament itself, write "
                "`multi` in place of `pause`."
            )
            self._command("kit", kit=".", two_tone="pause", force=self.forced or None, o=".")
        for other, picture in zip(self.words.alternatives(), self.pictures.alternatives, strict=True):
            self.page.text(f"{other.reason}:")
            self._command("kit", kit=".", set=other.setting, force=self.forced or None, o=".")
            self.page.figures(picture)

    def print_plates(self) -> None:
        job, page = self.job, self.page
        self._step("Print settings")
        advice.list_settings(page, self.design)
        list_slicer_steps(page, job)
        self._step("Print the kit")
        printer = "" if job.printer.name in ("generic", "custom") else f" ({job.printer.title})"
        page.text(
            f"Print each plate once. They are laid out for a {job.bed[0]:g} × {job.bed[1]:g} mm bed{printer}."
        )
        advice.list_plates(page, job)
        if len(job.plates) <= _MOST_PLATES_SHOWN:
            page.figures(
                *(
                    Figure(
                        plate_picture(plate.items, plate.colour, job.printer),
                        plate.file.removeprefix("plates/"),
                    )
                    for plate in job.plates
                )
            )

    def list_parts(self) -> None:
        quantities: Counter[str] = Counter()
        for part in self.job.parts:
            quantities[part.name] += part.quantity
        self.page.text("Count what has come off the printer:")
        self.page.figures(
            *(
                Figure(picture, f"{quantities[name]} × {name}")
                for name, picture in self.pictures.portraits.items()
            )
        )

    def assemble(self) -> None:
        plan, page = self.plan, self.page
        self._step("Assemble the board")
        page.figures(
            Figure(self.pictures.opened, "A tray with its balls, and the lid above it"),
            Figure(
                self.pictures.arrangement,
                "The modules, named by their intersections. Each dot is a ball, and white lines edge the squares."
                + (" Grey modules are those that you have." if plan.reused else ""),
            ),
        )
        clean = "Clear any strings and blobs from the cavities, the windows and the tiles' feet."
        page.steps(clean, *self.words.assembly())
        if self.pictures.steps:
            page.figures(*self.pictures.steps)

    def play(self, overlays: Collection[str], cards: bytes) -> None:
        page, choices = self.page, self.plan.choices
        self._step("Play")
        challenges = counted(sum(name.endswith(".toml") for name in overlays), "challenge")
        strips = (
            "A Tomoku's card shows its clues. To have them beside the board, print `overlays/strips.pdf` at 100%, "
            f"cut out that card's two strips, and {self.words.hold_strips()}, at the left and the top."
        )
        page.steps(
            f"Print `overlays/cards.pdf`, a deck of {challenges}, and cut out the cards. For cards with backs, print "
            "`overlays/cards-two-sided.pdf` on both sides instead. Start from the top: they teach the rules as you go.",
            f"Set the board up as the card shows. {self.words.set_up()}",
            *([strips] if "overlays/strips.pdf" in overlays else []),
            f"To lift a tile out, hook a fingernail under {self.words.grip}.",
            "When you are stuck, `overlays/answers.pdf` has a hint for each card, and after those the solutions.",
        )
        page.figures(Figure(cards, "The deck's first page"))
        page.text(f"For another deck, run this {_HERE}:")
        self._command("deck", kit=".", seed=choices.seed + 1, o=f"deck-{choices.seed + 1}")
        page.text("Or make a single puzzle, and then a sheet that fits your board:")
        self._command(
            "generate",
            "tomoku",
            tuple(min(side, _PUZZLE_SIDE) for side in self.game.rectangles[0]),
            o="mine.toml",
        )
        self._command("overlay", "mine.toml", kit=".", o="mine.pdf")

    def _command(self, *words: object, **flags: object) -> None:
        self.page.text(f"`{command_line(*words, **flags)}`")

    def mend(self, has_coupon: bool) -> None:
        page = self.page
        page.heading("If something is wrong")
        page.text(
            f"Run these commands {_HERE}. They take this kit's design and printer from `manifest.json`. "
            "If a `--set` cures a fit, add it too when you grow the board.",
            "A part is lost or broken: print its file from `parts/` with the settings above, or remake it by name:",
        )
        name = self.plan.tiles[0].name
        self._command("part", name, kit=".", o=f"reprint/{name}.3mf")
        for number, module in enumerate(dict.fromkeys(self.game.earlier), 1):
            page.text(
                f"The lid or the tray of your older {module.label} module breaks: a new one will not fit the other, "
                "so reprint the whole module:"
            )
            self._command("part", f"module-{module.name}", kit=".", o=f"module-{number}/part.3mf")
        page.text(
            "The feet's tips are soft or blobbed: print more tiles at once, or slow the small layers down.",
            "A legal tile sticks: level the board, and clean the cavity and the foot. If it still sticks, "
            + (f"follow `coupon/{SHEET}`." if has_coupon else "make the coupon and follow its sheet:"),
        )
        if not has_coupon:
            self._command("coupon", kit=".", o="coupon")
        roles = {need.role for need in self.plan.parts}
        for number, remedy in enumerate(self.words.remedies(), 1):
            if (
                roles.issuperset(remedy.roles)
                and (value := self._allowed(remedy.key, remedy.value)) is not None
            ):
                page.text(f"{remedy.symptom}: reprint each {' and '.join(remedy.roles)}.")
                for role in remedy.roles:
                    self._command(
                        "part", role, kit=".", set=f"{remedy.key}={value:g}", o=f"fix-{number}/{role}.3mf"
                    )

    def _allowed(self, key: str, value: float) -> float | None:
        """A value brought within its range; or None if it is then the design's own, or conflicts with others."""
        spec = self.design.parameters()[key]
        value = round(min(max(value, spec.low), spec.high), 3)
        with suppress(InputError):
            return None if self.design.changed({key: value}) == self.design else value
        return None

    def grow(self) -> None:
        board = tuple(min(side + _GROWTH, MAX_BOARD) for side in (self.plan.rows, self.plan.columns))
        self.page.heading("To grow the board")
        self.page.text(
            f"Keep this folder. Run {_HERE}, this plans a bigger board round what you have, with the same choices, "
            "and makes only what is missing:"
        )
        self._command(
            "kit", have=".", board=board, force=self.forced or None, o="../grown-{}x{}".format(*board)
        )


def guide(
    plan: KitPlan,
    job: Job,
    coupon: Job | None,
    verdict: Verdict,
    overlays: Collection[str],
    pictures: Illustrations,
    cards: bytes,
) -> bytes:
    """The guide to a kit, as HTML. `overlays` are the deck's files, and `cards` a picture of it."""
    writer = _Guide(plan, job, verdict, pictures)
    writer.introduce()
    writer.buy()
    if coupon:
        writer.test(coupon)
    if not plan.have:
        writer.offer_alternatives()
    if job.plates:
        writer.print_plates()
        writer.list_parts()
    writer.assemble()
    writer.play(overlays, cards)
    writer.mend(coupon is not None)
    if min(plan.rows, plan.columns) < MAX_BOARD:
        writer.grow()
    return writer.page.encode()
