// The picture of a board: floor, tiles, clues, and what a hint draws over them. It knows no rules.

import { fill, h, set, svg } from "./dom.js";
import { badge, cross, mat, middleOf, outline, SIDE } from "./mats.js";
import { keyOf, lettersAround, squaresOf, tilesOn } from "./tiles.js";

/** @import { Grid, Point, Square, Tile } from "./tiles.js" */
/** @typedef {import("./rules.js").Quota} Quota */

/**
 * @typedef {object} Scene
 * @property {Tile[]} laid
 * @property {Tile[]} [given]
 * @property {Tile[]} [raised]
 * @property {Point[]} [crowded] Points where four tiles meet.
 * @property {Tile[]} [marks]
 * @property {Tile[]} [onTrial]
 * @property {import("./rules.js").Clue[]} [clues]
 * @property {boolean} [twoPlayers] Whether each laid tile shows who laid it.
 */

/**
 * One picture of a hint, with its words.
 * @typedef {object} Sketch
 * @property {string} text
 * @property {string[]} [why] Paragraphs for a player who wants more.
 * @property {Tile[]} [lay]
 * @property {Tile[]} [ruledOut]
 * @property {Tile[]} [takeBack]
 * @property {Tile[]} [trial] A tile that is tried, then those that it forces, in order.
 * @property {Square[]} [squares] Squares to look at.
 * @property {Point[]} [points] Points to look at.
 * @property {Square[]} [clashSquares]
 * @property {Point[]} [clashPoints]
 * @property {[string, number][]} [lines] The rows and columns whose clues it uses.
 * @property {Tile[][]} [rays]
 * @property {Tile[][]} [features] The loners, vees, bidimers and vortices that rays start from.
 */

const HATCHING = "m0 10l10-10m10 0l-20 20m0 10l30-30m10 0l-40 40m10 0l30-30m0 10l-20 20m10 0l10-10";
const FRAME = 5;
const NUMBERS = 22; // The margin for the numbers of rows and columns.
const CLUES = 82; // The margin for a line's two clues.
const MANY_SQUARES = 256; // Past this the weave is too fine to see, and slow to paint.
const LARGEST_SQUARE = 104; // In CSS pixels.

/** @param {Point} point */
const placeOf = ([row, column]) => ({ x: SIDE * column, y: SIDE * row });

/** @param {Square} square */
const tileOn = ([row, column]) => /** @type {Tile} */ (["monomino", row, column]);

/**
 * @param {Grid} grid
 * @param {boolean} hasBlanks Whether a square outside the region is drawn as a blank, inside a square frame.
 */
function floor(grid, hasBlanks) {
  const [squares, outside, hatching, balls] = /** @type {string[][]} */ ([[], [], [], []]);
  grid.forEach((line, row) => {
    [...line].forEach((letter, column) => {
      const corner = `M${SIDE * column} ${SIDE * row}`;
      (letter === "#" ? outside : squares).push(`${corner}h${SIDE}v${SIDE}h${-SIDE}z`);
      if (letter === "#") hatching.push(corner + HATCHING);
      if (!lettersAround(grid, [row, column]).includes("#")) balls.push(`${corner}h0`);
    });
  });
  const framed = hasBlanks ? [...squares, ...outside] : squares;
  return [
    svg("path", { class: "outside", d: outside.join("") }),
    svg("path", { class: "frame", d: framed.join(""), "stroke-width": 2 * FRAME }),
    svg("path", { class: "floor", d: squares.join("") }),
    hasBlanks && svg("path", { class: "blanks", d: outside.join("") + hatching.join("") }),
    svg("path", { class: "points", d: balls.join("") }),
  ];
}

/**
 * A clue's number, on a picture of the tile that it counts.
 * @param {Quota} quota
 */
function chip({ line, index, kind, wants }) {
  const [along, across] = [kind === "monomino" ? -21 : -57, SIDE * (index + 0.5)];
  const [x, y] = line === "row" ? [along, across] : [across, along];
  const [width, height] = [kind === "horizontal" ? 42 : 24, kind === "vertical" ? 42 : 24];
  return svg(
    "g",
    { class: `chip ${kind}`, transform: `translate(${x} ${y})`, "data-clue": `${line},${index},${kind}` },
    svg("rect", { x: -width / 2, y: -height / 2, width, height, rx: 3 }),
    svg("text", {}, wants),
    svg("path", { class: "tick", d: `M${width / 2 - 6} ${height / 2 - 3}l2.5 2.5l5 -6` }),
    svg("text", { class: "alarm", x: 8, y: -3 }, "!"),
  );
}

/**
 * A question mark for each row and column that has no clue.
 * @param {Quota[]} quotas
 * @param {{row: number, column: number}} counts
 */
function hiddenClues(quotas, counts) {
  return Object.entries(counts).flatMap(([line, count]) =>
    Array.from({ length: count }, (_unused, index) => {
      if (quotas.some((quota) => quota.line === line && quota.index === index)) return null;
      const [x, y] = line === "row" ? [-21, SIDE * (index + 0.5)] : [SIDE * (index + 0.5), -21];
      return svg("text", { class: "hidden-clue", x, y, "data-clue": `${line},${index}` }, "?");
    }),
  );
}

/**
 * An arrow along a ray. Its tiles lie to each side of a diagonal in turn, so it runs between their middles.
 * @param {Tile[]} tiles
 */
function ray(tiles) {
  const middles = tiles.map(middleOf);
  if (middles.length < 2)
    return middles.map(({ x, y }) => svg("circle", { class: "ray", cx: x, cy: y, r: 2 }));
  const [first, second, before, last] = [...middles.slice(0, 2), ...middles.slice(-2)];
  const [across, down] = [second.x - first.x, second.y - first.y];
  const isSideways = Math.abs(across) > Math.abs(down);
  const [dx, dy] = [Math.sign(isSideways ? across : -across), Math.sign(isSideways ? -down : down)];
  /** @type {(one: typeof first, other: typeof first, beyond: number) => string} */
  const between = (one, other, beyond) =>
    `${(one.x + other.x) / 2 + beyond * dx} ${(one.y + other.y) / 2 + beyond * dy}`;
  const d = `M${between(first, second, -14)}L${between(before, last, 14)}m${-10 * dx} 0h${10 * dx}v${-10 * dy}`;
  return [svg("path", { class: "ray halo", d }), svg("path", { class: "ray", d })];
}

export class Board {
  /**
   * @param {Grid} grid Only its region is drawn.
   * @param {Quota[]} quotas
   */
  constructor(grid, quotas) {
    this.rows = grid.length;
    this.columns = grid[0].length;
    /** @type {(SVGElement | null)[]} */
    this.chips = [];
    const hasClues = quotas.some(({ line }) => line !== "set");
    this.hasClues = hasClues;
    const [before, behind] = hasClues ? [CLUES, NUMBERS] : [NUMBERS + 2, FRAME + 5];
    const [width, height] = [SIDE * this.columns + before + behind, SIDE * this.rows + before + behind];
    /** @param {number} count */
    const numberAt = (count) => (hasClues ? SIDE * count + 14 : -15);
    const numbers = [
      grid.map((_line, row) => svg("text", { x: numberAt(this.columns), y: SIDE * (row + 0.5) }, row + 1)),
      [...grid[0]].map((_letter, at) =>
        svg("text", { x: SIDE * (at + 0.5), y: numberAt(this.rows) }, at + 1),
      ),
    ];

    /** @type {Map<string, SVGElement>} The tiles on show, so that a move draws only what it changes. */
    this.mats = new Map();
    this.layers = {
      clues: svg("g"),
      floor: svg("g", { class: "ground" }, floor(grid, hasClues)),
      mats: svg("g"),
      marks: svg("g"),
      raised: svg("g"),
      sketch: svg("g", { class: "sketch" }),
      ghost: svg("g"),
      cursor: svg("g", { class: "cursor" }),
    };
    this.picture = svg(
      "svg",
      { viewBox: `${-before} ${-before} ${width} ${height}`, "aria-hidden": true },
      svg("g", { class: "numbers" }, numbers),
      Object.values(this.layers),
    );
    this.element = h(
      "div",
      { class: this.rows * this.columns > MANY_SQUARES ? "board large" : "board" },
      this.picture,
    );
    this.element.style.setProperty("--width", `${width}px`);
    this.element.style.setProperty("--largest", `${(width * LARGEST_SQUARE) / SIDE}px`);
    this.element.style.setProperty("--aspect", String(width / height));
    this.showQuotas(quotas);
  }

  /** @param {Quota[]} quotas */
  showQuotas(quotas) {
    this.chips = quotas.map((quota) => (quota.line === "set" ? null : chip(quota)));
    const hidden = this.hasClues && hiddenClues(quotas, { row: this.rows, column: this.columns });
    fill(this.layers.clues, this.chips, hidden);
  }

  /** @param {Grid} grid Of the same size. */
  showRegion(grid) {
    fill(this.layers.floor, floor(grid, this.hasClues));
  }

  /** @param {Scene} scene */
  show({
    laid,
    given = [],
    raised = [],
    crowded = [],
    marks = [],
    onTrial = [],
    clues = [],
    twoPlayers = false,
  }) {
    const [standing, tried] = [raised, onTrial].map((tiles) => new Set(tiles.map(keyOf)));
    const lookOf = (/** @type {Tile} */ tile) => (tried.has(keyOf(tile)) ? "trial" : "");
    /** @type {Map<string, SVGElement>} */
    const kept = new Map();
    /** @type {(tile: Tile, look: string, sign?: () => SVGElement) => void} */
    const keep = (tile, look, sign) => {
      if (standing.has(keyOf(tile))) return;
      const key = `${keyOf(tile)} ${look}`;
      let shape = this.mats.get(key);
      if (!shape) {
        shape = this.layers.mats.appendChild(mat(tile, look));
        if (sign) shape.append(sign());
      }
      kept.set(key, shape);
    };
    for (const tile of given) {
      const { x, y } = middleOf(tile);
      keep(tile, "given", () => svg("circle", { class: "pin", cx: x, cy: y, r: 3.5 }));
    }
    laid.forEach((tile, order) => {
      const player = 1 + (order % 2);
      const look = `player-${player}${order === laid.length - 1 ? " latest" : ""}`;
      if (twoPlayers) keep(tile, look, () => badge(middleOf(tile), player, look));
      else keep(tile, lookOf(tile));
    });
    for (const [key, shape] of this.mats) if (!kept.has(key)) shape.remove();
    this.mats = kept;

    const covered = new Set(marks.length > 0 ? [...given, ...laid].flatMap(squaresOf).map(keyOf) : []);
    const visible = marks.filter((tile) => !squaresOf(tile).some((square) => covered.has(keyOf(square))));
    fill(
      this.layers.marks,
      visible.map((tile) => cross(tile, "mark")),
    );
    fill(
      this.layers.raised,
      raised.map((tile) => [outline(tile, "shadow", 0), mat(tile, `raised ${lookOf(tile)}`)]),
      crowded.map((point) => badge(placeOf(point), "!", "ball")),
    );
    clues.forEach(({ state }, at) => {
      const shape = this.chips[at];
      if (shape && shape.dataset.state !== state) shape.dataset.state = state;
    });
  }

  /** @param {Partial<Sketch> | null} sketch */
  sketch(sketch) {
    const { lay = [], ruledOut = [], takeBack = [], trial = [], lines = [], rays = [] } = sketch ?? {};
    const { squares = [], points = [], clashSquares = [], clashPoints = [], features = [] } = sketch ?? {};
    const before = this.hasClues ? CLUES - 2 : 0;
    /** @param {[string, number]} line */
    const band = ([line, index]) => {
      const [across, length] = [SIDE * index, SIDE * (line === "row" ? this.columns : this.rows) + before];
      const box = line === "row" ? [-before, across, length, SIDE] : [across, -before, SIDE, length];
      return svg("rect", { class: "band", x: box[0], y: box[1], width: box[2], height: box[3], rx: 3 });
    };
    fill(
      this.layers.sketch,
      lines.map(band),
      trial.map((tile, order) => outline(tile, order ? "forced" : "tried")),
      lay.map((tile) => outline(tile, "suggested")),
      squares.map((square) => outline(tileOn(square), "look", 7)),
      features.map((tiles) => tiles.map((tile) => outline(tile, "feature", 2))),
      rays.map(ray),
      trial.map((tile, order) => badge(middleOf(tile), order || "?", order ? "forced" : "tried")),
      ruledOut.map((tile) => cross(tile, "ruled-out")),
      takeBack.map((tile) => [outline(tile, "wrong"), badge(middleOf(tile), "×", "wrong")]),
      points.map(placeOf).map(({ x, y }) => svg("circle", { class: "look", cx: x, cy: y, r: 8 })),
      clashSquares.map(tileOn).map((tile) => [outline(tile, "wrong"), badge(middleOf(tile), "×", "wrong")]),
      clashPoints.map((point) => badge(placeOf(point), "×", "wrong")),
    );
  }

  /** @param {Tile[]} tiles What a click, or the end of a drag, would lay. */
  ghost(...tiles) {
    const key = tiles.join();
    if (this.layers.ghost.dataset.key === key) return;
    const outlines = tiles.map((tile) => outline(tile, "ghost", 2));
    fill(set(this.layers.ghost, { "data-key": key }), outlines);
  }

  /** @param {Square} square Where the keyboard acts. */
  cursor(square) {
    fill(this.layers.cursor, outline(tileOn(square), "halo", 2), outline(tileOn(square), "ring", 2));
  }

  /**
   * Where a pointer is, in squares from the top left corner.
   * @param {MouseEvent} event
   */
  locate({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(this.picture.getScreenCTM()?.inverse());
    return { across: x / SIDE, down: y / SIDE };
  }
}

/**
 * A small picture of a board, which cannot be played.
 * @param {Grid} grid
 * @param {Tile[]} laid
 * @param {Quota[]} [quotas]
 */
export function thumbnail(grid, laid, quotas = []) {
  const board = new Board(grid, quotas);
  board.show({ laid, given: tilesOn(grid) });
  const [before, beyond] = [board.hasClues ? CLUES : FRAME, FRAME]; // It has no numbers to leave room for.
  const sides = [board.columns, board.rows].map((count) => before + SIDE * count + beyond);
  set(board.picture, { viewBox: `${-before} ${-before} ${sides.join(" ")}` });
  return h("div", { class: "thumbnail" }, board.element);
}
