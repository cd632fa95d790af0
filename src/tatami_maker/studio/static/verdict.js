// What Make says about a puzzle: its solutions, its grade, and the rays and features of a covering.

import { Board } from "/player/board.js";
import { badge, middleOf } from "/player/mats.js";
import { holds, tilesOn } from "/player/tiles.js";
import { fill, h, note, segmented, stats } from "./dom.js";

/** @typedef {import("/player/tiles.js").Tile} Tile */
/** @typedef {{name: string, tiles: Tile[], rays: Tile[][]}} Feature */

/**
 * @typedef {object} Verdict
 * @property {import("/player/rules.js").Puzzle} puzzle
 * @property {"none" | "unique" | "multiple"} status
 * @property {{grid: import("/player/tiles.js").Grid, features: Feature[]}[]} solutions Up to two.
 * @property {string} remark
 */

const SOLUTIONS = { none: "None", unique: "One", multiple: "Several" };

/**
 * @param {Verdict} verdict
 * @param {number} at
 */
function solution({ puzzle, solutions }, at) {
  const { grid, features } = solutions[at];
  const given = tilesOn(puzzle.board);
  const board = new Board(grid, []);
  board.show({ given, laid: tilesOn(grid).filter((tile) => !holds(given, tile)) });
  board.sketch({ rays: features.flatMap(({ rays }) => rays), features: features.map(({ tiles }) => tiles) });
  const sources = features.map(({ tiles, rays }) => middleOf(tiles[0] ?? rays[0][0]));
  board.layers.sketch.append(...sources.map((middle, at) => badge(middle, at + 1, "tried")));
  const names = features.map(({ name }) => h("li", {}, name));
  return [
    h(
      "div",
      { class: "solution", role: "img", "aria-label": `Solution ${at + 1}: ${grid.join(" / ")}` },
      board.element,
    ),
    names.length > 0
      ? [
          h(
            "p",
            { class: "muted" },
            "Each arrow is a ray. The numbers are the features that rays start from.",
          ),
          h("ol", { class: "features" }, names),
        ]
      : h("p", { class: "muted" }, "No rays and no features: it is laid like bricks."),
  ];
}

/**
 * @param {Verdict} verdict
 * @param {Node} grade
 */
export function verdictOf(verdict, grade) {
  const { status, solutions, remark } = verdict;
  const [picture, rays] = [h("div", { class: "stack" }), h("span", {}, "–")];
  /** @param {string} at */
  const show = (at) => {
    fill(picture, solution(verdict, Number(at)));
    fill(rays, solutions[Number(at)].features.flatMap((feature) => feature.rays).length);
  };
  if (solutions.length > 0) show("0");
  return [
    stats([
      ["Solutions", SOLUTIONS[status]],
      ["Grade", grade],
      ["Rays", rays],
    ]),
    remark && note("info", remark),
    solutions.length > 1 &&
      segmented(
        "Solution",
        [
          ["0", "One solution"],
          ["1", "Another"],
        ],
        "0",
        show,
      ),
    picture,
  ];
}
