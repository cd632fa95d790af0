// "My board": the one design, size, printer and choices that every screen works with. See my_board.py.

import { call } from "./api.js";
import { fill, h, problem } from "./dom.js";
import { isTable, load, save } from "./store.js";

/** @typedef {{preset: string, table?: object, name?: string, balls: string, changes: Record<string, string>}} Draft */

/**
 * @typedef {object} MyBoard
 * @property {Draft} design
 * @property {Record<string, any>} options The kit's, as typed.
 * @property {Draft[]} designs The user's own designs that have been replaced, oldest first.
 */

const MOST_DESIGNS = 30;

/** @type {(name: string) => Draft} */
export const preset = (name) => ({ preset: name, balls: "", changes: {} });

/** @param {Draft} draft */
const isDraft = (draft) =>
  typeof draft.preset + typeof draft.balls === "stringstring" && isTable(draft.changes);

/** Release 0.1.0 kept the design, Build's options and the coupon's printer apart, and called classic "default". */
async function fromSeparateItems() {
  const [design, build, tune] = await Promise.all([load("design", isDraft), load("build"), load("tune")]);
  const options = { board: "5x5", ...build?.options };
  if (!options.printer && !options.bed) options.printer = tune?.coupon?.printer ?? "";
  if (design?.preset === "default") design.preset = "classic";
  return { design: design ?? preset("light"), options, designs: [] };
}

/** @returns {Promise<MyBoard>} */
export async function myBoard() {
  /** @param {MyBoard} board */
  const isSound = ({ design, options, designs }) => isTable(options) && [design, ...designs].every(isDraft);
  return (await load("board", isSound)) ?? fromSeparateItems();
}

/** @param {MyBoard} board */
export const keepBoard = (board) => save("board", board);

/**
 * The board as the server takes it.
 * @param {MyBoard} board
 */
export const sent = ({ design, options }) => ({ design, options });

/**
 * The user's own designs, with the present one if it is not just a preset.
 * @param {MyBoard} board
 */
export function ownDesigns({ design, designs }) {
  const isOwn = design.table || Object.keys(design.changes).length > 0;
  const isListed = designs.some((other) => JSON.stringify(other) === JSON.stringify(design));
  return isOwn && !isListed ? [...designs, design] : designs;
}

/**
 * Give the board another design. One of the user's own stays in the list.
 * @param {MyBoard} board
 * @param {Draft} design
 */
export function replaceDesign(board, design) {
  board.designs = ownDesigns(board).slice(-MOST_DESIGNS);
  board.design = structuredClone(design);
}

/** @param {Draft} draft */
export function titleOf({ preset, table, name, balls, changes }) {
  const typed = Object.entries(changes).map((pair) => pair.join(" "));
  const own = typed.length > 2 ? `${typed.length} values of your own` : typed.join(", ");
  return [name || (table ? `${preset}, changed` : preset), balls && `for ${balls}`, own]
    .filter(Boolean)
    .join(", ");
}

/**
 * A line that says what the board is, for the screens that use it.
 * @param {MyBoard} board
 */
export function boardLine(board) {
  const element = h("div", { class: "muted my-board" });
  const link = h("a", { href: "#/build" }, "Change it in Build");
  const refresh = () =>
    call("my_board.summary", { board: sent(board) }).then(
      (summary) => fill(element, `My board: ${titleOf(board.design)}; ${summary}. `, link),
      (error) => fill(element, problem(error), link),
    );
  refresh();
  return { element, refresh };
}
