// The kit on show: the 3D view with its controls and colours, and the totals.

import { button, fill, h, stats } from "../dom.js";
import { slider } from "./controls.js";
import { BORDERS, viewer } from "./viewer.js";

/**
 * @param {import("./viewer.js").Look & {camera?: object}} look
 * @param {() => unknown} keep Saves `look`.
 */
export function stage(look, keep) {
  const view = viewer(look, (camera) => {
    look.camera = camera;
  });
  view.restore(look.camera);
  for (const end of ["pointerup", "keyup", "wheel"])
    view.element.addEventListener(end, keep, { passive: true });

  /** @param {"explode" | "cut"} name */
  const control = (name, label = "") =>
    slider(label, { min: 0, max: 1, step: 0.002, value: look[name] }, (value) => {
      look[name] = value;
      view.redraw();
    });
  const explode = control("explode", "Explode");
  const shown = h("select", {
    "aria-label": "Show",
    onchange: () => {
      look.plate = Number(shown.value);
      explode.input.disabled = look.plate >= 0;
      view.redraw();
    },
  });
  const controls = h(
    "div",
    { class: "row stage-controls", onchange: keep },
    shown,
    explode,
    control("cut", "Cut"),
    button("Reset view", () => [view.reset(), keep()], "small"),
  );
  const totals = h("div", { class: "stack totals", "aria-live": "polite" });
  const paints = h("div", { class: "row paints", onchange: keep });

  /** @param {[string, string]} filament Its name and its usual look. */
  function picker([name, usual]) {
    const input = h("input", {
      type: "color",
      value: look.paints[name] ?? usual,
      oninput: () => {
        look.paints[name] = input.value;
        view.redraw();
      },
    });
    return h("label", {}, input, name);
  }

  return {
    view,
    controls,
    totals,
    paints,
    /** @param {any} kit The answer of build.preview. */
    show(kit) {
      if (look.plate >= kit.plates.length) look.plate = -1;
      /** @type {{colour: string, grams: number, hours: string}[]} */
      const plates = kit.plates;
      fill(
        shown,
        h("option", { value: -1 }, "The whole game"),
        plates.map(({ colour, grams, hours }, at) =>
          h("option", { value: at }, `Plate ${at + 1}: ${colour}, ${Math.round(grams)} g, ${hours}`),
        ),
      ).value = String(look.plate);
      explode.input.disabled = look.plate >= 0;
      view.show(kit.scenes);

      /** @type {import("./viewer.js").Sent[]} */
      const printed = kit.scenes.plates.flat();
      const filaments = new Map(printed.map(({ colour, paint }) => [colour, paint]));
      for (const { paintAbove } of printed) if (paintAbove) filaments.set(BORDERS, paintAbove);
      fill(paints, [...filaments].map(picker));

      const other = kit.speed === "fast" ? "slow" : "fast";
      fill(
        totals,
        stats([
          ["Filament", `${Math.round(kit.grams)} g`],
          ["Printing", kit.hours],
          ["Plates", plates.length],
          [`${Number(kit.ball.toFixed(2))} mm balls`, kit.balls],
        ]),
        h(
          "p",
          { class: "muted" },
          `Estimates, for a ${kit.speed} printer; a ${other} one takes ${kit.hours_by_speed[other]}.`,
        ),
      );
    },
  };
}
