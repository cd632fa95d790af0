// Make: draw, generate or open a puzzle; see what it is worth; save, play or print it.

import { settled } from "/player/rules.js";
import { call, download } from "../api.js";
import { button, card, fill, fold, h, note, pageHead, readOut, segmented, set } from "../dom.js";
import { drawingOf, Editor, gridOf, isDrawing, movedTo, resized } from "../editor.js";
import { filePicker, form } from "../form.js";
import { myBoard } from "../my-board.js";
import { printouts } from "../printouts.js";
import { load, save } from "../store.js";
import { verdictOf } from "../verdict.js";
import { markStale, work } from "../work.js";

/** @typedef {import("../editor.js").Drawing} Drawing */
/** @typedef {import("../editor.js").Needs & {name: string, title: string, advice: string}} Game */

/**
 * @typedef {object} Draft
 * @property {string} game
 * @property {string} title
 * @property {Drawing} drawing
 * @property {string} [rule] Noku's.
 * @property {string} [source] The puzzle as it was generated or opened. It stands until the board is changed.
 * @property {string[]} [within] The user's own region, when Generate has cut a driveway or blanks out of it.
 */

const PAUSE = 120; // Milliseconds after a change before it is examined, so that a stroke is examined once.
const UNDO_STEPS = 200;
const SAVED_UNDO = 150_000; // The most characters of earlier drafts that are saved, and of undone ones.

/** @type {Draft} */
const FIRST = { game: "tomoku", title: "", drawing: drawingOf(Array(5).fill(".....")) };

const anySeed = () => Math.floor(Math.random() * 2 ** 31);

/** @param {Draft[]} drafts */
function latestToSave(drafts) {
  let room = SAVED_UNDO;
  const tooOld = drafts.findLastIndex((draft) => {
    room -= JSON.stringify(draft).length;
    return room < 0;
  });
  return drafts.slice(tooOld + 1);
}

/** @param {{draft: Draft, past?: Draft[], future?: Draft[], chosen: {values: object}}} kept */
const isSound = ({ draft, past = [], future = [], chosen }) =>
  chosen.values.constructor === Object &&
  [draft, ...past, ...future].every(({ title, drawing }) => typeof title === "string" && isDrawing(drawing));

/** @param {HTMLElement} root */
export async function mount(root) {
  const [declared, kinds, kept, board] = await Promise.all([
    call("make.forms"),
    call("printouts.kinds"),
    load("make", isSound),
    myBoard(),
  ]);
  /** @type {Game[]} */
  const games = declared.games;
  /** @type {Draft} */
  let draft = kept ? { rule: kept.recipe?.rule, ...kept.draft } : FIRST;
  /** @type {Draft[][]} */
  const [past, future] = [kept?.past ?? [], kept?.future ?? []];
  /** @type {import("../printouts.js").Chosen} */
  const chosen = kept?.chosen ?? { kind: "strips", values: {} };
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let pause;
  let [sizeShown, examined, gradesFor] = ["", "", ""];
  /** @type {import("../verdict.js").Verdict | undefined} */
  let verdict;

  const basics = form(declared.basics, (name) => name === "size" && resize());
  const recipe = form(declared.recipe, (name) => {
    if (name === "rule") return change({ ...draft, rule: String(recipe.values().rule), source: undefined });
    keep();
    offerGrades();
    return starting.refresh();
  });
  const starting = work({ forms: [basics, recipe], outdated: "Stopped, because you changed the puzzle." });
  const [examining, trying] = [work(), work()];
  const editor = new Editor((drawing, continues) => {
    const within = drawing.region.join() === draft.drawing.region.join() ? draft.within : undefined;
    change({ ...draft, drawing, within, source: undefined }, continues);
  });
  const printing = printouts(kinds, chosen, board, sent, keep);
  const [advice, findings] = [h("p", { class: "muted" }), h("div", { class: "stack findings" })];
  const undo = button("Undo", () => travel(past, future), "small");
  const redo = button("Redo", () => travel(future, past), "small");
  const gameOf = () => games.find(({ name }) => name === draft.game) ?? games[0];

  /** The draft as the library takes it, without its title. */
  function puzzle() {
    const { game, source, rule, drawing } = draft;
    return { game, source, rule, grid: gridOf(drawing), given: drawing.given, hidden: drawing.hidden };
  }

  function sent() {
    return { ...puzzle(), title: draft.title };
  }

  /** What Generate is asked for. */
  function order() {
    return { game: draft.game, region: draft.within ?? draft.drawing.region, typed: recipe.values() };
  }

  function keep() {
    save("make", {
      draft,
      past: latestToSave(past),
      future: latestToSave(future),
      chosen,
      recipe: recipe.values(),
    });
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
    readOut(`${from === past ? "Undone" : "Redone"}. Tiles on the board: ${draft.drawing.tiles.length}.`);
    show();
    keep();
  }

  function show() {
    const { region } = draft.drawing;
    const size = `${region.length}x${region[0].length}`;
    if (size !== sizeShown) {
      basics.put({ size });
      basics.clear();
    }
    sizeShown = size;
    if (basics.values().title !== draft.title) basics.put({ title: draft.title });
    gameButtons.choose(draft.game);
    recipe.put({ rule: draft.rule });
    recipe.showFor(draft.game);
    editor.show(draft.drawing, gameOf());
    fill(advice, gameOf().advice);
    set(undo, { "aria-disabled": past.length === 0 });
    set(redo, { "aria-disabled": future.length === 0 });
    for (const each of [starting, examining, printing]) each.refresh();
    offerGrades();
    if (examined === JSON.stringify(puzzle())) showClues();
    else reexamine();
  }

  /** Offer only the grades that can be made. */
  async function offerGrades() {
    const asked = JSON.stringify({ ...order(), typed: { ...recipe.values(), difficulty: "", seed: "" } });
    if (asked === gradesFor) return;
    gradesFor = asked;
    await new Promise((done) => setTimeout(done, PAUSE));
    if (asked !== gradesFor || !root.isConnected) return;
    const grades = await trying.run("Trying the grades", "make.grades", JSON.parse(asked));
    if (grades && asked === gradesFor) recipe.allow("difficulty", grades);
  }

  function reexamine() {
    [examined, verdict] = [JSON.stringify(puzzle()), undefined];
    markStale(findings, true);
    clearTimeout(pause);
    pause = setTimeout(examine, PAUSE);
  }

  /** An opened puzzle may have clues that no covering has. */
  function showClues() {
    if (verdict && gameOf().hasClues) editor.board.showQuotas(verdict.puzzle.clues);
  }

  async function examine() {
    const asked = examined;
    const { grid, raised } = settled(draft.drawing.region, draft.drawing.tiles);
    const open = grid.join("").split(".").length - 1;
    /** @param {import("/player/dom.js").Children} children */
    const say = (...children) => markStale(fill(findings, children), false);
    if (raised.length > 0)
      return say(note("warn", "Four tiles meet, so one stands raised. Lift one of the four."));
    if (gameOf().hasClues && open > 0 && !draft.source) {
      return say(note("info", `A Tomoku is made from a whole covering. Squares still to cover: ${open}.`));
    }
    const inputs = () => ({ draft: puzzle() });
    const found = await examining.run("Solving", "make.examine", inputs);
    if (asked !== examined) return;
    if (!found) return say();
    verdict = found;
    const grade = h("span", {}, "…");
    showClues();
    say(verdictOf(found, grade));
    fill(grade, (await examining.run("Grading", "make.grade", inputs)) ?? "–");
  }

  /** One step of Undo takes back all that was typed at once. */
  function retitle() {
    const isTyping = past.at(-1)?.drawing === draft.drawing && past.at(-1)?.title !== draft.title;
    change({ ...draft, title: String(basics.values().title) }, isTyping);
  }

  /** @param {string} game */
  function switchGame(game) {
    const { hasMonominoes } = games.find(({ name }) => name === game) ?? games[0];
    const { region, tiles } = draft.drawing;
    const suit = hasMonominoes || tiles.every(([kind]) => kind !== "monomino");
    change({ ...draft, game, drawing: { region, tiles: suit ? tiles : [] }, source: undefined });
  }

  /** Whether the typed size could be read. */
  async function resize() {
    try {
      const [rows, columns] = await call("make.size", { size: basics.values().size });
      basics.clear();
      if (`${rows}x${columns}` === sizeShown) return true;
      const drawing = movedTo(draft.drawing, resized(draft.drawing.region, rows, columns));
      change({
        ...draft,
        drawing,
        within: draft.within && resized(draft.within, rows, columns),
        source: undefined,
      });
      return true;
    } catch (error) {
      starting.fail(error);
      return false;
    }
  }

  /**
   * Run a job that gives a new draft, or the parts of one that change.
   * @param {string} label
   * @param {string} name
   * @param {object} args
   * @param {string[]} [within]
   */
  async function start(label, name, args, within) {
    const made = await starting.run(label, name, args);
    if (!made) return;
    const { grid, given, hidden, ...rest } = made;
    const drawing = { ...drawingOf(grid), given, hidden };
    starting.apply(() => change({ ...draft, source: undefined, ...rest, within, drawing }));
  }

  async function generate() {
    if (!(await resize())) return;
    const seed = anySeed();
    await start("Generating", "make.generate", () => ({ ...order(), seed }), order().region);
  }

  function finish() {
    const seed = anySeed();
    start("Covering the rest", "make.finish", () => ({ draft: puzzle(), seed }), draft.within);
  }

  function clear() {
    const { region, tiles } = draft.drawing;
    const lines =
      draft.within ?? (tiles.length > 0 ? region : region.map((line) => line.replaceAll("#", ".")));
    change({ ...draft, drawing: { region: lines, tiles: [] }, within: undefined, source: undefined });
  }

  const picker = filePicker("Open a file", starting, (upload) =>
    start("Reading the file", "make.open", () => ({ upload, draft: puzzle() })),
  );

  async function saveFile() {
    const file = await starting.run("Saving", "make.file", () => ({ draft: sent() }));
    if (file) download(file);
  }

  async function playIt() {
    const made = await starting.run("Opening the puzzle", "make.playable", () => ({ draft: sent() }));
    if (!made) return;
    const name = made.id || `own-${made.key}`;
    await save(`play/${name}`, { ...(await load(`play/${name}`)), puzzle: made });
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
  basics.input("title").addEventListener("input", retitle);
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
        editor.hiding,
      ),
      card("Verdict", h("div", { role: "status" }, findings), examining.element),
    ),
    printing.element,
  );
  show();
  const leaving = new AbortController();
  addEventListener("keydown", shortcut, { signal: leaving.signal });
  addEventListener("reconnected", reexamine, { signal: leaving.signal });

  return () => {
    clearTimeout(pause);
    leaving.abort();
    for (const each of [starting, examining, trying, printing]) each.leave();
  };
}
