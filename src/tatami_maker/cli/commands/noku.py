"""`tatami noku`."""

from typing import TYPE_CHECKING, Any

import click

from tatami_maker.cli.common import json_option, print_json, seconds_option
from tatami_maker.cli.declared import Declared, flags, given
from tatami_maker.cli.pictures import show
from tatami_maker.errors import InputError
from tatami_maker.support.options import Option

if TYPE_CHECKING:
    from tatami_maker.puzzles import Play

_HOW = (
    "Type h, v or m (a sideways domino, an upright domino, a small tile), then row and column, as in: h 2 3. "
    "Or undo, redo, hint or quit."
)


@click.command("noku", cls=Declared, options="tatami_maker.puzzles.options:NOKU")
@click.argument("board", metavar="SIZE|FILE")
@flags(
    Option("play", "switch", "Play", "Play against the computer."),
    Option("second", "switch", "Second", "Play, and let the computer start."),
    Option("friend", "switch", "Friend", "Play against another person at this keyboard."),
)
@seconds_option(3, "think", "The computer's time for a move.")
@seconds_option(120)
@json_option
def command(board: str, play: bool, second: bool, friend: bool, as_json: bool, **values: Any) -> None:
    """Find who wins Noku and how, or play it.

    Players take turns to lay a tile, and whoever lays the last one wins. FILE holds a position; player 1 is
    the player to move.
    """
    from tatami_maker.puzzles import Play, noku
    from tatami_maker.puzzles.finding import find_position
    from tatami_maker.puzzles.steps import tile_json
    from tatami_maker.puzzles.words import tile_name
    from tatami_maker.support.notices import notify

    position, is_game = find_position(board, values["rule"]), play or second or friend
    if is_game and (as_json or (second and friend)):
        raise InputError(f"{'--json' if as_json else '--second'} does not go with this game", "leave it out")
    if is_game and "timeout" in given():
        notify("`timeout` has no effect on a game; `think` limits each move")
    if not is_game and "think" in given():
        notify("`think` has no effect without `play`; `timeout` limits the search")
    if is_game:
        players = ("Player 1", "Player 2") if friend else (None, "You") if second else ("You", None)
        _play(Play(position), players, values["think"])
        return
    verdict = noku.analyse(position.board, position.rule, timeout=values["timeout"])
    move = verdict.move
    if as_json:
        print_json({"winner": verdict.winner, "move": move and tile_json(move), "rule": position.rule})
    elif move and verdict.winner == 1:
        click.echo(f"Player 1, to move, wins under the {position.rule} rule: lay {tile_name(move)}.")
    else:
        reason = f"The best try is {tile_name(move)}." if move else "Player 1 has no move."
        click.echo(f"Player 2 wins under the {position.rule} rule. {reason}")


def _turn(game: "Play", player: str, turns_a_round: int, think: float) -> bool:
    """Ask until a person lays a tile or takes one back; False if they leave."""
    from tatami_maker.puzzles.noku import parse_move

    while True:
        try:
            words = click.prompt("Your move" if player == "You" else player).strip().lower()
        except click.Abort:
            return False
        if words in ("q", "quit", "exit"):
            return False
        if words == "hint":
            click.echo(game.hint(think)[0].sentence)
        elif words in ("undo", "redo"):
            if (game.undo if words == "undo" else game.redo)(turns_a_round):
                return True
            click.echo(f"There is nothing to {words}.")
        elif (tile := parse_move(words)) is None:
            click.echo(_HOW)
        elif reason := game.refusal(tile):
            click.echo(f"Not legal: {reason}.")
        else:
            game.lay(tile)
            return True


def _play(game: "Play", players: tuple[str | None, str | None], think: float) -> None:
    """`players` names who moves first and second; None is the computer, whose answer an undo also takes back."""
    from tatami_maker.puzzles.words import tile_name

    winner = game.winner
    click.echo(f"Whoever lays the last tile wins. {_HOW}")
    show(game.grid)
    while winner is None:
        if player := players[game.player - 1]:
            if not _turn(game, player, 1 if all(players) else 2, think):
                click.echo("Game abandoned.")
                return
        elif tile := game.computer_move(think):
            click.echo(f"The computer lays {tile_name(tile)}.")
        show(game.grid, dict.fromkeys(game.laid[-1:], "yellow"))
        winner = game.winner
    name = players[winner - 1] or "The computer"
    click.echo(f"No tile can be laid. {name} {'win' if name == 'You' else 'wins'}.")
