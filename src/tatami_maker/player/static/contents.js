// Lists of puzzles to choose from, with what is done ticked.

import { thumbnail } from "./board.js";
import { h } from "./dom.js";
import { isInProgress, Play } from "./rules.js";
import { _, sizeName } from "./words.js";

/** @import { Progress, Puzzle } from "./rules.js" */

/**
 * A puzzle with its place in a book or a deck. Without a chapter, it goes with those of its game and grade.
 * @typedef {Puzzle & {chapter?: string, colour?: string, emblem?: string}} Listed
 * @typedef {{puzzle: Listed, progress?: Progress | null, href: string}} Entry
 */

/** @type {(entry: Entry, number: number) => HTMLElement} */
function numberedLink({ puzzle, progress, href }, number) {
  const isStarted = progress && isInProgress(puzzle, progress);
  const [state, sign] = progress?.done ? [_("Solved!"), " ✓"] : isStarted ? [_("Started"), " …"] : ["", ""];
  const about = puzzle.chapter ? puzzle.name : sizeName(puzzle.board);
  const label = [_("Puzzle {number}", { number }), about, state].filter(Boolean).join(", ");
  return h(
    "a",
    { class: progress?.done ? "button done" : "button", href, "aria-label": label },
    h("strong", {}, number, sign),
    " ",
    h("small", {}, about),
  );
}

/**
 * Numbered puzzles, in chapters.
 * @param {Entry[]} entries
 */
export function chapters(entries) {
  /** @type {Map<string, HTMLElement>} */
  const grids = new Map();
  return entries.map((entry, at) => {
    const { chapter, colour, emblem, name, difficulty } = entry.puzzle;
    const title = chapter ?? [name, difficulty].filter(Boolean).join(" · ");
    const isNew = !grids.has(title);
    const grid = grids.get(title) ?? h("div", { class: chapter ? "links wide" : "links" });
    grids.set(title, grid);
    grid.append(numberedLink(entry, at + 1));
    if (!isNew) return null;
    const heading = h(
      "h2",
      { class: "row" },
      emblem && h("img", { src: emblem, alt: "", width: 44, height: 44 }),
      title,
    );
    const section = h("section", { class: "card stack chapter" }, heading, grid);
    if (colour) section.style.setProperty("--colour", colour);
    return section;
  });
}

/**
 * A link to the first puzzle that is not solved, and the count of those that are.
 * @param {Entry[]} entries
 */
export function carryOn(entries) {
  const at = entries.findIndex(({ progress }) => !progress?.done);
  const done = entries.filter(({ progress }) => progress?.done).length;
  const label = _("Play puzzle {number}", { number: at + 1 });
  return [
    at >= 0 && h("a", { class: "button primary", href: entries[at].href }, label),
    h("span", { class: "muted" }, _("Solved: {done} of {count}", { done, count: entries.length })),
  ];
}

/**
 * The puzzles in progress, each with a picture; false if there are none.
 * @param {Entry[]} entries
 */
export function inProgress(entries) {
  const links = entries
    .filter(({ puzzle, progress }) => progress && isInProgress(puzzle, progress))
    .map(({ puzzle, progress, href }) => {
      const { title, name, board, difficulty } = puzzle;
      const about = [title && name, sizeName(board), difficulty].filter(Boolean).join(" · ");
      const picture = thumbnail(board, new Play(puzzle, progress).laid);
      return h(
        "a",
        { class: "button", href },
        picture,
        h("strong", {}, title || name),
        h("small", {}, about),
      );
    });
  return links.length > 0 && h("div", { class: "links pictures" }, links);
}
