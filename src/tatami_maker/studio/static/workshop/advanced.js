// Every value of a design as a form, in folds by the part that it shapes.

import { ApiError, call } from "../api.js";
import { button, fill, fold, h, sentence } from "../dom.js";
import { adjusted, form } from "../form.js";

const TOPS = "mat.top";

/**
 * @typedef {{key: string, value: number | string, unit: string, low: number | null, high: number | null,
 *   choices: string[], meaning: string, reason: string}} Listed
 */

/**
 * @param {Listed} listed
 * @returns {import("../form.js").Field}
 */
function fieldOf({ key, value, unit, low, high, choices, meaning, reason }) {
  const range = low === null ? "" : `From ${low} to ${high}.`;
  return {
    name: key,
    kind: choices.length > 0 ? "choice" : "number",
    label: key,
    unit,
    choices,
    default: String(value),
    placeholder: String(value),
    help: [sentence(meaning), range, reason && `Why ${value}: ${reason}`].filter(Boolean).join(" "),
  };
}

/**
 * @param {import("../my-board.js").MyBoard} board Its design's `changes` follow what is typed.
 * @param {() => unknown} onchange
 */
export function advanced(board, onchange) {
  const element = h("div", { class: "stack" });
  const tops = h("div");
  let values = form([]);

  /** @param {Record<string, number>} changes */
  function remedy(changes) {
    const typed = Object.entries(changes).map(([key, value]) => [key, String(value)]);
    const apply = () => {
      Object.assign(board.design.changes, Object.fromEntries(typed));
      values.put(board.design.changes);
      onchange();
    };
    return button(`Set ${typed.map((pair) => pair.join(" to ")).join(" and ")}`, apply, "small");
  }

  /** @param {ApiError} error */
  const remedies = ({ suggestions }) => h("span", { class: "row" }, suggestions.map(remedy));

  return {
    element,
    /** The one value that is shown among the colours. */
    tops,
    remedies,
    /** Make the fields anew, for another design. If it cannot be read, the preview says why. */
    async refresh() {
      const draft = board.design;
      /** @type {Listed[]} */
      const listed = await call("build.values", { draft }).catch(() => []);
      if (draft !== board.design) return;
      const fields = adjusted(listed.map(fieldOf), {
        [TOPS]: { label: "Tile tops", help: "Choose plain if your first layer will not hold the weave." },
      });
      values = form(fields, (key) => {
        const typed = String(values.values()[key]);
        const isAsBefore = key in draft.changes && typed === fields.find(({ name }) => name === key)?.default;
        if (typed === "" || isAsBefore) delete draft.changes[key];
        else draft.changes[key] = typed;
        onchange();
      });
      values.put(draft.changes);
      /** @param {string} key */
      const partOf = (key) => (key.includes(".") ? key.split(".")[0] : "general");
      const keys = listed.map(({ key }) => key).filter((key) => key !== TOPS);
      fill(tops, keys.length < listed.length && values.part([TOPS]));
      fill(
        element,
        [...new Set(keys.map(partOf))].map((part) =>
          fold(
            part[0].toUpperCase() + part.slice(1),
            values.part(keys.filter((key) => partOf(key) === part)),
          ),
        ),
      );
    },
    /**
     * Show the values that were not typed as the kit has them. Some follow the printer, or another value.
     * @param {Record<string, number | string>} settings
     */
    show(settings) {
      const isFree = (/** @type {string} */ key) =>
        !(key in board.design.changes) && !values.isBeingTyped(key);
      values.put(Object.fromEntries(Object.entries(settings).filter(([key]) => isFree(key))));
    },
    clear: () => values.clear(),
    /** @param {string} name */
    labelOf: (name) => values.labelOf(name),
    /** @param {unknown} error */
    flag: (error) => error instanceof ApiError && values.flag(error, remedies(error)),
  };
}
