"""A deck as files: its cards, strips and answers, and a puzzle file for each challenge."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from tatami_maker.design import Design
from tatami_maker.drawing import Drawing, Font, Style, drawing_bytes
from tatami_maker.drawing.paper import MARGIN, PAGE, Size, page_size
from tatami_maker.drawing.printout import Printout
from tatami_maker.drawing.theme import RULE, SOFT
from tatami_maker.fabrication.contents import MAX_BOARD, STARTER, Contents
from tatami_maker.language import Language, _, speaking
from tatami_maker.language.options import LANGUAGE
from tatami_maker.overlay.deck import cards
from tatami_maker.overlay.deck.answers import answer_pages
from tatami_maker.overlay.deck.cards import CARD
from tatami_maker.overlay.deck.course import (
    DECK_SIZE,
    MAX_CHALLENGES,
    Challenge,
    challenges,
    open_boards,
    playing_field,
    starter,
)
from tatami_maker.overlay.machines import laser_sheet, packed
from tatami_maker.overlay.settings import OverlayOptions
from tatami_maker.overlay.strips import clue_strips, slip_pages, slip_room, strip_advice
from tatami_maker.overlay.wording import fit_note
from tatami_maker.puzzles import puzzle_to_toml
from tatami_maker.support.files import MARK
from tatami_maker.support.files.folder import OutputFolder
from tatami_maker.support.notices import notify
from tatami_maker.support.options import Option
from tatami_maker.support.progress import Progress, Status, silent
from tatami_maker.support.shell import command_line

DECK = (
    Option("challenges", "integer", "Challenges", "How many.", default=DECK_SIZE, low=1, high=MAX_CHALLENGES),
    Option(
        "board",
        "size",
        "Board",
        "Its rows and columns of squares.",
        default="{}x{}".format(*STARTER),
        high=MAX_BOARD,
    ),
    Option("laser", "switch", "Laser", "Also write the clue strips as laser.svg."),
    PAGE,
    LANGUAGE,
)
"""The options of `tatami deck`."""

_USES = {
    "cards.pdf": "Print it, cut on the grey lines, and keep the cards in order. They teach the rules.",
    "cards-two-sided.pdf": "The same with backs. Print it on both sides, flipped on the long edge.",
    "answers.pdf": "Hints, then solutions. Each card names its pages.",
    "strips.pdf": "Optional: each Tomoku's clues, to put beside the board. Print it at actual size.",
    "laser.svg": "The strips, to cut from card on a bed of 495 x 279 mm. It allows for the kerf.",
    "laser-sheet-2.svg": "More of them; there may be further sheets.",
}
_LASER_BED = (495.0, 279.0)  # A Glowforge's.
_MOST_TO_COLOUR = 80  # More numbers do not fit one card.
_FOOTER = 3.0  # Under the cards, and as much above them, so that a back lies behind its face.
_CUT = Style(stroke=RULE, width=0.15)


def _faces_and_backs(
    deck: Sequence[Challenge], kit: Contents, seed: int
) -> Iterator[tuple[Drawing, Drawing]]:
    """Every card, in the order of play."""
    back = cache(cards.card_back)
    yield cards.cover_card(deck, playing_field(kit)), back(None)
    yield cards.start_card(kit), back(None)
    for challenge in deck:
        for lesson in challenge.lessons:
            yield cards.lesson_card(lesson, playing_field(kit)), back(None)
        yield cards.challenge_card(challenge, kit, len(deck)), back(challenge.level, challenge.puzzle.game)
    if boards := open_boards(kit, seed):
        yield cards.duel_card(boards, kit), back(None)
    if len(deck) <= _MOST_TO_COLOUR:
        yield cards.progress_card(deck), back(None)


def _card_pages(pairs: Sequence[tuple[Drawing, Drawing]], paper: Size, note: str) -> list[Drawing]:
    """A page of faces, then the page of their backs, and so on. The cards touch, so one cut parts two."""
    across = int((paper[0] - 2 * MARGIN) // CARD[0])
    down = int((paper[1] - 2 * (MARGIN + _FOOTER)) // CARD[1])
    xs = [(paper[0] - across * CARD[0]) / 2 + column * CARD[0] for column in range(across + 1)]
    ys = [(paper[1] - down * CARD[1]) / 2 + row * CARD[1] for row in range(down + 1)]
    pages = []
    for first in range(0, len(pairs), across * down):
        faces, backs = Drawing(*paper), Drawing(*paper)
        for index, (face, back) in enumerate(pairs[first : first + across * down]):
            row, column = divmod(index, across)
            faces.place(face, xs[column], ys[row])
            backs.place(back, xs[across - 1 - column], ys[row])
        for x in xs:
            faces.line([(x, ys[0]), (x, ys[-1])], _CUT)
        for y in ys:
            faces.line([(xs[0], y), (xs[-1], y)], _CUT)
        font = Font(2.6, "regular", SOFT).fit(note, xs[-1] - xs[0])[0]
        faces.text(paper[0] / 2, ys[-1] + _FOOTER - 0.2, note, font, "middle")
        pages += [faces, backs]
    return pages


def _add_strips(
    printout: Printout, deck: Sequence[Challenge], kit: Contents, paper: Size, laser: bool
) -> None:
    design, longest, title = kit.design, slip_room(paper)[0], "Tatami: " + _("Clue strips")
    strips = [
        clue_strips(
            one.puzzle, design, "numbers", f"{one.number} {_(one.level.name)}", longest, one.level.colour
        )
        for one in deck
        if one.puzzle.rows
    ]
    if strips:
        advice = _("Cut on the red lines.") + " " + strip_advice(kit)
        printout.add_pdf("strips.pdf", slip_pages(strips, paper, fit_note(design), advice), title)
    if strips and laser:
        options = OverlayOptions(bed=_LASER_BED)
        sheets = packed([slip.part for pair in strips for slip in pair], options.room(".svg"))
        for number, parts in enumerate(sheets, 1):
            sheet, note = laser_sheet(parts, options.laser), f"kerf {options.laser.kerf:g} mm"
            name = "laser.svg" if number == 1 else f"laser-sheet-{number}.svg"
            printout.add(name, drawing_bytes(sheet, ".svg", title=title, note=note), [sheet])


def _readme(printout: Printout, kit: Contents, made: int, count: int, seed: int) -> bytes:
    rows, columns = playing_field(kit)
    lines = [f"{made} challenges for a {kit.design.shape} board of {rows}x{columns} squares. {MARK}."]
    if made < count:
        lines.append(f"The board is too small for {count}.")
    lines += ["", *(f"{name:<21}{use}" for name, use in _USES.items() if name in printout.files)]
    again = partial(command_line, "deck", kit=".", challenges=None if count == DECK_SIZE else count)
    lines += [
        f"{'puzzles/':<21}Each challenge as a puzzle file.",
        "",
        "For a new deck, run this in your kit's folder:",
        "    " + again(seed=seed + 1, o=f"deck-{seed + 1}"),
        "For this deck with its strips as a laser file:",
        "    " + again(seed=seed, laser=True, o="deck-laser"),
    ]
    return "\n".join([*lines, ""]).encode()


def deck_files(
    kit: Contents | None = None,
    *,
    count: int = DECK_SIZE,
    seed: int = 0,
    page: str | Size = "a4",
    language: str | Path | Language | None = None,
    laser: bool = False,
    progress: Progress = silent,
) -> Printout:
    """The files of a kit's deck, or of the starter's, in memory."""
    kit, paper, printout = kit or starter(), page_size(page), Printout()
    with speaking(language):
        deck = challenges(kit, count=count, seed=seed, progress=progress)
        if len(deck) < count:
            notify(f"the board is too small for {count} challenges, so its deck has {len(deck)}")
        progress(Status("drawing the deck", 0, 2))
        note = _("Cut on the grey lines, and keep the cards in order.") + f" {fit_note(kit.design)}."
        pages = _card_pages(list(_faces_and_backs(deck, kit, seed)), paper, note)
        printout.add_pdf("cards.pdf", pages[::2], "Tatami")
        printout.add_pdf("cards-two-sided.pdf", pages, "Tatami")
        progress(Status("drawing the deck", 1, 2))
        printout.add_pdf("answers.pdf", answer_pages(deck, paper), "Tatami: " + _("Hints and solutions"))
        _add_strips(printout, deck, kit, paper, laser)
    for challenge in deck:
        name = f"puzzles/{challenge.number:0{max(2, len(str(count)))}}-{challenge.puzzle.game}.toml"
        printout.add(name, puzzle_to_toml(challenge.puzzle).encode())
    printout.add("README.txt", _readme(printout, kit, len(deck), count, seed))
    return printout


def write_deck(printout: Printout, folder: str | Path, *, overwrite: bool = False) -> None:
    """Write `deck_files` into a folder, in place of any deck that is there."""
    OutputFolder(folder, "deck", overwrite=overwrite).replace(
        printout.files, {"generator": MARK, "kind": "deck"}
    )


def kit_overlays(
    design: Design,
    rows: int,
    columns: int,
    *,
    seed: int = 0,
    page: str | Size = "a4",
    language: str | None = None,
    progress: Progress = silent,
) -> dict[str, bytes]:
    """The deck of the usual kit for a board of `rows` x `columns` squares, by file name."""
    kit = Contents.usual(design, rows, columns)
    return deck_files(kit, seed=seed, page=page, language=language, progress=progress).files
