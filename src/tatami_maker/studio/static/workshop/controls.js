// Small controls that Build and Tune share.

import { download } from "../api.js";
import { button, fold, h } from "../dom.js";

/** @typedef {{line: string, where?: string, reads?: import("../api.js").ApiFile}} Command */

/** @param {Record<string, string>} printers Their titles, by name. */
export function printerField(printers) {
  return {
    kind: "choice",
    choices: Object.keys(printers),
    titles: printers,
    placeholder: "Choose yours…",
    help: "Parts are fitted to it, and split for its bed. With none, they fit a 180 mm bed.",
  };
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
  const heads = header.map((cell) => (cell ? h("th", { scope: "col" }, cell) : h("td")));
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
    { class: "scroll", tabindex: 0, role: "group", "aria-label": "Before and after" },
    h("table", { class: "data" }, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, lines)),
  );
}

/**
 * A command, with all that it needs to run.
 * @param {Command} command
 */
export function commandBox({ line, where, reads }) {
  const saveFile = reads && button(`Save ${reads.name} there`, () => download(reads), "small");
  return h(
    "div",
    { class: "stack" },
    h("pre", { class: "command" }, line),
    (where || reads) &&
      h("p", { class: "muted" }, where, reads && " It reads your drawing from its folder. ", saveFile),
  );
}

/** @param {Command} command */
export function sameCommand(command) {
  return command.line && fold("The command that does the same", commandBox(command));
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
