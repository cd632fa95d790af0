// Play: choose a game, and play it. The address names the puzzle, and progress is kept on disk.

import { Player } from "/player/player.js";
import { lessonPlayer } from "/player/tutorial.js";
import { call, job } from "../api.js";
import { button, fill, fold, h, note, segmented, set } from "../dom.js";
import { form } from "../form.js";
import { load, save } from "../store.js";
import { work } from "../work.js";

/** @typedef {import("/player/rules.js").Puzzle & {source: string}} Puzzle */
/** @typedef {{puzzle: Puzzle, progress?: import("/player/player.js").Progress}} Kept */
/** @typedef {{size: string, difficulty: string, last?: string}} Choice `last` names the puzzle in play. */
/** @typedef {{game: string, choices: Record<string, Choice>, lesson: number | null}} Settings */
/** @typedef {{name: string, title: string, bare: boolean}} Game */

const SIZES = ["4x4", "5x5", "6x6", "7x7", "8x8", "5x12", "10x10", "12x12", "16x16", "20x20", "30x30"];
const GRADES = ["easy", "medium", "hard"];

/** @type {{order: string, ready?: Puzzle, stop: AbortController} | undefined} */
let upcoming;

const anySeed = () => Math.floor(Math.random() * 2 ** 31);

/**
 * Make the next puzzle while this one is played. If that fails, asking for it tries again and shows why.
 * @param {object} order
 */
function prepare(order) {
  if (upcoming?.order === JSON.stringify(order)) return;
  dropUpcoming();
  const mine = { order: JSON.stringify(order), stop: new AbortController() };
  const made = job("play.new", { ...order, seed: anySeed() }, undefined, mine.stop.signal);
  made.then((ready) => Object.assign(mine, { ready })).catch(() => {});
  upcoming = mine;
}

function dropUpcoming() {
  upcoming?.stop.abort();
  upcoming = undefined;
}

/**
 * @param {string} label
 * @param {(value: string) => void} onchange
 */
function picker(label, onchange) {
  const select = h("select", { "aria-label": label, onchange: ({ target }) => onchange(target.value) });
  /** @type {(values: string[], chosen: string) => void} */
  const offer = (values, chosen) => {
    const options = [...new Set([...values, chosen])].map((value) =>
      h("option", { value, selected: value === chosen }, value.replace(/(\d)x/, "$1×") || "empty board"),
    );
    fill(select, options);
  };
  return { select, offer };
}

/**
 * @param {Puzzle} puzzle
 * @returns {import("/player/advice.js").Adviser}
 */
function adviserFor({ source }) {
  return {
    hint: (laid, signal) => job("play.hint", { source, laid }, undefined, signal),
    reply: (laid, signal) => job("play.reply", { source, laid }, undefined, signal),
  };
}

/**
 * @param {HTMLElement} root
 * @param {import("../app.js").Params} params
 */
export async function mount(root, { path }) {
  /** @type {Settings} */
  const settings = (await load("play")) ?? { game: "tomoku", choices: {}, lesson: 1 };
  const byId = form([
    { name: "id", kind: "text", label: "Puzzle id", help: "An id, or a starter puzzle's name." },
  ]);
  const working = work({ forms: [byId] });
  const stage = h("div");
  const tutorial = button("Tutorial", () => teach(1), "quiet");
  const gameButtons = h("div", { class: "games" });
  const size = picker("Size", (value) => choose({ size: value }));
  const grade = picker("Grade", (value) => choose({ difficulty: value }));
  /** @type {Game[]} */
  let games = [];
  /** @type {Player | undefined} */
  let player;
  let requests = 0; // Only the latest request for a puzzle may show one.

  const choice = () => (settings.choices[settings.game] ??= { size: "6x6", difficulty: "easy" });
  const order = () => ({ game: settings.game, size: choice().size, difficulty: choice().difficulty });

  function showChoices() {
    const bare = games.find(({ name }) => name === settings.game)?.bare;
    for (const { select } of [size, grade]) select.hidden = settings.lesson !== null;
    tutorial.hidden = settings.lesson !== null;
    size.offer(SIZES, choice().size);
    grade.offer(bare ? ["", ...GRADES] : GRADES, choice().difficulty);
    for (const input of gameButtons.querySelectorAll("input")) {
      input.checked = settings.lesson === null && input.value === settings.game;
    }
  }

  /**
   * @param {Player} next
   * @param {string} address
   */
  function show(next, address) {
    const inControls = document.activeElement?.closest(".chooser");
    // A new address for each puzzle lets the browser's Back button return to the last one.
    const isOnward = player !== undefined && location.hash !== `#/play/${address}`;
    player?.leave();
    player = next;
    fill(stage, next.element);
    if (!inControls) next.board.element.focus({ preventScroll: true });
    history[isOnward ? "pushState" : "replaceState"](null, "", `#/play/${address}`);
    showChoices();
    save("play", settings);
  }

  /** @param {number} number */
  function teach(number) {
    requests++;
    settings.lesson = number;
    const welcome =
      "Welcome. Four short lessons teach the game. Then play, make your own puzzles, or build the real board.";
    const skip = [
      number === 1 && h("p", { class: "muted" }, welcome),
      button("Skip the tutorial", resume, "quiet small"),
    ];
    show(
      lessonPlayer(number, (next) => (next ? teach(next) : resume()), skip),
      `tutorial/${number}`,
    );
  }

  /** @param {Puzzle} puzzle */
  function sharing({ id }) {
    const told = h("div", { role: "status" });
    const copy = async () => {
      await navigator.clipboard.writeText(`${location.origin}/#/play/${id}`);
      fill(told, note("good", "Copied. The id at its end also works in any other studio."));
    };
    const opener = h("form", { class: "stack" }, byId.element, h("button", { class: "button" }, "Open"));
    opener.addEventListener("submit", (event) => {
      event.preventDefault();
      open(String(byId.values().id).replace(/.*\/play\//, ""));
    });
    const starters = picker("Starter puzzles", open).select;
    const more = fold(
      "Share or open a puzzle",
      id && button("Copy a link to this puzzle", copy),
      told,
      starters,
      opener,
    );
    const heading = h("option", { value: "", disabled: true, selected: true }, "Starter puzzles…");
    const option = (/** @type {string} */ name) => h("option", {}, name);
    return set(more, {
      ontoggle: async () => fill(starters, heading, (await call("play.starters")).map(option)),
    });
  }

  /**
   * @param {string} name
   * @param {Kept} kept
   */
  function play(name, { puzzle, progress }) {
    const bare = games.find((game) => game.name === puzzle.game)?.bare;
    const difficulty = puzzle.difficulty || (bare ? "" : "easy");
    Object.assign(settings, { game: puzzle.game, lesson: null });
    Object.assign(choice(), {
      size: `${puzzle.board.length}x${puzzle.board[0].length}`,
      difficulty,
      last: name,
    });
    const next = new Player({
      puzzle,
      progress,
      onProgress: (made) => save(`play/${name}`, { puzzle, progress: made }),
      opponent: player?.opponent,
      adviser: adviserFor(puzzle),
      next: { label: "Next puzzle", go: fresh },
      extras: sharing(puzzle),
    });
    show(next, encodeURIComponent(name));
    save(`play/${name}`, { puzzle, progress });
    prepare(order());
  }

  /**
   * Play a puzzle once it has come, unless another was asked for since. A failure leaves something to do.
   * @param {(() => Promise<Kept>)} fetch
   * @param {string} [name]
   */
  async function playWhenReady(fetch, name) {
    const request = ++requests;
    const [kept] = await Promise.all([fetch(), listed]);
    if (request !== requests || !root.isConnected) return;
    if (kept.puzzle) play(name ?? kept.puzzle.id, kept);
    else if (!player) fill(stage, button("Start a new puzzle", fresh, "primary"));
  }

  /** @param {string} name */
  function open(name) {
    const remake = async () => ({ puzzle: await working.run("Opening the puzzle", "play.open", { name }) });
    playWhenReady(async () => (await load(`play/${name}`)) ?? remake(), name);
  }

  function fresh() {
    const ready = upcoming?.order === JSON.stringify(order()) && upcoming.ready;
    dropUpcoming();
    if (ready) fill(working.element);
    const make = () => working.run("Making a puzzle", "play.new", { ...order(), seed: anySeed() });
    playWhenReady(async () => ({ puzzle: ready || (await make()) }));
  }

  function resume() {
    const { last } = choice();
    return last ? open(last) : fresh();
  }

  /** @param {Partial<Choice>} change */
  function choose(change) {
    Object.assign(choice(), change);
    fresh();
  }

  // The tutorial needs nothing from the library, so it does not wait for this.
  const listed = call("play.games").then((list) => {
    games = list;
    /** @type {[string, string][]} */
    const labels = games.map(({ name, title }) => [name, title.replace(/.* /, "")]);
    const switchTo = (/** @type {string} */ game) => {
      Object.assign(settings, { game, lesson: null });
      showChoices();
      resume();
    };
    fill(gameButtons, segmented("Game", labels, settings.game, switchTo));
    showChoices();
  });

  fill(
    root,
    h("div", { class: "chooser" }, gameButtons, size.select, grade.select, tutorial),
    h("div", { class: "floating" }, working.element),
    stage,
  );
  showChoices();
  if (path[0] === "tutorial") teach(Number(path[1]) || 1);
  else if (path[0]) open(path[0]);
  else if (settings.lesson) teach(settings.lesson);
  else resume();

  return () => {
    player?.leave();
    working.leave();
    if (!upcoming?.ready) dropUpcoming();
  };
}
