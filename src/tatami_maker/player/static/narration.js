// The board in words, for a screen reader.

import { covers, holds, without } from "./tiles.js";
import { _, clueName, squareName, tileName } from "./words.js";

/** @import { Play, Position } from "./rules.js" */
/** @import { Square, Tile } from "./tiles.js" */

const MOST_NAMED = 8; // More tiles than this are only counted.

/**
 * What lies on a square, and the clues of its row and column.
 * @param {Play} play
 * @param {ReturnType<Play["status"]>} status
 * @param {Square} square
 */
export function describeSquare(play, { clues, raised }, square) {
  const [row, column] = square;
  const given = play.given.find((tile) => covers(tile, square));
  const tile = given ?? play.laidOn(square);
  const hasClues = clues.some(({ line }) => line !== "set");
  const outside = hasClues ? _("blank") : _("off the board");
  /** @type {(name: string, line: string, index: number) => string} */
  const cluesOf = (name, line, index) => {
    const own = clues.filter((clue) => clue.line === line && clue.index === index);
    return [name, own.map(clueName).join(", ") || _("the clue is hidden")].join(", ");
  };
  const said = [
    squareName(square),
    tile ? tileName(tile) : play.puzzle.board[row][column] === "#" ? outside : _("empty"),
    given && _("pinned"),
    tile && holds(raised, tile) && _("raised"),
    tile && holds(play.onTrial, tile) && _("on trial"),
    ...play.marks.map((mark) => !tile && covers(mark, square) && [_("Mark"), tileName(mark)].join(": ")),
    hasClues && cluesOf(_("In this row"), "row", row),
    hasClues && cluesOf(_("In this column"), "column", column),
  ];
  return `${said.filter(Boolean).join(". ")}.`;
}

/**
 * How the board has changed.
 * @param {Position} old
 * @param {Position} now
 */
export function describeChange(old, now) {
  /** @type {(label: string, tiles: Tile[]) => string | false} */
  const listed = (label, tiles) =>
    tiles.length > 0 &&
    `${label}: ${tiles.length > MOST_NAMED ? tiles.length : tiles.map(tileName).join("; ")}.`;
  const said = [
    listed(_("Tiles lifted"), without(old.laid, now.laid)),
    listed(_("Tiles laid"), without(now.laid, old.laid)),
    listed(_("Marks removed"), without(old.marks, now.marks)),
    listed(_("Marked as ruled out"), without(now.marks, old.marks)),
    !old.beforeTrial && now.beforeTrial && _("The trial has begun."),
    old.beforeTrial && !now.beforeTrial && _("The trial is over."),
  ];
  return said.filter(Boolean).join(" ");
}
