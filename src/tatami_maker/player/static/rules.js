// The rules of play. tests/player/test_rules.py holds them to `tatami_maker.puzzles.play`.

import { anyMove, completion } from "./search.js";
import {
  covers,
  crowdedCorners,
  overlap,
  quotaKey,
  quotaKeys,
  squaresOf,
  tilesOn,
  without,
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
 * @property {string[][]} [lessons] To read first: each is a title and its lines.
 * @property {boolean} solvable
 * @property {boolean} mayBeImpossible Whether the player may answer that it cannot be finished.
 */

/** @typedef {"computer" | "computer-first" | "friend"} Opponent */
/** @typedef {"outside" | "given" | "kind" | "covered" | "crowded" | "uncompletable"} Refusal */
/** @typedef {{moves: Move[], at: number}} History `at` moves are made; the rest can be redone. */

/**
 * `try` begins a trial, which `keep` or `drop` ends. `start` begins a new game of Noku.
 * @typedef {["lay" | "lift" | "mark" | "unmark", ...Tile[]] | ["clear" | "try" | "keep" | "drop"]
 *   | ["start", Opponent]} Move
 */

/**
 * @typedef {object} Position
 * @property {Tile[]} laid In the order laid.
 * @property {Tile[]} marks Tiles that the player has ruled out.
 * @property {Opponent} opponent
 * @property {Position} [beforeTrial]
 */

/**
 * All that is kept between visits.
 * @typedef {object} Progress
 * @property {History} history
 * @property {Opponent} [opponent] Before the first move.
 * @property {boolean} [impossible] The player has said, rightly, that it cannot be finished.
 * @property {boolean} [done] It has been solved or won, now or earlier.
 */

/** @type {(position: Position, move: Move) => Position} */
function after(position, move) {
  const { laid, marks, opponent, beforeTrial } = position;
  const tiles = /** @type {Tile[]} */ (move.slice(1));
  /** @param {Tile} old */
  const isClear = (old) => !tiles.some((tile) => overlap(old, tile));
  switch (move[0]) {
    case "lay":
      return { ...position, laid: [...laid.filter(isClear), ...tiles] };
    case "lift":
      return { ...position, laid: without(laid, tiles) };
    case "mark":
      return { ...position, marks: [...without(marks, tiles), ...tiles] };
    case "unmark":
      return { ...position, marks: without(marks, tiles) };
    case "try":
      return { ...position, beforeTrial: position };
    case "keep":
      return { laid, marks, opponent };
    case "drop":
      return beforeTrial ?? position;
    case "clear":
      return { laid: [], marks: [], opponent };
    case "start":
      return { laid: [], marks: [], opponent: move[1] };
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
   * @param {Progress | null} [progress]
   */
  constructor(puzzle, progress) {
    this.puzzle = puzzle;
    this.given = tilesOn(puzzle.board);
    /** @type {Move[]} */
    this.moves = [];
    /** @type {Position[]} */
    this.positions = [{ laid: [], marks: [], opponent: progress?.opponent ?? "computer" }];
    this.at = 0;
    for (const move of progress?.history.moves ?? []) this.make(move);
    this.at = progress?.history.at ?? 0;
    this.impossible = progress?.impossible ?? false;
    this.done = progress?.done ?? false;
  }

  /** @returns {Progress} */
  get progress() {
    const { moves, at, impossible, done } = this;
    return { history: { moves: [...moves], at }, opponent: this.positions[0].opponent, impossible, done };
  }

  get position() {
    return this.positions[this.at];
  }

  get laid() {
    return this.position.laid;
  }

  get marks() {
    return this.position.marks;
  }

  get onTrial() {
    return without(this.laid, this.position.beforeTrial?.laid ?? this.laid);
  }

  /** At Noku, the player whose turn the computer takes; 0 if it takes none. */
  get computer() {
    return this.puzzle.twoPlayers
      ? { computer: 2, "computer-first": 1, friend: 0 }[this.position.opponent]
      : 0;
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
    this.positions.splice(this.at + 1, Infinity, after(this.position, move));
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

/**
 * Whether a puzzle has been begun and not ended. It throws if the saved progress is damaged.
 * @param {Puzzle} puzzle
 * @param {Progress | null} [progress]
 */
export function isInProgress(puzzle, progress) {
  const play = new Play(puzzle, progress);
  return play.laid.length + play.marks.length > 0 && !play.impossible && !play.status().finished;
}
