// Make: draw, generate or open a puzzle; see what it is worth; save, play or print it.

import { settled } from "/player/rules.js";
import { call, download } from "../api.js";
import { button, card, fill, fold, h, note, pageHead, segmented, set } from "../dom.js";
import { drawingOf, Editor, movedTo } from "../editor.js";
import { filePicker, form } from "../form.js";
import { printouts } from "../printouts.js";
import { load, save } from "../store.js";
import { verdictOf } from "../verdict.js";
import { work } from "../work.js";

/** @typedef {import("../editor.js").Drawing} Drawing */
/** @typedef {import("../editor.js").Needs & {name: string, title: string, advice: string}} Game */

/**
 * `source` is the puzzle as it was generated or opened. It stands until the board is changed.
 * `within` is the region that it was generated in, which a driveway does not fill.
 * @typedef {{game: string, title: string, drawing: Drawing, source?: string, within?: string[]}} Draft
 */

const PAUSE = 120; // Milliseconds after a change before it is examined, so that a stroke is examined once.
const UNDO_STEPS = 200;

/** @type {Draft} */
const FIRST = { game: "tomoku", title: "", drawing: drawingOf(Array(6).fill("......")) };

/** @param {HTMLElement} root */
export async function mount(root) {
  const [declared, kept] = await Promise.all([call("make.forms"), load("make")]);
  /** @type {Game[]} */
  const games = declared.games;
  /** @type {Draft} */
  let draft = kept?.draft ?? FIRST;
  /** @type {Draft[][]} */
  const [past, future] = [[], []];
  /** @type {import("../printouts.js").Chosen} */
  const chosen = kept?.chosen ?? { kind: "strips", values: {} };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pause;

  const basics = form(declared.basics, (name) => (name === "size" ? resize() : restate()));
  const recipe = form(declared.recipe, (name) =>
    name === "rule" ? change({ ...draft, source: undefined }) : keep(),
  );
  const starting = work({ forms: [basics, recipe] });
  const examining = work();
  const editor = new Editor((drawing, continues) =>
    change({ game: draft.game, title: draft.title, drawing }, continues),
  );
  const printing = printouts(declared.printouts, chosen, sent, keep);
  const [advice, findings] = [h("p", { class: "muted" }), h("div", { class: "stack findings" })];
  const undo = button("Undo", () => travel(past, future), "small");
  const redo = button("Redo", () => travel(future, past), "small");
  const gameOf = () => games.find(({ name }) => name === draft.game) ?? games[0];

  /** The draft as the library takes it. */
  function sent() {
    const { game, title, source, drawing } = draft;
    const rule = recipe.values().rule;
    return { game, title, source, rule, grid: settled(drawing.region, drawing.tiles).grid };
  }

  function keep() {
    save("make", { draft, chosen, recipe: recipe.values() });
  }

  /** @param {Draft} next */
  function change(next, continues = false) {
    if (!continues) past.push(draft);
    past.splice(0, past.length - UNDO_STEPS);
    future.length = 0;
    draft = next;
    show();
    keep();
  }

  /** @type {(from: Draft[], to: Draft[]) => void} */
  function travel(from, to) {
    if (from.length === 0) return;
    to.push(draft);
    [draft] = from.splice(-1);
    show();
    keep();
  }

  function show() {
    const { region } = draft.drawing;
    basics.put({ title: draft.title, size: `${region.length}x${region[0].length}` });
    basics.clear();
    gameButtons.choose(draft.game);
    recipe.showFor(draft.game);
    editor.show(draft.drawing, gameOf());
    fill(advice, gameOf().advice);
    set(undo, { "aria-disabled": past.length === 0 });
    set(redo, { "aria-disabled": future.length === 0 });
    printing.check();
    findings.classList.add("stale");
    clearTimeout(pause);
    pause = setTimeout(examine, PAUSE);
  }

  async function examine() {
    const examined = draft;
    const { grid, raised } = settled(draft.drawing.region, draft.drawing.tiles);
    const open = grid.join("").split(".").length - 1;
    /** @param {import("/player/dom.js").Children} children */
    const say = (...children) => fill(findings, children).classList.remove("stale");
    if (raised.length > 0)
      return say(note("warn", "Four tiles meet, so one stands raised. Lift one of the four."));
    if (gameOf().hasClues && open > 0 && !draft.source) {
      return say(note("info", `A Tomoku is made from a whole covering. Squares still to cover: ${open}.`));
    }
    /** @type {import("../verdict.js").Verdict | undefined} */
    const verdict = await examining.run("Solving", "make.examine", { draft: sent() });
    if (examined !== draft) return;
    if (!verdict) return say();
    const grade = h("span", {}, "…");
    if (gameOf().hasClues) editor.board.showQuotas(verdict.puzzle.clues);
    say(verdictOf(verdict, grade));
    const graded = await examining.run("Grading", "make.grade", { source: verdict.puzzle.source });
    fill(grade, graded ?? "–");
  }

  function restate() {
    change({ ...draft, title: String(basics.values().title) });
  }

  /** @param {string} game */
  function switchGame(game) {
    const { hasClues, hasMonominoes } = games.find(({ name }) => name === game) ?? games[0];
    const { region, tiles } = draft.drawing;
    const suit = hasMonominoes || tiles.every(([kind]) => kind !== "monomino");
    const drawing = {
      region: hasClues ? region.map((line) => line.replaceAll("#", ".")) : region,
      tiles: suit ? tiles : [],
    };
    change({ game, title: draft.title, drawing });
  }

  async function resize() {
    try {
      const [rows, columns] = await call("make.size", { size: basics.values().size });
      const { region } = draft.drawing;
      if (rows === region.length && columns === region[0].length) return basics.clear();
      const lines = Array.from({ length: rows }, (_, row) =>
        (region[row] ?? "").padEnd(columns, ".").slice(0, columns),
      );
      change({ game: draft.game, title: draft.title, drawing: movedTo(draft.drawing, lines) });
    } catch (error) {
      starting.fail(error);
    }
  }

  /**
   * Run a job that gives a new draft.
   * @param {string} label
   * @param {string} name
   * @param {object} args
   * @param {string[]} [within]
   */
  async function start(label, name, args, within) {
    const made = await starting.run(label, name, args);
    if (!made) return;
    const { grid, rule, ...rest } = made;
    if (rule) recipe.put({ rule });
    change({ ...rest, within, drawing: drawingOf(grid) });
  }

  async function generate() {
    await resize();
    if (basics.element.querySelector("[aria-invalid]")) return;
    const typed = recipe.values();
    typed.seed ||= String(Math.floor(Math.random() * 2 ** 31));
    const region = draft.within ?? draft.drawing.region;
    await start(
      "Generating",
      "make.generate",
      { game: draft.game, title: draft.title, region, typed },
      region,
    );
  }

  const picker = filePicker("Open a file", starting, (upload) =>
    start("Reading the file", "make.open", { upload, game: draft.game }),
  );

  async function saveFile() {
    const file = await starting.run("Saving", "make.file", { draft: sent() });
    if (file) download(file);
  }

  async function playIt() {
    const puzzle = await starting.run("Opening the puzzle", "make.playable", { draft: sent() });
    if (!puzzle) return;
    const name = puzzle.id || `own-${puzzle.key}`;
    await save(`play/${name}`, { puzzle });
    location.hash = `/play/${name}`;
  }

  /** @param {KeyboardEvent} event */
  function shortcut(event) {
    const key = event.key.toLowerCase();
    const typing = event.target instanceof Element && event.target.matches("input[type=text], textarea");
    if (typing || !(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    (key === "y" || event.shiftKey ? redo : undo).click();
  }

  /** @type {[string, string][]} */
  const labels = games.map(({ name, title }) => [name, title.replace(/.* /, "")]);
  const gameButtons = segmented("Game", labels, draft.game, switchGame);
  const clear = () => {
    const { region, tiles } = draft.drawing;
    const lines = tiles.length > 0 ? region : region.map((line) => line.replaceAll("#", "."));
    change({ game: draft.game, title: draft.title, drawing: { region: lines, tiles: [] } });
  };
  const finish = () =>
    start("Covering the rest", "make.finish", { draft: sent(), seed: Math.floor(Math.random() * 2 ** 31) });
  recipe.put(kept?.recipe ?? {});
  const more = declared.recipe
    .map((/** @type {{name: string}} */ { name }) => name)
    .filter((/** @type {string} */ name) => name !== "difficulty");
  fill(
    root,
    pageHead(
      "Make a puzzle",
      "Draw one, generate one, or open a file.",
      picker,
      button("Save the file", saveFile),
      button("Play it", playIt),
    ),
    h("div", { class: "chooser" }, h("div", { class: "games" }, gameButtons)),
    h(
      "div",
      { class: "workbench" },
      h(
        "div",
        { class: "stack" },
        card("Board", basics.element),
        card(
          "Generate",
          recipe.part(["difficulty"]),
          fold("More options", recipe.part(more)),
          button("Generate a puzzle", generate, "primary"),
        ),
        h("div", { class: "floating" }, starting.element),
      ),
      card(
        "Draw",
        advice,
        editor.element,
        h(
          "div",
          { class: "row" },
          undo,
          redo,
          button("Clear", clear, "small"),
          button("Cover the rest", finish, "small"),
        ),
      ),
      card("Verdict", findings, examining.element),
    ),
    printing.element,
  );
  show();
  addEventListener("keydown", shortcut);

  return () => {
    clearTimeout(pause);
    removeEventListener("keydown", shortcut);
    for (const each of [starting, examining, printing]) each.leave();
  };
}
