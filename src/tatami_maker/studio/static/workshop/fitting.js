// From the coupon to a design that fits the user's printer, in three steps.

import { download } from "../api.js";
import { button, card, fold, h, note, sentence } from "../dom.js";
import { adjusted, form } from "../form.js";
import { keepBoard, replaceDesign } from "../my-board.js";
import { load, remember } from "../store.js";
import { result, work } from "../work.js";
import { printerField, sameCommand, table } from "./controls.js";

const SEARCH = ["seed", "rounds"];
const RESULT = "tune/design";

/** @param {import("../screens/tune.js").Bench} bench */
export function fitting({ board, mechanism, choices, state, keep, boardChanged }) {
  const printer = form([{ name: "printer", label: "Printer", ...printerField(choices.printers) }], () => {
    Object.assign(board.options, printer.values(), { bed: "" });
    keepBoard(board);
    boardChanged();
    refresh();
  });
  const coupon = form(choices.coupon);
  const fields = adjusted(choices.tune, {
    slide_angle: { unit: "degrees" },
    material: { placeholder: "The design's own" },
  });
  const readings = form(fields);
  const forCoupon = () => ({ board: mechanism(), options: coupon.values() });
  const inputs = () => ({ board: mechanism(), options: readings.values() });
  const making = work({ forms: [coupon], outdated: "Stopped, because you changed the coupon." });
  const tuning = work({ forms: [readings], keep: "tune.tune", finishes: true });
  /** @type {any} The last answer of tune.tune, with the inputs that it was `asked` for. */
  let found;
  const tuned = result(inputs, () => [
    JSON.stringify(found.draft) === JSON.stringify(board.design)
      ? "Your board has this tuned design now. "
      : "This tuning is old: the design, the printer or the readings have changed since. Tune again. ",
    found.passed && button("Save that design", () => download(found.file), "small"),
  ]);

  function refresh() {
    for (const each of [making, tuning, tuned]) each.refresh();
  }

  function typed() {
    Object.assign(state, { coupon: coupon.values(), readings: { ...state.readings, ...readings.values() } });
    keep();
    refresh();
  }

  async function makeCoupon() {
    const file = await making.run("Making the coupon", "tune.coupon", forCoupon);
    if (file) download(file);
  }

  async function handOver() {
    replaceDesign(board, found.draft);
    await keepBoard(board);
    location.hash = "#/build";
  }

  /** @param {any} answer */
  function show(answer) {
    found = answer;
    if (!found) return;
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
    tuned.show(
      found.asked ?? "",
      verdict,
      found.passed && h("div", { class: "row" }, actions),
      table(found.rows),
      sameCommand(found.command),
    );
  }

  /** @param {any} answer The answer of tune.tune, if there is one. */
  function finished(answer) {
    if (!answer) return;
    answer.draft.name += ` ${new Date().toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}`;
    show({ ...answer, asked: tuning.asked() });
    remember(RESULT, found);
  }

  printer.put({ printer: board.options.printer });
  coupon.put(state.coupon);
  readings.put(state.readings);
  load(RESULT, ({ rows, file }) => rows.length > 0 && file.name !== undefined)
    .then((kept) => show(found ?? kept ?? state.tuning)) // Release 0.1.0 kept it in the state.
    .then(() => tuning.resume(inputs))
    .then(finished);
  const measured = fields.map(({ name }) => name).filter((name) => !SEARCH.includes(name));
  const tune = () => tuning.run("Tuning", "tune.tune", inputs).then(finished);
  return {
    leave: () => [making.leave(), tuning.leave()],
    element: h(
      "div",
      { class: "split", oninput: typed },
      card(
        "1. Print the coupon",
        h(
          "p",
          {},
          "It tries each fit of the board in small. Its sheet, sheet.html, shows how to take each reading.",
        ),
        printer.element,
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
            "The design is varied until it works with your readings, then checked afresh. This can take a minute or two.",
          ),
          h("div", {}, button("Tune the design", tune, "primary")),
          tuning.element,
          tuned.element,
        ),
      ),
    ),
  };
}
