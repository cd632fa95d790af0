// Tiles and grids, as in `tatami_maker.grid`. Rows and columns count from 0.

/** @typedef {"horizontal" | "vertical" | "monomino"} Kind */
/** @typedef {[Kind, number, number]} Tile Its kind, and the row and column of its top left square. */
/** @typedef {[number, number]} Square */
/** @typedef {[number, number]} Point The top left corner of the square with this row and column. */
/** @typedef {string[]} Grid One string a row: `.` open, `#` outside, `o`, `<>`, and `^` over `v`. */

/** @type {Kind[]} */
export const KINDS = ["horizontal", "vertical", "monomino"];
export const LETTERS = { horizontal: "<>", vertical: "^v", monomino: "o" };

/** @param {Tile | Square} place */
export const keyOf = (place) => place.join();

/** @type {(tiles: Tile[], tile: Tile) => boolean} */
export const holds = (tiles, [kind, row, column]) =>
  tiles.some((other) => other[1] === row && other[2] === column && other[0] === kind);

/** @type {(tiles: Tile[], others: Tile[]) => Tile[]} */
export function without(tiles, others) {
  const keys = new Set(others.map(keyOf));
  return tiles.filter((tile) => !keys.has(keyOf(tile)));
}

/**
 * @param {Tile} tile
 * @returns {Square[]}
 */
export function squaresOf([kind, row, column]) {
  /** @type {Square} */
  const first = [row, column];
  if (kind === "monomino") return [first];
  return [first, kind === "vertical" ? [row + 1, column] : [row, column + 1]];
}

/** @type {(tile: Tile, square: Square) => boolean} */
export const covers = (tile, [row, column]) => squaresOf(tile).some(([r, c]) => r === row && c === column);

/** @type {(one: Tile, other: Tile) => boolean} */
export const overlap = (one, other) => squaresOf(one).some((square) => covers(other, square));

/**
 * The domino on two squares that share a side.
 * @param {Square} one
 * @param {Square} other
 * @returns {Tile}
 */
export function dominoOn([row, column], [otherRow, otherColumn]) {
  return [
    row === otherRow ? "horizontal" : "vertical",
    Math.min(row, otherRow),
    Math.min(column, otherColumn),
  ];
}

/**
 * The tiles on a grid, in reading order.
 * @param {Grid} grid
 * @returns {Tile[]}
 */
export function tilesOn(grid) {
  return grid.flatMap((line, row) =>
    [...line].flatMap((letter, column) => {
      const kind = KINDS.find((each) => LETTERS[each][0] === letter);
      return kind ? [/** @type {Tile} */ ([kind, row, column])] : [];
    }),
  );
}

/**
 * Put a tile's letters, or else `letter`, on its squares.
 * @param {string[][]} letters
 * @param {Tile} tile
 * @param {string} [letter]
 */
export function write(letters, tile, letter) {
  squaresOf(tile).forEach(([row, column], half) => {
    letters[row][column] = letter ?? LETTERS[tile[0]][half];
  });
}

/**
 * The grid with more tiles on it.
 * @param {Grid} grid
 * @param {Tile[]} tiles
 * @returns {Grid}
 */
export function withTiles(grid, tiles) {
  const letters = grid.map((line) => [...line]);
  for (const tile of tiles) write(letters, tile);
  return letters.map((line) => line.join(""));
}

/**
 * The letters of the four squares around a point, in reading order.
 * @param {Grid | string[][]} grid
 * @param {Point} point
 */
export function lettersAround(grid, [row, column]) {
  const [above, below] = [grid[row - 1] ?? "", grid[row] ?? ""];
  return [above[column - 1], above[column], below[column - 1], below[column]].map((letter) => letter ?? "#");
}

/**
 * Whether a domino covers two of the four squares around a point, so that four tiles cannot meet there.
 * @param {string[]} around
 */
export const isBridged = ([topLeft, topRight, bottomLeft]) =>
  topLeft === "<" || bottomLeft === "<" || topLeft === "^" || topRight === "^";

/**
 * The corners of a tile at which four tiles meet.
 * @param {Grid | string[][]} grid With the tile on it.
 * @param {Tile} tile
 * @returns {Point[]}
 */
export function crowdedCorners(grid, [kind, row, column]) {
  const [bottom, right] = [row + (kind === "vertical" ? 2 : 1), column + (kind === "horizontal" ? 2 : 1)];
  /** @type {Point[]} */
  const corners = [
    [row, column],
    [row, right],
    [bottom, column],
    [bottom, right],
  ];
  return corners.filter((corner) => {
    const around = lettersAround(grid, corner);
    return !around.includes(".") && !around.includes("#") && !isBridged(around);
  });
}

/** @param {import("./rules.js").Quota} quota */
export const quotaKey = ({ line, index, kind }) => `${line} ${index} ${kind}`;

/**
 * The keys of the quotas that would count a tile.
 * @param {Tile} tile
 */
export const quotaKeys = ([kind, row, column]) => [
  `row ${row} ${kind}`,
  `column ${column} ${kind}`,
  `set 0 ${kind}`,
];
