// A plot of how the mechanism fares as one or two values vary.

import { ApiError, download } from "../api.js";
import { button, card, fold, h } from "../dom.js";
import { form } from "../form.js";
import { load, remember } from "../store.js";
import { result, work } from "../work.js";
import { sameCommand } from "./controls.js";

const FRICTION = "measured.friction";
const RESULT = "tune/plot";

/**
 * The four fields of one axis.
 * @param {string} axis
 * @param {string[]} keys
 * @param {Record<string, string>} defaults
 * @returns {import("../form.js").Field[]}
 */
function axisFields(axis, keys, defaults) {
  return [
    {
      name: axis,
      kind: "choice",
      label: axis === "vary" ? "Vary" : "And vary",
      choices: keys,
      placeholder: "nothing",
    },
    ...["From", "To", "Points"].map((label) => ({ name: `${axis}${label}`, kind: "number", label })),
  ].map((field) => ({ ...field, help: "", default: defaults[field.name] }));
}

/** @param {import("../screens/tune.js").Bench} bench */
export function sweeps({ mechanism, choices, state, keep }) {
  const defaults = { vary: FRICTION, varyFrom: "0.15", varyTo: "0.65", varyPoints: "6", alsoPoints: "4" };
  const [first, second] = ["vary", "also"].map((axis) =>
    axisFields(axis, Object.keys(choices.values), defaults),
  );
  /** @type {import("../form.js").Field[]} */
  const others = choices.sweep;
  const options = form([...first, ...second, ...others], (name) => {
    const now = choices.values[String(options.values()[name])];
    if (["vary", "also"].includes(name) && now !== undefined) {
      const [from, to] = [-1, 1].map((side) =>
        Number((now + side * (Math.abs(now) / 5 || 0.1)).toPrecision(3)),
      );
      options.put({ [`${name}From`]: from, [`${name}To`]: to });
    }
    typed();
  });
  // An error about the range of a design key belongs at the field that chose the key.
  const ranges = {
    ...options,
    /** @param {unknown} error */
    flag(error) {
      const axis = ["vary", "also"].find(
        (name) => error instanceof ApiError && options.values()[name] === error.field,
      );
      return options.flag(axis ? Object.assign(/** @type {ApiError} */ (error), { field: axis }) : error);
    },
  };
  const running = work({ forms: [ranges], keep: "tune.sweep", finishes: true });
  const plot = result(
    inputs,
    () => "This plot is old: your board or the sweep has changed since. Run it again.",
  );

  function inputs() {
    const values = options.values();
    const vary = ["vary", "also"]
      .filter((axis) => values[axis])
      .map(
        (axis) => `${values[axis]}=${["From", "To", "Points"].map((end) => values[axis + end]).join(":")}`,
      );
    const rest = Object.fromEntries(others.map(({ name }) => [name, values[name]]));
    return { board: mechanism(), options: { ...rest, vary } };
  }

  function typed() {
    state.sweep = options.values();
    keep();
    running.refresh();
    plot.refresh();
  }

  /** @param {any} found The answer of tune.sweep, with the inputs that it was `asked` for. */
  function show(found) {
    if (!found) return plot.show(undefined, h("p", { class: "muted" }, "The plot will show here."));
    const alt =
      "The share of simulated presses that go right, at each value. The table has the same figures.";
    plot.show(
      found.asked ?? "",
      h("img", { class: "figure plot", src: `data:image/png;base64,${found.plot.data}`, alt }),
      h(
        "div",
        { class: "row" },
        button("Save the plot", () => download(found.plot)),
        button("Save the table", () => download(found.table)),
      ),
      sameCommand(found.command),
    );
  }

  /** @param {any} answer The answer of tune.sweep, if there is one. */
  function finished(answer) {
    if (!answer) return;
    const found = { ...answer, asked: running.asked() };
    show(found);
    remember(RESULT, found);
  }

  const sweep = () => running.run("Sweeping", "tune.sweep", inputs).then(finished);
  /** @param {import("../form.js").Field[]} fields */
  const part = (fields) => options.part(fields.map(({ name }) => name));
  options.put(state.sweep);
  load(RESULT, (kept) => kept.plot.data.length > 0)
    .then((kept) => show(kept ?? state.plot)) // Release 0.1.0 kept it in the state.
    .then(() => running.resume(inputs))
    .then(finished);
  return {
    leave: running.leave,
    element: h(
      "div",
      { class: "split", oninput: typed },
      card(
        "Sweep",
        h("p", {}, "See how much room there is round a value before the mechanism fails."),
        h("div", { class: "axis" }, part(first)),
        fold("A second value, for a map", h("div", { class: "axis" }, part(second))),
        fold("The trials", part(others)),
        h("div", {}, button("Run the sweep", sweep, "primary")),
      ),
      card("", running.element, plot.element),
    ),
  };
}
