// Build: choose a kit, look at it, and download it.

import { call, download } from "../api.js";
import { button, card, fill, fold, h, note, pageHead, sentence } from "../dom.js";
import { filePicker, form } from "../form.js";
import { work } from "../work.js";
import { advanced } from "../workshop/advanced.js";
import { adjusted, latest, saved, savedDraft } from "../workshop/shared.js";
import { stage } from "../workshop/stage.js";

const FIRST = ["printer", "board", "preset", "balls"];
const EXTRAS = ["frame", "box"];

/**
 * The kit's declared options, and before them the two that choose the design.
 * @param {any} choices The answer of build.choices.
 * @returns {import("../form.js").Field[]}
 */
function fieldsOf({ options, presets, printers, languages, balls }) {
  return [
    {
      name: "preset",
      kind: "choice",
      label: "Design",
      help: "Light is the one to print. The first generation is for adding to a board that you have.",
      default: "light",
      choices: Object.keys(presets),
      titles: presets,
    },
    {
      name: "balls",
      kind: "choice",
      label: "Balls",
      help: "The mechanism is scaled to other balls. If it then fails its check, fit it to them in Tune.",
      choices: balls,
      placeholder: "The design's own",
    },
    {
      name: "drawing",
      kind: "drawing",
      label: "Another shape",
      help: "Draw the board in place of a size: . is a square, and # is none.",
      placeholder: "....##\n......\n......",
    },
    ...adjusted(options, {
      printer: {
        kind: "choice",
        titles: printers,
        placeholder: "Choose yours…",
        help: "Parts are split to fit its bed.",
      },
      board: {
        help: "5x5 is the starter game and 8x8 the full one. A board can grow later.",
        placeholder: "8x8",
      },
      language: { titles: languages },
      colours: { label: "Tiles in a colour of their own", help: "Each colour gets its own plates." },
    }),
  ];
}

/** @param {HTMLElement} root */
export async function mount(root) {
  const [choices, [draft, keepDraft], [state, keep]] = await Promise.all([
    call("build.choices"),
    savedDraft(),
    saved("build", {
      options: /** @type {Record<string, any>} */ ({ board: "5x5" }),
      look: { plate: -1, explode: 0, cut: 0, paints: {} },
    }),
  ]);
  const fields = fieldsOf(choices);
  const options = form(fields, (name) => {
    const { preset, balls, ...others } = options.values();
    Object.assign(state.options, others);
    if (name === "preset") return adopt({ preset: String(preset), balls: "", changes: {} });
    if (name === "balls") {
      const changes = Object.entries(draft.changes).filter(([key]) => !key.startsWith("ball."));
      return adopt({ preset: draft.preset, balls: String(balls), changes: Object.fromEntries(changes) });
    }
    return changed();
  });
  const values = advanced(draft, changed);
  const shown = stage(state.look, keep);
  const previewing = work({ forms: [options, values] });
  const building = work({ forms: [options, values], keep: "build.kit" });
  const filing = work();
  const command = h("pre", { class: "command" });
  const outcome = h("div", { class: "stack" });
  const edits = h("div", { class: "row muted" });
  const behind = h("div");
  const growing = h("div", { class: "stack" });

  const preview = latest(async () => {
    if (!root.isConnected) return;
    const args = { draft, options: state.options, known: shown.view.known() };
    const kit = await previewing.run("Modelling the parts", "build.preview", args);
    for (const part of [shown.view.element, shown.totals, command]) part.classList.toggle("stale", !kit);
    const flagged = /** @type {HTMLElement | null} */ (root.querySelector("[aria-invalid=true]"));
    fill(
      behind,
      flagged &&
        note(
          "warn",
          "A value needs mending. ",
          button("Go to it", () => flagged.focus(), "small"),
        ),
    );
    if (!kit) return;
    shown.show(kit);
    fill(command, kit.command);
  });

  function changed() {
    const count = Object.keys(draft.changes).length;
    const undo = button("Use the preset's", () => adopt({ ...draft, changes: {} }), "small");
    fill(edits, count > 0 && [`${count} ${count > 1 ? "values are" : "value is"} your own.`, undo]).hidden =
      !count;
    const anew = () => delete state.options.earlier && changed();
    const lacking = ["Only what your printed kit lacks is made. ", button("Make a whole kit", anew, "small")];
    const how = h("p", { class: "muted" }, "Open its manifest.json to print only what a bigger board lacks.");
    fill(growing, state.options.earlier ? note("info", lacking) : [h("div", {}, growKit), how]);
    fill(outcome);
    return Promise.all([keep(), keepDraft(), preview()]);
  }

  /** @param {import("../workshop/shared.js").Draft} fresh */
  async function adopt(fresh) {
    Object.assign(draft, fresh);
    options.put({ preset: draft.preset, balls: draft.balls });
    await Promise.all([values.refresh().catch(previewing.fail), keepDraft()]);
    await changed();
  }

  /** @param {any} kit The answer of build.kit, if there is one. */
  function deliver(kit) {
    if (!kit || !root.isConnected) return;
    download(kit.file);
    fill(
      outcome,
      note(
        kit.passed ? "good" : "warn",
        h("strong", {}, `Downloaded ${kit.file.name}. `),
        `It holds ${kit.holds}. Unzip it and open guide.html. ${sentence(kit.check)} `,
        button("Download again", () => download(kit.file), "small"),
      ),
    );
  }

  async function build() {
    fill(outcome);
    deliver(
      await building.run("Checking and building the kit", "build.kit", { draft, options: state.options }),
    );
  }

  const openDesign = filePicker("Open design", filing, async (upload) =>
    adopt(await call("build.open_design", { upload })),
  );
  const growKit = filePicker("Grow a printed kit", filing, async (upload) => {
    const design = await call("build.open_kit", { upload });
    state.options.earlier = upload;
    await adopt(design);
  });
  const saveDesign = () => call("build.save_design", { draft }).then(download, filing.fail);

  options.put(state.options);
  const rest = fields
    .map(({ name }) => name)
    .filter((name) => ![...FIRST, ...EXTRAS, "colours"].includes(name));
  fill(
    root,
    pageHead(
      "Build",
      "Choose your printer and board, look the game over, and download everything you need to print it.",
      openDesign,
      button("Save design", saveDesign),
    ),
    filing.element,
    h(
      "div",
      { class: "split" },
      h(
        "div",
        { class: "stack" },
        card(
          "Your kit",
          options.part(FIRST),
          edits,
          options.part(EXTRAS),
          fold("More options", options.part(rest)),
        ),
        card(
          "Colours",
          options.part(["colours"]),
          shown.paints,
          h("p", { class: "muted" }, "Try your spools on the model."),
        ),
        card("", growing),
        card("", fold("Advanced: every design value", values.element)),
      ),
      h(
        "div",
        { class: "first sticky stack" },
        card(
          "",
          h(
            "div",
            { class: "stage" },
            shown.view.element,
            h("div", { class: "over" }, previewing.element, behind),
          ),
          shown.controls,
          h("div", { class: "row order" }, shown.totals, button("Download the kit", build, "primary")),
          building.element,
          outcome,
          command,
          h(
            "p",
            { class: "muted" },
            "The mechanism is checked in simulation; no kit has been printed yet. Print the coupon first.",
          ),
        ),
      ),
    ),
  );
  adopt(draft);
  building.resume().then(deliver);
  return () => {
    building.leave();
    shown.view.close();
  };
}
