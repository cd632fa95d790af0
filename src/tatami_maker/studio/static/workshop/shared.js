// What Build and Tune have in common: the saved design, and a few small controls.

import { fold, h } from "../dom.js";
import { load, save } from "../store.js";

/** @typedef {{preset: string, balls: string, changes: Record<string, string>}} Draft */

/**
 * A screen's saved state, over its defaults. `keep` saves it as it then is, soon after the last change.
 * @template {object} State
 * @param {string} key
 * @param {State} defaults
 * @returns {Promise<[State, () => Promise<void>]>}
 */
export async function saved(key, defaults) {
  const state = { ...defaults, ...(await load(key)) };
  return [state, () => save(key, state)];
}

/** The design that both screens work on. */
export function savedDraft() {
  return saved("design", /** @type {Draft} */ ({ preset: "light", balls: "", changes: {} }));
}

/**
 * A labelled slider.
 * @param {string} label
 * @param {{min: number, max: number, step: number, value: number}} range
 * @param {(value: number) => unknown} oninput
 */
export function slider(label, range, oninput) {
  const input = h("input", { type: "range", ...range });
  input.addEventListener("input", () => oninput(input.valueAsNumber));
  return Object.assign(h("label", { class: "slider" }, h("span", {}, label), input), { input });
}

/** @param {string[][]} rows The first is the header, and each row's first cell is its name. */
export function table([header, ...rows]) {
  const heads = header.map((cell) => h("th", { scope: "col" }, cell));
  const lines = rows.map(([name, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, name),
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h(
    "div",
    { class: "scroll" },
    h("table", { class: "data" }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, lines)),
  );
}

/** @param {string} command */
export function sameCommand(command) {
  return fold("The command that does the same", h("pre", { class: "command" }, command));
}

/**
 * Declared options, with some of their words or kinds changed for this screen.
 * @param {import("../form.js").Field[]} fields
 * @param {Record<string, Partial<import("../form.js").Field>>} changes
 */
export function adjusted(fields, changes) {
  return fields.map((field) => ({ ...field, ...changes[field.name] }));
}

/**
 * Run `task` now or, if it is running, once more afterwards. A warm worker is never stopped for a newer value.
 * @param {() => Promise<unknown>} task
 */
export function latest(task) {
  let [running, again] = [false, false];
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await task();
      }
    } finally {
      running = false;
    }
  };
}
