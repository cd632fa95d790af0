// Tune: watch the mechanism, fit it to a printer, and sweep its values.

import { call } from "../api.js";
import { fill, h, pageHead, problem, segmented } from "../dom.js";
import { boardLine, myBoard } from "../my-board.js";
import { save, saved } from "../store.js";
import { watch } from "../workshop/cutaway.js";
import { fitting } from "../workshop/fitting.js";
import { sweeps } from "../workshop/sweeps.js";

const PANELS = { watch, fitting, sweeps };

/**
 * What each panel is given.
 * @typedef {object} Bench
 * @property {import("../my-board.js").MyBoard} board
 * @property {() => object} mechanism All of the board that a simulation depends on, as the server takes it.
 * @property {any} choices The answer of tune.choices.
 * @property {Record<string, any>} state The panels' typed values.
 * @property {() => unknown} keep Saves `state`.
 * @property {() => unknown} boardChanged
 */

/** @param {HTMLElement} root */
export async function mount(root) {
  const [board, state] = await Promise.all([
    myBoard(),
    saved("tune", { panel: "watch", watch: {}, coupon: {}, readings: {}, sweep: {} }),
  ]);
  const head = pageHead(
    "Tune",
    "Watch the mechanism work in simulation, and fit it to your own printer and balls.",
  );
  const mechanism = () => {
    const { printer = "", bed = "", earlier } = board.options;
    return { design: board.design, options: { printer, bed, earlier: Boolean(earlier) } };
  };
  /** @type {any} */
  let choices;
  try {
    choices = await call("tune.choices", { board: mechanism() });
  } catch (error) {
    fill(root, head, problem(error), h("p", {}, h("a", { href: "#/build" }, "Go to Build")));
    return () => {};
  }

  const line = boardLine(board);
  const keep = () => save("tune", state);
  const body = h("div");
  /** @type {{element: HTMLElement, leave(): unknown} | undefined} */
  let panel;

  function open() {
    panel?.leave();
    const make = PANELS[/** @type {keyof typeof PANELS} */ (state.panel)] ?? watch;
    panel = make({ board, mechanism, choices, state, keep, boardChanged: line.refresh });
    fill(body, panel.element);
  }

  const tabs = segmented(
    "Tune",
    [
      ["watch", "Watch"],
      ["fitting", "Fit to my printer"],
      ["sweeps", "Sweep"],
    ],
    state.panel,
    (name) => {
      state.panel = name;
      keep();
      open();
    },
  );
  fill(root, head, h("div", { class: "row order" }, tabs, line.element), body);
  open();
  return () => {
    panel?.leave();
  };
}
