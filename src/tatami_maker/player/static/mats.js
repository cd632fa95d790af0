// How tiles and signs are drawn. A square is SIDE units wide.

import { svg } from "./dom.js";

/** @import { Kind, Tile } from "./tiles.js" */

export const SIDE = 40;

/**
 * The middle of a tile.
 * @param {Tile} tile
 */
export function middleOf([kind, row, column]) {
  return {
    x: SIDE * (column + (kind === "horizontal" ? 1 : 0.5)),
    y: SIDE * (row + (kind === "vertical" ? 1 : 0.5)),
  };
}

/**
 * A tile's outline, `inset` inside its squares.
 * @param {Tile} tile
 * @param {string} look
 */
export function outline([kind, row, column], look, inset = 3) {
  const [width, height] = [kind === "horizontal" ? 2 : 1, kind === "vertical" ? 2 : 1];
  return svg("rect", {
    class: look,
    x: SIDE * column + inset,
    y: SIDE * row + inset,
    width: SIDE * width - 2 * inset,
    height: SIDE * height - 2 * inset,
    rx: inset > 1 ? 2 : 0,
  });
}

/**
 * A tile as a mat: woven rush, with a cloth border along each long side. Wide dashed lines make the weave.
 * @param {Tile} tile
 * @param {string} look
 */
export function mat(tile, look) {
  const half = (tile[0] === "monomino" ? SIDE / 2 : SIDE) - 0.6;
  const { x, y } = middleOf(tile);
  // Plain coordinates, because a transform on each of 450 tiles slows every frame.
  /** @type {(along: number, across: number) => string} */
  const at = (along, across) =>
    tile[0] === "vertical" ? `${x + across} ${y + along}` : `${x + along} ${y + across}`;
  /** @param {number} across */
  const lengthwise = (across) => `M${at(-half, across)}L${at(half, across)}`;
  return svg(
    "g",
    { class: `mat ${tile[0]} ${look}`, "data-tile": tile.join() },
    outline(tile, "rush", 0.6),
    svg("path", { class: "strands", d: lengthwise(0), "stroke-width": 33 }),
    svg("path", { class: "ridges", d: `M${at(0, -12.4)}L${at(0, 13)}`, "stroke-width": 2 * half }),
    svg("path", { class: "border", d: lengthwise(-17.9) + lengthwise(17.9) }),
  );
}

/**
 * A disc with a sign or a number on it.
 * @param {{x: number, y: number}} middle
 * @param {string | number} sign
 * @param {string} look
 */
export function badge({ x, y }, sign, look) {
  const disc = svg("circle", { cx: x, cy: y, r: 9 });
  return svg("g", { class: `badge ${look}` }, disc, svg("text", { x, y }, sign));
}

/**
 * The cross that rules a tile out: between a domino's squares, or in the middle of a small tile's.
 * @param {Tile} tile
 * @param {string} look
 */
export function cross(tile, look) {
  const { x, y } = middleOf(tile);
  const wall = { horizontal: `M${x} ${y - 15}v7m0 16v7`, vertical: `M${x - 15} ${y}h7m16 0h7`, monomino: "" };
  return svg("path", { class: `cross ${look}`, d: `M${x - 4} ${y - 4}l8 8m0 -8l-8 8${wall[tile[0]]}` });
}

/**
 * A small picture of a kind of tile, to stand beside its name.
 * @param {Kind} kind
 */
export function tileIcon(kind) {
  const [width, height] = [kind === "horizontal" ? 20 : 10, kind === "vertical" ? 20 : 10];
  const shape = svg("rect", { x: 11 - width / 2, y: 11 - height / 2, width, height, rx: 1 });
  return svg("svg", { class: `icon tile-icon ${kind}`, viewBox: "0 0 22 22", "aria-hidden": true }, shape);
}

const ICONS = {
  any: "M6 3v14l4-3.5 2.5 5.5 2.5-1.2-2.5-5.3H18z",
  mark: "M6 6l10 10m0-10L6 16",
  undo: "M8 4L4 8l4 4M4 8h9a5 5 0 0 1 0 10H9",
  redo: "M14 4l4 4-4 4m4-4H9a5 5 0 0 0 0 10h4",
  hint: "M9 19h4m-4.5-3.5c0-3-3-3.5-3-7a5.5 5.5 0 0 1 11 0c0 3.5-3 4-3 7z",
  trial: "M3 7V4h3m3 0h4m3 0h3v3m0 3v2m0 3v3h-3m-3 0H9m-3 0H3v-3m0-3v-2",
  given: "M3 5h16v12H3zm8 4.5a1.5 1.5 0 1 0 .01 0",
  region: "M3 3h8v8h8v8H3z",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 22 22", "aria-hidden": true },
    svg("path", { d: ICONS[name] }),
  );
}
