// Four small boards that teach, by doing, how to lay tiles, the rule, the ray and Tomoku's clues.

import { Player } from "./player.js";
import { holds, KINDS, tilesOn } from "./tiles.js";
import { _ } from "./words.js";

/** @typedef {import("./tiles.js").Tile} Tile */
/** @typedef {import("./board.js").Sketch} Sketch */
/** @typedef {import("./player.js").Status} Status */

/**
 * @typedef {object} Lesson
 * @property {string} title
 * @property {import("./tiles.js").Grid} board
 * @property {Tile[]} [laid] Tiles that start on the board and may be lifted.
 * @property {import("./rules.js").Quota[]} [clues]
 * @property {(status: Status, laid: Tile[]) => Sketch & {done?: boolean}} say
 */

/** @returns {Lesson} */
function laying() {
  return {
    title: _("Lay some tiles"),
    board: ["..."],
    say({ finished }, laid) {
      const domino = laid.find(([kind]) => kind === "horizontal");
      if (!domino) {
        const text = _(
          "Drag across two squares to lay a domino. On a keyboard, hold Shift and press an arrow.",
        );
        return { text, lay: [["horizontal", 0, 0]] };
      }
      if (finished) return { text: _("The board is covered. To lift a tile, tap it."), done: true };
      const text = _("Now tap the last square, or press Space on it, to lay a small tile.");
      return { text, lay: [["monomino", 0, domino[2] === 0 ? 2 : 0]] };
    },
  };
}

/** @returns {Lesson} */
function theRule() {
  let hasRaised = false;
  return {
    title: _("The one rule"),
    board: ["..", ".."],
    laid: tilesOn(["oo", "o."]),
    say({ raised, finished, grid }) {
      hasRaised ||= raised.length > 0;
      if (finished) {
        const text = _("Every tile lies flat. That is the rule: four tiles must never meet at a point.");
        return { text, done: true };
      }
      if (hasRaised) {
        const text = _(
          "It will not lie flat! Four tiles meet at the middle point. Lay a domino in place of two small tiles.",
        );
        return { text, lay: [["horizontal", raised[0]?.[1] === 0 ? 1 : 0, 0]] };
      }
      const open = tilesOn(grid.map((line) => line.replace(/./g, (letter) => (letter === "." ? "o" : "#"))));
      return { text: _("Fill the board with small tiles, and see what happens."), lay: open };
    },
  };
}

/** @returns {Lesson} */
function theRay() {
  const board = ["..^..", "<>v..", ".....", "....."];
  /** @type {Tile[]} */
  const ray = [
    ["horizontal", 2, 1],
    ["vertical", 1, 3],
    ["horizontal", 3, 2],
    ["vertical", 2, 4],
  ];
  /** @type {import("./tiles.js").Point[]} Where each of those is forced. */
  const points = [
    [2, 2],
    [2, 3],
    [3, 3],
    [3, 4],
  ];
  return {
    title: _("The ray"),
    board,
    say(_status, laid) {
      const at = ray.findIndex((tile) => !holds(laid, tile));
      if (at < 0) {
        const text = _("You have found a ray: each domino forces the next, all the way to the edge.");
        return { text, rays: [[["horizontal", 1, 0], ["vertical", 0, 2], ...ray]], done: true };
      }
      const look = [points[at]];
      if (laid.some((tile) => !holds(ray, tile))) {
        const text = _("Not that one. One domino must cover both of the other squares at the ring.");
        return { text, points: look, lay: [ray[at]], takeBack: laid.filter((tile) => !holds(ray, tile)) };
      }
      if (at > 0)
        return { text: _("Now two tiles meet at the next ring. Which domino must go there?"), points: look };
      const text = _(
        "Two tiles meet at the ring. Two more would make four, so cover both empty squares there with one domino.",
      );
      return { text, points: look, lay: [ray[0]] };
    },
  };
}

/** @returns {Lesson} */
function theClues() {
  /** @type {(line: "row" | "column", pairs: number[][]) => import("./rules.js").Quota[]} */
  const quotas = (line, pairs) =>
    pairs.flatMap(([dominoes, small], index) => [
      { line, index, kind: line === "row" ? "horizontal" : "vertical", wants: dominoes },
      { line, index, kind: "monomino", wants: small },
    ]);
  return {
    title: _("Tomoku's clues"),
    board: ["...", "..."],
    clues: [
      ...quotas("row", [
        [1, 0],
        [0, 2],
      ]),
      ...quotas("column", [
        [0, 1],
        [0, 1],
        [1, 0],
      ]),
    ],
    say({ finished }, laid) {
      if (finished) return { text: _("Every clue is met. You are ready for a real puzzle."), done: true };
      if (!holds(laid, ["vertical", 0, 2])) {
        const text = _(
          "Each number counts the tile that it is written on. Column 3 asks for one upright domino. Lay it.",
        );
        return { text, lines: [["column", 2]] };
      }
      if (!holds(laid, ["horizontal", 0, 0])) {
        const text = _("A clue gets a tick when it is met. Row 1 asks for one sideways domino.");
        return { text, lines: [["row", 0]] };
      }
      const text = _("Row 2 asks for two small tiles. A small tile counts in its row and in its column.");
      return { text, lines: [["row", 1]] };
    },
  };
}

const LESSONS = [laying, theRule, theRay, theClues];

/**
 * A lesson, counted from 1. `go` is given the number of the next, or null after the last.
 * @param {number} number
 * @param {(next: number | null) => void} go
 * @param {import("./dom.js").Child} [extras]
 */
export function lessonPlayer(number, go, extras) {
  const at = LESSONS[number - 1] ? number : 1;
  const { title, board, laid = [], clues = [], say } = LESSONS[at - 1]();
  const name = _("Lesson {number} of {count}", { number: at, count: LESSONS.length });
  const isLast = at === LESSONS.length;
  const plain = {
    key: "",
    id: "",
    game: "",
    task: "",
    rules: [],
    difficulty: "",
    kinds: KINDS,
    solvable: true,
  };
  return new Player({
    puzzle: { ...plain, title, name, board, clues, twoPlayers: false, rule: "plain", mayBeImpossible: false },
    progress: laid.length > 0 ? { history: { moves: [["lay", ...laid]], at: 1 } } : null,
    next: { label: isLast ? _("Play a puzzle") : _("Next lesson"), go: () => go(isLast ? null : at + 1) },
    coach(status) {
      const { done = false, ...sketch } = say(
        status,
        tilesOn(status.grid).filter((tile) => !holds(tilesOn(board), tile)),
      );
      return { sketch, done };
    },
    extras,
  });
}
