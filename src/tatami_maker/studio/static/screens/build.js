// Build: choose a kit, look at it, and download it.

import { call, download } from "../api.js";
import { button, card, fill, fold, h, note, pageHead, sentence, set } from "../dom.js";
import { adjusted, filePicker, form } from "../form.js";
import { keepBoard, myBoard, ownDesigns, preset, replaceDesign, sent, titleOf } from "../my-board.js";
import { load, remember, saved } from "../store.js";
import { markStale, work } from "../work.js";
import { advanced } from "../workshop/advanced.js";
import { commandBox, latest, printerField } from "../workshop/controls.js";
import { stage } from "../workshop/stage.js";

/** @typedef {import("../my-board.js").Draft} Draft */

const FIRST = ["printer", "board", "preset", "balls"];
const EXTRAS = ["frame", "box"];
const COLOURS = ["two_tone", "colours"];

/**
 * The kit's declared options, and before them the two that choose the design.
 * @param {any} choices The answer of build.choices.
 * @returns {import("../form.js").Field[]}
 */
function fieldsOf({ options, printers, languages, balls }) {
  return [
    {
      name: "preset",
      kind: "choice",
      label: "Design",
      help: "Light is the one to print; classic is for adding to a board that you have. Your own designs stay in this list.",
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
      label: "A drawn board",
      help: "Draw the board in place of a size: . is a square, and # is none.",
      placeholder: "....##\n......\n......",
    },
    ...adjusted(options, {
      printer: printerField(printers),
      board: {
        help: "5x5 is the starter game and 8x8 the full one. A board can grow later.",
        placeholder: "5x5",
      },
      module: { placeholder: "What fits the bed" },
      two_tone: {
        titles: { none: "One colour", pause: "Pause to change the spool", multi: "A second filament" },
        help: "Pale mats with dark borders.",
      },
      language: { titles: languages },
      colours: { label: "Tiles in a colour of their own", help: "Each colour gets its own plates." },
    }),
  ];
}

/** @param {HTMLElement} root */
export async function mount(root) {
  const [choices, board, look] = await Promise.all([
    call("build.choices"),
    myBoard(),
    load("build").then((old) => saved("look", { plate: -1, explode: 0, cut: 0, paints: {}, ...old?.look })),
  ]);
  const inputs = () => ({ board: sent(board) });
  const fields = fieldsOf(choices);
  const options = form(fields, chosen);
  const values = advanced(board, changed);
  const shown = stage(look, () => remember("look", look));
  const previewing = work({ forms: [options, values] });
  const building = work({
    forms: [options, values],
    keep: "build.kit",
    outdated: "The build was stopped, because you changed the kit. Download it again when you are ready.",
    remedies: values.remedies,
  });
  const filing = work({ forms: [options] });
  const command = h("div");
  const outcome = h("div", { class: "stack", role: "status" });
  const edits = h("div", { class: "row muted" });
  const behind = h("div");
  const growing = h("div", { class: "stack" });

  const preview = latest(async () => {
    if (!root.isConnected) return;
    const asked = JSON.stringify(inputs());
    const args = { ...JSON.parse(asked), known: shown.view.known() };
    const kit = await previewing.run("Modelling the parts", "build.preview", args);
    if (asked !== JSON.stringify(inputs())) return;
    const flagged = /** @type {HTMLElement | null} */ (root.querySelector("[aria-invalid=true]"));
    const goTo = button("Go to it", () => flagged?.focus(), "small");
    fill(behind, flagged && note("warn", "A value needs mending. ", goTo));
    shown.view.element.classList.toggle("stale", !kit);
    if (!kit) return;
    for (const part of [shown.totals, command]) markStale(part, false);
    shown.show(kit);
    values.show(kit.values);
    fill(command, commandBox(kit.command));
  });

  /** Show the board in the fields, and start to model it. */
  function show() {
    const { design } = board;
    const own = ownDesigns(board);
    const at = own.findIndex((draft) => JSON.stringify(draft) === JSON.stringify(design));
    options.offer("preset", [
      ...Object.entries(choices.presets),
      ...own.map((draft, at) => [`own-${at}`, titleOf(draft)]),
    ]);
    options.put({ preset: at < 0 ? design.preset : `own-${at}`, balls: design.balls });
    set(options.input("board"), { disabled: Boolean(board.options.drawing?.trim()) });

    const count = Object.keys(design.changes).length;
    const undo = button("Drop them", () => adopt({ ...design, changes: {} }), "small");
    fill(edits, `${count} ${count > 1 ? "values are" : "value is"} your own.`, undo).hidden = !count;
    const anew = () => delete board.options.earlier && changed();
    const lacking = [
      "Only what your printed kit lacks is made. Choose the board to grow it to. ",
      button("Make a whole kit", anew, "small"),
    ];
    const how = "Open its manifest.json to make it your board, and to print only what a bigger one lacks.";
    fill(
      growing,
      board.options.earlier && note("info", lacking),
      h("div", {}, growKit),
      !board.options.earlier && h("p", { class: "muted" }, how),
    );
    for (const part of [shown.totals, command]) markStale(part, true);
    fill(behind);
    return preview();
  }

  function changed() {
    keepBoard(board);
    fill(outcome);
    filing.clear();
    building.refresh();
    show();
  }

  /** @param {Draft} design */
  function adopt(design) {
    replaceDesign(board, design);
    values.refresh();
    changed();
  }

  /** @param {string} name The field that the user changed. */
  async function chosen(name) {
    const value = options.values()[name];
    if (name === "preset") return adopt(ownDesigns(board)[Number(`${value}`.slice(4))] ?? preset(`${value}`));
    if (name === "balls") {
      return call("build.with_balls", { draft: board.design, balls: value }).then(adopt, (error) => {
        options.put({ balls: board.design.balls });
        filing.fail(error);
      });
    }
    const instead = value && { printer: { bed: "" }, bed: { printer: "" } }[name];
    if (instead) options.put(instead);
    Object.assign(board.options, { [name]: value }, instead);
    return changed();
  }

  /** @param {{design: Draft, options: Record<string, any>}} other */
  function become(other) {
    board.options = other.options;
    options.reset(board.options);
    adopt(other.design);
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
    deliver(await building.run("Checking and building the kit", "build.kit", inputs));
  }

  const openDesign = filePicker("Open design", filing, async (upload) => {
    /** @type {HTMLElement[]} */
    const notices = [];
    adopt(await call("build.open_design", { upload }, (text) => notices.push(note("warn", sentence(text)))));
    fill(filing.element, notices);
  });
  const growKit = filePicker("Open a printed kit", filing, async (upload) => {
    const before = structuredClone(sent(board));
    become(await call("build.open_kit", { upload }));
    const back = button("Go back to what I had", () => become(before), "small");
    fill(
      filing.element,
      note("good", "Your board now has that kit's design, size, printer and choices. ", back),
    );
  });
  const saveDesign = () => call("build.save_design", inputs()).then(download, filing.fail);

  options.put(board.options);
  const placed = [...FIRST, ...EXTRAS, ...COLOURS];
  const rest = fields.map(({ name }) => name).filter((name) => !placed.includes(name));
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
          "My board",
          options.part(FIRST),
          edits,
          options.part(EXTRAS),
          fold("More options", options.part(rest)),
        ),
        card(
          "Colours",
          options.part(COLOURS),
          values.tops,
          shown.paints,
          h("p", { class: "muted" }, "Try your spools on the model."),
        ),
        card("Grow a printed kit", growing),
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
            previewing.element,
            h("div", { class: "over" }, behind),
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
  values.refresh().then(show);
  building.resume(inputs).then(deliver);
  addEventListener("reconnected", preview);
  return () => {
    removeEventListener("reconnected", preview);
    building.leave();
    shown.view.close();
  };
}
