// Hints and Noku's moves on a page with no server, from the explanation that the page carries.

import { settled } from "./rules.js";
import { anyMove, completion, winningMove } from "./search.js";
import { holds, overlap, squaresOf, tilesOn, withTiles } from "./tiles.js";
import { _, tileName } from "./words.js";

/** @typedef {import("./tiles.js").Tile} Tile */
/** @typedef {import("./rules.js").Puzzle} Puzzle */

/**
 * One idea, in one or more pictures. The last shows the tiles to lay or to take back.
 * @typedef {{name: string, sketches: import("./board.js").Sketch[]}} Hint
 */

/**
 * Whoever gives hints and plays the computer's side. Each is given the player's tiles, oldest first.
 * @typedef {object} Adviser
 * @property {(laid: Tile[], signal: AbortSignal) => Promise<Hint>} hint
 * @property {(laid: Tile[], signal: AbortSignal) => Promise<Tile>} reply
 */

/** @typedef {{hints: Hint[], unique: boolean}} Explanation The hints in a row that solve a puzzle. */

/** @param {Hint} hint */
const laidBy = (hint) => hint.sketches[hint.sketches.length - 1].lay ?? [];

/** @type {(sketch: import("./board.js").Sketch) => Hint} */
const saying = (sketch) => ({ name: "", sketches: [sketch] });

/**
 * The first hint that tells the player something new, after any that only prepare it.
 * @param {Hint[]} hints
 * @param {Tile[]} laid
 * @returns {Hint}
 */
function nextHint(hints, laid) {
  const found = hints.findIndex((hint) => laidBy(hint).some((tile) => !holds(laid, tile)));
  const last = found < 0 ? hints.length - 1 : found;
  let first = last;
  while (first > 0 && laidBy(hints[first - 1]).length === 0) first--;
  return { name: hints[last].name, sketches: hints.slice(first, last + 1).flatMap((hint) => hint.sketches) };
}

/**
 * @param {Puzzle} puzzle
 * @param {Explanation} explanation
 * @param {Tile[]} laid
 */
function soloHint(puzzle, { hints, unique }, laid) {
  const explained = hints.flatMap(laidBy);
  const strays = laid.filter(
    (tile) => !holds(explained, tile) && (puzzle.solvable || explained.some((other) => overlap(other, tile))),
  );
  if (strays.length === 0) return nextHint(hints, laid);
  const { crowded } = settled(puzzle.board, laid);
  /** @param {Tile} tile */
  const touchesCrowded = (tile) =>
    squaresOf(tile).some(([top, left]) =>
      crowded.some(([row, column]) => [0, 1].includes(row - top) && [0, 1].includes(column - left)),
    );
  /** @param {Tile} tile */
  const mistake = (tile) => {
    const text = _("The board cannot be finished like this. Take back this tile: {tile}.", {
      tile: tileName(tile),
    });
    return saying({ text, takeBack: [tile], clashPoints: crowded });
  };
  if (puzzle.solvable && unique) return mistake(strays.find(touchesCrowded) ?? strays[0]);

  // The player may be on the way to another solution.
  /** @param {number} count */
  const finish = (count) => completion(puzzle, withTiles(puzzle.board, laid.slice(0, count)));
  const solution = puzzle.solvable ? finish(laid.length) : undefined;
  if (solution) {
    const present = [...tilesOn(puzzle.board), ...laid];
    const [tile] = tilesOn(solution).filter((each) => !holds(present, each));
    return saying({
      text: _("One way to finish uses this tile: {tile}.", { tile: tileName(tile) }),
      lay: [tile],
    });
  }
  if (solution === undefined) {
    return saying({
      text: _("The hints go another way. To follow them, take back these tiles."),
      takeBack: strays,
    });
  }
  let count = laid.length;
  while (count > 1 && finish(count - 1) === null) count--;
  return mistake(laid[count - 1]);
}

/**
 * @param {Puzzle} puzzle
 * @param {Tile[]} laid
 */
function nokuHint(puzzle, laid) {
  const move = winningMove(puzzle, withTiles(puzzle.board, laid));
  if (move)
    return saying({ text: _("You can win. Lay this tile: {tile}.", { tile: tileName(move) }), lay: [move] });
  if (move === null) return saying({ text: _("The other player can win, whatever you lay.") });
  return saying({ text: _("It is too early to tell who is winning.") });
}

/**
 * @param {Puzzle} puzzle
 * @param {Explanation} explanation
 * @returns {Adviser}
 */
export function offlineAdviser(puzzle, explanation) {
  return {
    async hint(laid) {
      if (!puzzle.twoPlayers) return soloHint(puzzle, explanation, laid);
      return laid.length === 0 && explanation.hints.length > 0
        ? explanation.hints[0]
        : nokuHint(puzzle, laid);
    },
    async reply(laid) {
      const grid = withTiles(puzzle.board, laid);
      const move = winningMove(puzzle, grid) ?? anyMove(puzzle, grid);
      if (!move) throw new Error(_("This board is too large for the computer. Play it with a friend."));
      return move;
    },
  };
}
