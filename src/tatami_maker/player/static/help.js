// What the player says about the rules, the controls and a move that it refuses.

import { fold, h } from "./dom.js";
import { _ } from "./words.js";

/** @param {import("./rules.js").Refusal} refusal */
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

/** @param {string[]} rules */
export function howToPlay(rules) {
  const keys = [
    [["←", "↑", "→", "↓"], _("Move")],
    [[_("Space")], _("Lay a small tile, or lift a tile")],
    [[_("Shift"), "→"], _("Lay a domino that way")],
    [["M"], _("Marks on or off")],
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
      h("dl", { class: "keys" }, rows),
    ),
  );
}
