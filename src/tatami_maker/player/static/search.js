// Small searches for a page with no server: finishing a covering, and winning at Noku. Each gives up rather
// than freeze the page.

import {
  crowdedCorners,
  isBridged,
  KINDS,
  lettersAround,
  quotaKey,
  quotaKeys,
  squaresOf,
  tilesOn,
  write,
} from "./tiles.js";

/** @import { Grid, Square, Tile } from "./tiles.js" */
/** @typedef {import("./rules.js").Puzzle} Puzzle */

const PATIENCE = 3_000_000; // Squares that one search may look at: about a second on a phone.

class GaveUp extends Error {}

/** A grid that a search lays tiles on and takes them off again. */
class Scratch {
  /**
   * @param {Puzzle} puzzle
   * @param {Grid} grid
   */
  constructor(puzzle, grid) {
    this.puzzle = puzzle;
    this.letters = grid.map((line) => [...line.replace(/[^#]/g, ".")]);
    this.patience = PATIENCE;
    /** How many more tiles each clue allows. */
    this.spare = puzzle.clues.map((clue) => clue.wants);
    /** @type {Map<string, number>} */
    this.clueAt = new Map(puzzle.clues.map((clue, at) => [quotaKey(clue), at]));
    for (const tile of tilesOn(grid)) this.lay(tile);
  }

  /** @param {Tile} tile */
  cluesOf(tile) {
    if (this.spare.length === 0) return [];
    return quotaKeys(tile).flatMap((key) => this.clueAt.get(key) ?? []);
  }

  /** @param {Tile} tile */
  lay(tile) {
    write(this.letters, tile);
    for (const clue of this.cluesOf(tile)) this.spare[clue]--;
  }

  /** @param {Tile} tile */
  lift(tile) {
    write(this.letters, tile, ".");
    for (const clue of this.cluesOf(tile)) this.spare[clue]++;
  }

  /** @param {Tile} tile */
  fits(tile) {
    if (!this.puzzle.kinds.includes(tile[0])) return false;
    if (!squaresOf(tile).every(([row, column]) => this.letters[row]?.[column] === ".")) return false;
    return this.cluesOf(tile).every((clue) => this.spare[clue] > 0);
  }

  /** @returns {Generator<Square>} */
  *squares() {
    for (const [row, line] of this.letters.entries()) {
      this.patience -= line.length;
      if (this.patience < 0) throw new GaveUp();
      for (const column of line.keys()) yield [row, column];
    }
  }

  /** The fewest tiles of which one must be laid, to cover a square or bridge a point. Null if all is done. */
  narrowestChoice() {
    /** @type {Tile[] | null} */
    let best = null;
    for (const [row, column] of this.squares()) {
      /** @type {Tile[][]} */
      const needs = [];
      /** @type {Tile[]} */
      const before = [
        ["horizontal", row, column - 1],
        ["vertical", row - 1, column],
      ];
      const around = lettersAround(this.letters, [row, column]);
      if (!around.includes("#") && !isBridged(around)) {
        needs.push([...before, ["horizontal", row - 1, column - 1], ["vertical", row - 1, column - 1]]);
      }
      if (this.letters[row][column] === ".") needs.push([...before, ...tilesFrom(row, column)]);
      for (const need of needs) {
        const choice = need.filter((tile) => this.fits(tile));
        if (choice.length <= 1) return choice;
        if (best === null || choice.length < best.length) best = choice;
      }
    }
    return best;
  }

  /** @returns {Grid | null} A covering that continues this grid, which is left as it was. */
  covering() {
    const choice = this.narrowestChoice();
    if (choice === null) return this.letters.map((line) => line.join(""));
    for (const tile of choice) {
      this.lay(tile);
      const found = this.covering();
      this.lift(tile);
      if (found) return found;
    }
    return null;
  }

  /** @returns {Generator<Tile>} Noku's legal moves. */
  *moves() {
    for (const [row, column] of this.squares()) {
      if (this.letters[row][column] !== ".") continue;
      for (const tile of tilesFrom(row, column)) {
        if (!this.fits(tile)) continue;
        this.lay(tile);
        const flat = crowdedCorners(this.letters, tile).length === 0;
        const legal = flat && (this.puzzle.rule === "plain" || this.covering() !== null);
        this.lift(tile);
        if (legal) yield tile;
      }
    }
  }

  /**
   * @param {Map<string, Tile | null>} known
   * @returns {Tile | null}
   */
  winningMove(known) {
    const position = this.letters.join();
    let winning = known.get(position);
    if (winning !== undefined) return winning;
    winning = null;
    for (const tile of this.moves()) {
      this.lay(tile);
      const answer = this.winningMove(known);
      this.lift(tile);
      if (answer === null) {
        winning = tile;
        break;
      }
    }
    known.set(position, winning);
    return winning;
  }
}

/** @type {(row: number, column: number) => Tile[]} */
const tilesFrom = (row, column) => KINDS.map((kind) => [kind, row, column]);

/**
 * @template Result
 * @param {() => Result} search
 */
function unlessTooLong(search) {
  try {
    return search();
  } catch (error) {
    if (error instanceof GaveUp) return undefined;
    throw error;
  }
}

/**
 * A solution that keeps the grid's tiles: null if there is none, undefined if the search gave up.
 * @param {Puzzle} puzzle
 * @param {Grid} grid
 */
export function completion(puzzle, grid) {
  const scratch = new Scratch(puzzle, grid);
  return scratch.spare.some((spare) => spare < 0) ? null : unlessTooLong(() => scratch.covering());
}

/**
 * A legal move at Noku: null if there is none, undefined if the search gave up.
 * @param {Puzzle} puzzle
 * @param {Grid} grid
 * @returns {Tile | null | undefined}
 */
export function anyMove(puzzle, grid) {
  return unlessTooLong(() => new Scratch(puzzle, grid).moves().next().value ?? null);
}

/**
 * A move that wins at Noku: null if there is none, undefined if the search gave up.
 * @param {Puzzle} puzzle
 * @param {Grid} grid
 */
export function winningMove(puzzle, grid) {
  return unlessTooLong(() => new Scratch(puzzle, grid).winningMove(new Map()));
}
