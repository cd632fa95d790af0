// From the coupon to a design that fits the user's printer, in three steps.

import { download } from "../api.js";
import { button, card, fill, fold, h, note, sentence } from "../dom.js";
import { form } from "../form.js";
import { save } from "../store.js";
import { work } from "../work.js";
import { adjusted, sameCommand, table } from "./shared.js";

const SEARCH = ["printer", "error", "seed", "rounds"];
const UNSHOWN = ["timeout", "workers"]; // Cancel does the first's job.

/** @param {import("../form.js").Field} field */
const plainly = (field) => ({
  ...field,
  help: field.help.replace("Repeatable.", "Give several as 1; 2; 3."),
});

/**
 * @param {import("./shared.js").Draft} draft
 * @param {any} choices The answer of tune.choices.
 * @param {{coupon: Record<string, any>, readings: Record<string, any>, tuning: any}} state
 * @param {() => unknown} keep
 */
export function fitting(draft, choices, state, keep) {
  const printer = { kind: "choice", titles: choices.printers, placeholder: "Choose yours…", help: "" };
  const coupon = form(adjusted(choices.coupon, { printer }), () => {
    state.coupon = coupon.values();
    keep();
  });
  const fields = adjusted(choices.tune, { slide_angle: { unit: "degrees" } })
    .filter(({ name }) => !UNSHOWN.includes(name))
    .map(plainly);
  const readings = form(fields, () => {
    state.readings = readings.values();
    keep();
  });
  const making = work({ forms: [coupon] });
  const tuning = work({ forms: [readings], keep: "tune.tune" });
  const result = h("div", { class: "stack" });

  async function makeCoupon() {
    const file = await making.run("Making the coupon", "tune.coupon", { draft, options: coupon.values() });
    if (file) download(file);
  }

  async function handOver() {
    await save("design", state.tuning.draft);
    location.hash = "#/build";
  }

  /** @param {any} found The answer of tune.tune, if there is one. */
  function show(found) {
    if (!found) return;
    state.tuning = found;
    keep();
    const verdict = found.passed
      ? note(
          "good",
          h("strong", {}, "This design works in simulation, with your readings. "),
          found.notes.join(" "),
        )
      : note(
          "warn",
          h("strong", {}, "No design that was tried works in simulation. "),
          sentence(found.advice ?? ""),
        );
    const actions = [
      button("Use it in Build", handOver, "primary"),
      button("Save design", () => download(found.file)),
    ];
    fill(
      result,
      verdict,
      found.passed && h("div", { class: "row" }, actions),
      table(found.rows),
      sameCommand(found.command),
    );
  }

  async function tune() {
    fill(result);
    show(await tuning.run("Tuning", "tune.tune", { draft, options: readings.values() }));
  }

  coupon.put(state.coupon);
  readings.put(state.readings);
  show(state.tuning);
  tuning.resume().then(show);
  const measured = fields.map(({ name }) => name).filter((name) => !SEARCH.includes(name));
  return {
    leave: () => [making.leave(), tuning.leave()],
    element: h(
      "div",
      { class: "split" },
      card(
        "1. Print the coupon",
        h(
          "p",
          {},
          "It is one working intersection and a few gauges. Its sheet, sheet.html, shows how to take each reading.",
        ),
        coupon.element,
        h("div", {}, button("Download the coupon", makeCoupon)),
        making.element,
      ),
      h(
        "div",
        { class: "stack" },
        card(
          "2. Enter your readings",
          h("p", {}, "Leave out any that you did not take."),
          readings.part(measured),
          fold("The search", readings.part(SEARCH)),
        ),
        card(
          "3. Tune",
          h(
            "p",
            {},
            "The shape is varied until it works with your readings, then checked afresh. This takes a minute or two.",
          ),
          h("div", {}, button("Tune the design", tune, "primary")),
          tuning.element,
          result,
        ),
      ),
    ),
  };
}
