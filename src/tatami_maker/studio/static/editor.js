// Make's drawing board: a region, and tiles on it.

import { Board } from "/player/board.js";
import { handle, toolbox } from "/player/input.js";
import { counted, settled } from "/player/rules.js";
import { covers, holds, KINDS, overlap, squaresOf, tilesOn } from "/player/tiles.js";
import { kindName, squareName } from "/player/words.js";
import { fill, fold, h } from "./dom.js";
import { form } from "./form.js";

/** @typedef {import("/player/tiles.js").Tile} Tile */
/** @typedef {import("/player/tiles.js").Grid} Grid */
/** @typedef {import("/player/rules.js").Quota} Quota */
/** @typedef {["row" | "column", number]} Line */

/**
 * @typedef {object} Drawing
 * @property {Grid} region
 * @property {Tile[]} tiles In the order laid.
 * @property {Tile[]} [given] In a Tomoku, those of the tiles that the player starts with.
 * @property {Line[]} [hidden] In a Tomoku, the lines whose clues are hidden.
 */

/** @typedef {{hasClues: boolean, hasMonominoes: boolean}} Needs What a game asks of its board. */

const MARKS = { monomino: "o", horizontal: "<>", vertical: "^v" };
/** @type {Line[0][]} */
const LINES = ["row", "column"];

/**
 * @param {Grid} grid
 * @returns {Drawing}
 */
export function drawingOf(grid) {
  return { region: grid.map((line) => line.replace(/[^#]/g, ".")), tiles: tilesOn(grid) };
}

/**
 * Every tile, whether it lies flat or not.
 * @param {Drawing} drawing
 * @returns {Grid}
 */
export function gridOf({ region, tiles }) {
  const marks = region.map((line) => [...line]);
  for (const tile of tiles) {
    for (const [at, [row, column]] of squaresOf(tile).entries()) marks[row][column] = MARKS[tile[0]][at];
  }
  return marks.map((line) => line.join(""));
}

/** @type {(region: Grid, tile: Tile) => boolean} */
const liesIn = (region, tile) => squaresOf(tile).every(([row, column]) => region[row]?.[column] === ".");

/** @param {Drawing} drawing Something that was saved as one. */
export function isDrawing({ region, tiles, given = [], hidden = [] }) {
  const isRow = (/** @type {string} */ line) => /^[.#]+$/.test(line) && line.length === region[0].length;
  const isTile = (/** @type {Tile} */ tile) => KINDS.includes(tile[0]) && liesIn(region, tile);
  return (
    region.length > 0 && region.every(isRow) && [...tiles, ...given].every(isTile) && Array.isArray(hidden)
  );
}

/** @type {(region: Grid, rows: number, columns: number) => Grid} */
export const resized = (region, rows, columns) =>
  Array.from({ length: rows }, (_, row) => (region[row] ?? "").padEnd(columns, ".").slice(0, columns));

/** @type {(region: Grid, line: Line[0]) => number} */
const countOf = (region, line) => (line === "row" ? region : region[0]).length;

/**
 * A drawing on another region, without what no longer fits.
 * @param {Drawing} drawing
 * @param {Grid} region
 * @returns {Drawing}
 */
export function movedTo({ tiles, given = [], hidden = [] }, region) {
  const kept = tiles.filter((tile) => liesIn(region, tile));
  return {
    region,
    tiles: kept,
    given: given.filter((tile) => holds(kept, tile)),
    hidden: hidden.filter(([line, index]) => index < countOf(region, line)),
  };
}

/**
 * The Tomoku clues of the tiles drawn so far, without the hidden ones.
 * @param {Drawing} drawing
 * @returns {Quota[]}
 */
function cluesOf({ region, tiles, hidden = [] }) {
  /** @type {(line: Line[0], domino: Tile[0]) => Quota[]} */
  const empty = (line, domino) =>
    [...Array(countOf(region, line)).keys()]
      .filter((index) => !hidden.some((other) => other[0] === line && other[1] === index))
      .flatMap((index) => [
        { line, index, kind: domino, wants: 0 },
        { line, index, kind: "monomino", wants: 0 },
      ]);
  const quotas = [...empty("row", "horizontal"), ...empty("column", "vertical")];
  return counted(quotas, tiles).map((clue) => ({ ...clue, wants: clue.has }));
}

export class Editor {
  /** @param {(drawing: Drawing, continues: boolean) => void} onchange `continues` is set within one stroke. */
  constructor(onchange) {
    this.onchange = onchange;
    this.element = h("div", { class: "stack" });
    this.hiding = fold("Hidden clues");
    this.hidden = form([]);
    /** @type {Drawing} */
    this.drawing = { region: ["."], tiles: [] };
    /** @type {import("/player/input.js").Tool} */
    this.tool = "any";
    this.board = new Board(this.drawing.region, []);
    this.size = "";
    this.ink = "#";
  }

  /**
   * @param {Drawing} drawing
   * @param {Needs} needs
   */
  show(drawing, needs) {
    const { region, tiles, given = [], hidden = [] } = drawing;
    const size = JSON.stringify([region.length, region[0].length, needs]);
    const clues = needs.hasClues ? cluesOf(drawing) : [];
    if (size !== this.size) this.offerHiding(region, needs);
    if (size !== this.size || `${hidden}` !== `${this.drawing.hidden ?? []}`)
      this.rebuild(region, clues, needs);
    else if (region !== this.drawing.region) this.board.showRegion(region);
    [this.size, this.drawing] = [size, drawing];
    for (const line of LINES) {
      this.hidden.put({ [line]: hidden.filter(([of]) => of === line).map(([, index]) => `${index + 1}`) });
    }
    this.board.showQuotas(clues);
    this.board.show({ given, laid: tiles.filter((tile) => !holds(given, tile)), ...settled(region, tiles) });
    this.board.sketch(null);
  }

  /**
   * @param {Grid} region
   * @param {Needs} needs
   */
  offerHiding(region, { hasClues }) {
    const fields = LINES.map((line) => ({
      name: line,
      kind: "choice",
      label: `Hide the clues of these ${line}s`,
      help: "",
      multiple: true,
      choices: Array.from({ length: countOf(region, line) }, (_, index) => `${index + 1}`),
    }));
    this.hidden = form(fields, () => {
      const ticked = this.hidden.values();
      const hidden = LINES.flatMap((line) =>
        [ticked[line]].flat().map((number) => /** @type {Line} */ ([line, Number(number) - 1])),
      );
      this.onchange({ ...this.drawing, hidden }, false);
    });
    this.hiding.lastElementChild?.replaceChildren(this.hidden.element);
    this.hiding.hidden = !hasClues;
  }

  /**
   * @param {Grid} region
   * @param {Quota[]} clues
   * @param {Needs} needs
   */
  rebuild(region, clues, { hasClues, hasMonominoes }) {
    const kinds = KINDS.filter((kind) => hasMonominoes || kind !== "monomino");
    /** @type {import("/player/input.js").Tool[]} */
    const tools = ["any", ...kinds, "region"];
    if (hasClues) tools.push("given");
    if (!tools.includes(this.tool)) this.tool = "any";
    /** @param {Tile} tile */
    const fits = (tile) => kinds.includes(tile[0]) && liesIn(this.drawing.region, tile);
    /** @param {import("/player/tiles.js").Square} square */
    const laidOn = (square) => this.drawing.tiles.find((tile) => covers(tile, square));
    /** @type {(under: Tile[], instead: Tile[]) => void} */
    const replace = (under, instead) => {
      const kept = this.drawing.tiles.filter((old) => !under.some((tile) => overlap(old, tile)));
      this.onchange(movedTo({ ...this.drawing, tiles: [...kept, ...instead] }, this.drawing.region), false);
    };
    /** @param {Tile | undefined} tile */
    const toggleGiven = (tile) => {
      const { given = [] } = this.drawing;
      if (!tile) return;
      const others = given.filter((other) => !overlap(other, tile));
      this.onchange({ ...this.drawing, given: holds(given, tile) ? others : [...given, tile] }, false);
    };
    this.board = new Board(region, clues);
    const table = handle(this.board, {
      tool: () => (this.tool === "given" ? "region" : this.tool),
      fits,
      laidOn,
      lay: (...tiles) => tiles.every(fits) && replace(tiles, tiles),
      lift: (tile) => replace([tile], []),
      paint: (square, first) =>
        this.tool === "given" ? first && toggleGiven(laidOn(square)) : this.paint(square, first),
      describe: (square) => {
        const [tile, inside] = [laidOn(square), this.drawing.region[square[0]][square[1]] === "."];
        const given = tile && holds(this.drawing.given ?? [], tile) ? ", given" : "";
        return `${squareName(square)}. ${tile ? kindName(tile[0]) + given : inside ? "empty" : "outside the region"}`;
      },
    });
    const box = toolbox(tools, this.tool, (tool) => Object.assign(this, { tool }));
    fill(this.element, box, table);
  }

  /**
   * A stroke that starts inside the region cuts squares out of it, and one that starts outside puts them back.
   * @param {import("/player/tiles.js").Square} square
   * @param {boolean} first
   */
  paint([row, column], first) {
    const line = this.drawing.region[row];
    if (first) this.ink = line[column] === "#" ? "." : "#";
    const region = [...this.drawing.region];
    region[row] = line.slice(0, column) + this.ink + line.slice(column + 1);
    this.onchange(movedTo(this.drawing, region), !first);
  }
}
