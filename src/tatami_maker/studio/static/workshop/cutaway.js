// One simulated press, cut open, with a time slider and a slider for the friction.

import { button, card, fill, h, note, set, svg } from "../dom.js";
import { adjusted, form } from "../form.js";
import { markStale, work } from "../work.js";
import { latest, slider } from "./controls.js";

/**
 * @typedef {{part: string, rings: number[][][]}} Outline
 * @typedef {{name: string, caption: string, bounds: number[], fixed: Outline[], frames: Outline[][]}} View
 */

const PLAY_SECONDS = 3;
const KEY = {
  pressed: "the tile being pressed",
  seated: "tiles already down",
  behind: "a tile behind the cut",
};

/** @param {Outline} outline */
function path({ part, rings }) {
  const loops = rings.map((ring) => `M${ring.map(([x, y]) => `${x} ${-y}`).join("L")}Z`);
  return svg("path", { class: part, d: loops.join("") });
}

/** @param {View} view */
function picture({ caption, bounds: [left, bottom, right, top], fixed, frames }) {
  const moving = svg("g");
  const viewBox = `${left} ${-top} ${right - left} ${top - bottom}`;
  const drawing = svg("svg", { viewBox, role: "img", "aria-label": caption }, fixed.map(path), moving);
  return {
    element: h("figure", {}, drawing, h("figcaption", { class: "muted" }, caption)),
    /** @param {number} frame */
    turnTo: (frame) => fill(moving, frames[frame].map(path)),
  };
}

/** @param {import("../screens/tune.js").Bench} bench */
export function watch({ mechanism, choices, state, keep }) {
  const titles = Object.fromEntries(
    Object.entries(choices.cases).map(([name, text]) => [name, `${name}: ${text}`]),
  );
  const help = "The pressed tile is Q1; Q2 to Q4 follow round the ball, so Q3 is opposite.";
  const options = form(adjusted(choices.cutaway, { case: { titles, help } }), () => {
    Object.assign(state.watch, { case: options.values().case, press_speed: options.values().press_speed });
    changed();
  });
  const running = work({ forms: [options] });
  const pictures = h("div", { class: "cutaway" });
  const outcome = h("div", { "aria-live": "polite" });
  const [clock, grip] = [h("output"), h("output")];
  /** @type {{times: number[], views: ReturnType<typeof picture>[]}} */
  let film = { times: [], views: [] };
  let playing = 0;

  /** @param {number} frame */
  function turnTo(frame) {
    if (film.times.length === 0) return;
    for (const view of film.views) view.turnTo(frame);
    time.input.value = String(frame);
    fill(clock, `${film.times[frame].toFixed(2)} s`);
  }

  function play() {
    cancelAnimationFrame(playing);
    const started = performance.now();
    const step = () => {
      const share = Math.min(1, (performance.now() - started) / 1000 / PLAY_SECONDS);
      turnTo(Math.round(share * (film.times.length - 1)));
      if (share < 1 && pictures.isConnected) playing = requestAnimationFrame(step);
    };
    step();
  }

  const simulate = latest(async () => {
    const asked = JSON.stringify(state.watch);
    const press = await running.run("Simulating", "tune.cutaway", {
      board: mechanism(),
      options: state.watch,
    });
    if (!press || asked !== JSON.stringify(state.watch)) return;
    for (const part of [pictures, outcome]) markStale(part, false);
    film = { times: press.times, views: press.views.map(picture) };
    fill(
      pictures,
      film.views.map((view) => view.element),
    );
    set(time.input, { max: film.times.length - 1 });
    const right = press.flush !== (press.case === "illegal");
    const how = ` In simulation, at friction ${press.ball_friction}, pressed at ${press.press_speed} mm/s.`;
    fill(outcome, note(right ? "good" : "warn", h("strong", {}, press.summary), how));
    if (matchMedia("(prefers-reduced-motion)").matches) turnTo(film.times.length - 1);
    else play();
  });

  const time = slider("Time", { min: 0, max: 0, step: 1, value: 0 }, (frame) => {
    cancelAnimationFrame(playing);
    turnTo(frame);
  });
  const friction = slider("Friction", { min: 0.05, max: 0.8, step: 0.01, value: 0 }, (to) =>
    fill(grip, to.toFixed(2)),
  );
  friction.addEventListener("change", () => {
    state.watch.friction = friction.input.valueAsNumber;
    changed();
  });
  const ownFriction = button("Use my board's", () => delete state.watch.friction && changed(), "small");
  const another = () => {
    state.watch.trial = (state.watch.trial ?? 0) + 1;
    changed();
  };

  function show() {
    const value = state.watch.friction ?? choices.values["measured.ball_friction"];
    friction.input.value = value;
    fill(grip, value.toFixed(2));
    ownFriction.hidden = state.watch.friction === undefined;
    for (const part of [pictures, outcome]) markStale(part, true);
    simulate();
  }

  function changed() {
    keep();
    show();
  }

  options.put(state.watch);
  show();
  const key = Object.entries(KEY).map(([part, text]) => h("span", {}, h("i", { class: part }), text));
  return {
    leave: running.leave,
    element: h(
      "div",
      { class: "split" },
      card(
        "The press",
        h("div", { class: "row" }, friction, grip, ownFriction),
        h("p", { class: "muted" }, "The coupon measures yours. Raise it until the tile jams."),
        options.part(["case", "press_speed"]),
        h("div", {}, button("Another press", another)),
        h("p", { class: "muted" }, "Each press has its own printer errors, ball position and finger."),
      ),
      h(
        "div",
        { class: "first" },
        card(
          "",
          h("div", { class: "stage" }, pictures, running.element),
          h("div", { class: "row key muted" }, key),
          h("div", { class: "row" }, button("Play", play), time, clock),
          outcome,
        ),
      ),
    ),
  };
}
