"""`tatami deck`."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from tatami_maker.cli import common
from tatami_maker.cli.common import report
from tatami_maker.cli.declared import Declared, given
from tatami_maker.cli.kit_option import apply_kit, kit_option


@click.command("deck", cls=Declared, options="tatami_maker.overlay.deck.files:DECK")
@common.output_option("A folder.", "output/deck", "DIR")
@kit_option
@common.design_option
@common.set_option
@common.seed_option
@common.overwrite_option
def command(output: Path, overwrite: bool, **values: Any) -> None:
    """Make a deck of numbered challenges for a kit.

    They climb through five levels and all five games, with rule cards, hints and solutions. Each seed gives
    another deck.
    """
    from tatami_maker.fabrication.contents import Contents
    from tatami_maker.overlay.deck import deck_files, write_deck
    from tatami_maker.support.files import check_folder

    check_folder(output)
    chosen, contents = apply_kit(values, "page", "language", "seed")
    board = values.pop("board")
    if contents is None or "board" in given():
        contents = Contents.usual(chosen, *board)
    with common.progress() as show:
        printout = deck_files(
            replace(contents, design=chosen), count=values.pop("challenges"), progress=show, **values
        )
    write_deck(printout, output, overwrite=overwrite)
    report(printout, (output / name for name in printout.files if name.endswith((".pdf", ".svg"))))
    if "kit" in given() and not given() & {"seed", "challenges", "board"}:
        common.say(
            "These are the challenges that came with the kit. For new ones, add --seed and another number."
        )
    common.say(f"Print cards.pdf first; {output / 'README.txt'} says what the rest is for.")
