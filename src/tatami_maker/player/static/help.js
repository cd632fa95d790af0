// What the player says about the rules, the controls, a move that it refuses, and how the game stands.

import { fold, h, note } from "./dom.js";
import { _ } from "./words.js";

/** @import { Status } from "./player.js" */
/** @import { Play, Refusal } from "./rules.js" */

/** @param {Refusal} refusal */
export function refusalText(refusal) {
  return {
    outside: _("That tile would be off the board."),
    given: _("Tiles with a pin were there at the start. They stay."),
    kind: _("This game has no small tiles. Drag across two squares to lay a domino."),
    covered: _("There is a tile there already."),
    crowded: _("Four tiles would meet, so that tile cannot lie flat. Choose another move."),
    uncompletable: _("After that move the board could not be finished. Choose another move."),
  }[refusal];
}

/** @type {(play: Play, status: Status) => HTMLElement} */
function whoseTurn({ turn, computer }, { finished }) {
  if (finished) {
    const friendly = _("Player {player} wins!", { player: 3 - turn });
    const winner = computer === 0 ? friendly : turn === computer ? _("You win!") : _("The computer wins.");
    return note(computer === 3 - turn ? "info" : "good", h("strong", {}, winner), " ", _("No move is left."));
  }
  if (computer === 0) return note("info", _("Player {player} to move.", { player: turn }));
  if (computer === turn) return note("info", _("The computer is thinking…"));
  return note("info", _("Your move. You are player {player}.", { player: turn }));
}

/** @type {(play: Play, status: Status) => HTMLElement | false} False if there is nothing to say. */
export function verdict(play, status) {
  const { finished, raised, clues, full } = status;
  /** @type {(word: string, more: string) => HTMLElement} */
  const praise = (word, more) => note("good", h("strong", {}, word), " ", more);
  if (play.puzzle.twoPlayers) return whoseTurn(play, status);
  if (finished) return praise(_("Solved!"), _("Every tile lies flat."));
  if (play.impossible) return praise(_("Right!"), _("Nobody can finish this one. The hints show why."));
  if (raised.length > 0)
    return note("warn", _("Four tiles meet, so one stands raised. Lift one of the four."));
  if (clues.some((clue) => clue.state === "over"))
    return note("warn", _("A clue marked ! has too many tiles."));
  return full && note("warn", _("The board is covered, but it does not match the clues yet."));
}

/** @param {string[]} rules */
export function howToPlay(rules) {
  const keys = [
    [["←", "↑", "→", "↓"], _("Move")],
    [[_("Space")], _("Lay a small tile, or lift a tile")],
    [[_("Shift"), "→"], _("Lay a domino that way")],
    [["M"], _("Marks on or off")],
    [["T"], _("Begin a trial")],
    [["K", "D"], _("Keep or drop the tiles on trial")],
    [["Z", "Y"], _("Undo, redo")],
    [["H"], _("Hint")],
    [["N"], _("Next puzzle")],
  ];
  const rows = keys.map(([names, does]) => [
    h(
      "dt",
      {},
      [...names].map((name) => [h("kbd", {}, name), " "]),
    ),
    h("dd", {}, does),
  ]);
  return fold(
    _("How to play"),
    h(
      "div",
      { class: "stack muted" },
      rules.map((rule) => h("p", {}, rule)),
      h(
        "p",
        {},
        _(
          "Drag across two squares, or tap the line between them, to lay a domino. Tap the middle of a square to lay a small tile. Tap a tile to lift it.",
        ),
      ),
      h(
        "p",
        {},
        _(
          "A mark is your own note that a tile does not go there. Choose Mark, or use the right mouse button.",
        ),
      ),
      h("p", {}, _("To test an idea, choose Trial. Then keep or drop all its tiles at once.")),
      h("dl", { class: "keys" }, rows),
    ),
  );
}
