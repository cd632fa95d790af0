// The player's element builder, and the pieces that every screen of the studio shares.

import { h, note } from "/player/dom.js";

export { button, fill, fold, h, note, readOut, segmented, set, svg } from "/player/dom.js";

/** @typedef {import("/player/dom.js").Child} Child */

/**
 * A screen's name, and a line on what it is for.
 * @param {string} title
 * @param {string} lede
 * @param {Child[]} actions
 */
export function pageHead(title, lede, ...actions) {
  return h(
    "header",
    { class: "page-head" },
    h("div", {}, h("h1", {}, title), h("p", { class: "muted" }, lede)),
    actions.length > 0 && h("div", { class: "row" }, actions),
  );
}

/**
 * A panel, with a heading unless `title` is empty.
 * @param {string} title
 * @param {Child[]} children
 */
export function card(title, ...children) {
  return h("section", { class: "card stack" }, title !== "" && h("h2", {}, title), children);
}

/**
 * Figures in a row, each under its label.
 * @param {[string, Child][]} figures
 */
export function stats(figures) {
  const items = figures.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value)));
  return h("dl", { class: "stats" }, items);
}

/**
 * The library's lower-case phrases, as sentences.
 * @param {string} phrase
 */
export function sentence(phrase) {
  return phrase && phrase[0].toUpperCase() + phrase.slice(1) + (/[.?!]$/.test(phrase) ? "" : ".");
}

/**
 * Anything that was thrown, as a message with its cause and its fix.
 * @param {any} error
 */
export function problem(error) {
  const cause = typeof error?.cause === "string" ? error.cause : String(error?.message ?? error);
  return note("bad", h("strong", {}, sentence(cause)), " ", sentence(error?.fix ?? ""));
}
