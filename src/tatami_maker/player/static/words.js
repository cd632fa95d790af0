// The player's texts in the page's language. The catalogues are in language/xx/player.po.

/** @type {Record<string, string>} */
let translations = {};

/** @param {Record<string, string>} messages Each English text with its translation. */
export function setTranslations(messages) {
  translations = messages;
}

/**
 * A text in the page's language, with its fields in braces filled in.
 * @param {string} message
 * @param {Record<string, string | number>} [fields]
 */
export function _(message, fields = {}) {
  return (translations[message] ?? message).replace(/\{(\w+)\}/g, (_whole, name) => String(fields[name]));
}

/** @param {import("./tiles.js").Kind} kind */
export function kindName(kind) {
  return { horizontal: _("sideways domino"), vertical: _("upright domino"), monomino: _("small tile") }[kind];
}

/** @param {import("./tiles.js").Kind} kind */
export function kindsName(kind) {
  const names = {
    horizontal: _("sideways dominoes"),
    vertical: _("upright dominoes"),
    monomino: _("small tiles"),
  };
  return names[kind];
}

/** @param {import("./tiles.js").Square} square */
export function squareName([row, column]) {
  return _("row {row}, column {column}", { row: row + 1, column: column + 1 });
}

/** @param {import("./tiles.js").Tile} tile */
export function tileName([kind, top, left]) {
  const [row, column] = [top + 1, left + 1];
  const place = {
    horizontal: _("row {row}, columns {column} and {next}", { row, column, next: column + 1 }),
    vertical: _("rows {row} and {next}, column {column}", { row, column, next: row + 1 }),
    monomino: squareName([top, left]),
  };
  return `${kindName(kind)}, ${place[kind]}`;
}

/** @param {import("./tiles.js").Grid} grid */
export const sizeName = (grid) => `${grid.length}×${grid[0].length}`;

/** @param {import("./rules.js").Clue} clue */
export function clueName({ kind, has, wants }) {
  return _("{tiles}: {has} of {wants}", { tiles: kindsName(kind), has, wants });
}
