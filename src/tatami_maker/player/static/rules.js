// The rules of play. tests/studio/test_rules.py holds them to `tatami_maker.puzzles.play`.

import { anyMove, completion } from "./search.js";
import {
  covers,
  crowdedCorners,
  holds,
  overlap,
  quotaKey,
  quotaKeys,
  squaresOf,
  tilesOn,
  withTiles,
  write,
} from "./tiles.js";

/** @typedef {import("./tiles.js").Tile} Tile */

/**
 * One printed number: how many tiles of a kind lie in a row, in a column or on the whole board.
 * @typedef {{line: "row" | "column" | "set", index: number, kind: import("./tiles.js").Kind, wants: number}} Quota
 * @typedef {Quota & {has: number, state: "open" | "met" | "over"}} Clue
 */

/**
 * A puzzle, as `player.data` writes it.
 * @typedef {object} Puzzle
 * @property {string} key The same for the same puzzle, whatever its title.
 * @property {string} id
 * @property {string} game
 * @property {string} name The game's name.
 * @property {string} title
 * @property {string} task
 * @property {string[]} rules
 * @property {string} difficulty
 * @property {import("./tiles.js").Grid} board
 * @property {Quota[]} clues
 * @property {import("./tiles.js").Kind[]} kinds The tiles that may be laid.
 * @property {boolean} twoPlayers
 * @property {"plain" | "completable"} rule
 * @property {boolean} solvable
 * @property {boolean} mayBeImpossible Whether the player may answer that it cannot be finished.
 */

/** @typedef {["lay" | "lift" | "mark" | "unmark" | "clear", ...Tile[]]} Move */
/** @typedef {{laid: Tile[], marks: Tile[]}} Position Tiles in the order laid, and tiles marked as ruled out. */
/** @typedef {{moves: Move[], at: number}} History `at` moves are made; the rest can be redone. */
/** @typedef {"outside" | "given" | "kind" | "covered" | "crowded" | "uncompletable"} Refusal */

/**
 * @param {Position} position
 * @param {Move} move
 * @returns {Position}
 */
function after({ laid, marks }, [verb, ...tiles]) {
  /** @param {Tile} old */
  const isClear = (old) => !tiles.some((tile) => overlap(old, tile));
  /** @param {Tile} old */
  const isOther = (old) => !holds(tiles, old);
  switch (verb) {
    case "lay":
      return { laid: [...laid.filter(isClear), ...tiles], marks };
    case "lift":
      return { laid: laid.filter(isOther), marks };
    case "mark":
      return { laid, marks: [...marks.filter(isOther), ...tiles] };
    case "unmark":
      return { laid, marks: marks.filter(isOther) };
    case "clear":
      return { laid: [], marks: [] };
  }
}

/**
 * The grid after laying tiles in order. A tile that is the fourth at a point stands raised there.
 * @param {import("./tiles.js").Grid} board
 * @param {Tile[]} laid
 */
export function settled(board, laid) {
  const letters = board.map((line) => [...line]);
  /** @type {Tile[]} */
  const raised = [];
  const crowded = laid.flatMap((tile) => {
    write(letters, tile);
    const corners = crowdedCorners(letters, tile);
    if (corners.length > 0) raised.push(tile);
    return corners;
  });
  return { grid: letters.map((line) => line.join("")), raised, crowded };
}

/**
 * @param {Quota[]} quotas
 * @param {Tile[]} tiles
 * @returns {Clue[]}
 */
export function counted(quotas, tiles) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const key of tiles.flatMap(quotaKeys)) counts.set(key, (counts.get(key) ?? 0) + 1);
  return quotas.map((quota) => {
    const has = counts.get(quotaKey(quota)) ?? 0;
    return { ...quota, has, state: has < quota.wants ? "open" : has === quota.wants ? "met" : "over" };
  });
}

/** A puzzle being played, with undo and redo. */
export class Play {
  /**
   * @param {Puzzle} puzzle
   * @param {History} [history]
   */
  constructor(puzzle, history = { moves: [], at: 0 }) {
    this.puzzle = puzzle;
    this.given = tilesOn(puzzle.board);
    /** @type {Move[]} */
    this.moves = [];
    /** @type {Position[]} */
    this.positions = [{ laid: [], marks: [] }];
    this.at = 0;
    for (const move of history.moves) this.make(move);
    this.at = history.at;
  }

  /** @returns {History} */
  get history() {
    return { moves: [...this.moves], at: this.at };
  }

  get laid() {
    return this.positions[this.at].laid;
  }

  get marks() {
    return this.positions[this.at].marks;
  }

  get grid() {
    return withTiles(this.puzzle.board, this.laid);
  }

  /** At Noku, the player to move: 1 or 2. */
  get turn() {
    return 1 + (this.laid.length % 2);
  }

  /** @param {import("./tiles.js").Square} square */
  laidOn(square) {
    return this.laid.find((tile) => covers(tile, square));
  }

  /**
   * Why a tile may not be laid. Alone, a player may replace tiles and may leave one standing raised.
   * @param {Tile} tile
   * @returns {Refusal | null}
   */
  refusal(tile) {
    const { board, kinds, twoPlayers, rule } = this.puzzle;
    const under = squaresOf(tile).map(([row, column]) => board[row]?.[column] ?? "#");
    if (under.includes("#")) return "outside";
    if (under.some((letter) => letter !== ".")) return "given";
    if (!kinds.includes(tile[0])) return "kind";
    if (!twoPlayers) return null;
    if (this.laid.some((old) => overlap(old, tile))) return "covered";
    const grid = withTiles(this.grid, [tile]);
    if (crowdedCorners(grid, tile).length > 0) return "crowded";
    return rule === "completable" && completion(this.puzzle, grid) === null ? "uncompletable" : null;
  }

  /** @param {Move} move */
  make(move) {
    this.moves.splice(this.at, Infinity, move);
    this.positions.splice(this.at + 1, Infinity, after(this.positions[this.at], move));
    this.at++;
  }

  undo() {
    this.at = Math.max(this.at - 1, 0);
  }

  redo() {
    this.at = Math.min(this.at + 1, this.moves.length);
  }

  /** What the board shows now. `finished` means solved or, at Noku, that the player to move has lost. */
  status() {
    const { grid, raised, crowded } = settled(this.puzzle.board, this.laid);
    const clues = counted(this.puzzle.clues, [...this.given, ...this.laid]);
    const full = !grid.some((line) => line.includes("."));
    const finished = this.puzzle.twoPlayers
      ? anyMove(this.puzzle, grid) === null
      : full && raised.length === 0 && clues.every((clue) => clue.state === "met");
    return { grid, raised, crowded, clues, full, finished };
  }
}
