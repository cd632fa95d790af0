// Play: choose a game or a challenge of the deck, and play it. The address names what is on show.

import { carryOn, chapters, inProgress } from "/player/contents.js";
import { Player } from "/player/player.js";
import { isInProgress } from "/player/rules.js";
import { lessonPlayer } from "/player/tutorial.js";
import { call, job } from "../api.js";
import { button, fill, fold, h, note, segmented, set } from "../dom.js";
import { form } from "../form.js";
import { list, load, remember, save } from "../store.js";
import { work } from "../work.js";

/** @typedef {import("/player/contents.js").Listed & {source: string}} Puzzle */
/** @typedef {{puzzle: Puzzle, progress?: import("/player/rules.js").Progress}} Kept */
/** @typedef {{size: string, difficulty: string, last?: string}} Choice `last` names the puzzle in play. */
/** @typedef {{game: string, size: string, difficulty: string}} Order */
/** @typedef {{name: string, title: string, grades: Record<string, string[]>}} Game The grades of each size. */

/**
 * @typedef {object} Settings
 * @property {string} game Or "deck".
 * @property {Record<string, Choice>} choices
 * @property {number | null} lesson
 * @property {number} [challenge] The one in play; 0 for the deck's contents.
 */

/** @type {{order: string, ready?: Puzzle, stop: AbortController} | undefined} */
let upcoming;
/** @type {Puzzle[] | undefined} */
let deck;

const anySeed = () => Math.floor(Math.random() * 2 ** 31);

/** @param {Puzzle} puzzle */
const sizeOf = ({ board }) => `${board.length}x${board[0].length}`;

/** @param {Puzzle} puzzle */
const nameOf = ({ id, key }) => id || `own-${key}`;

/** @type {(name: string, puzzle: Puzzle) => string} Names from release 0.1 may give the answer away. */
const addressOf = (name, { key }) => (name.includes("unsolvable") ? `own-${key}` : encodeURIComponent(name));

/** @param {Kept} kept */
const isSound = ({ puzzle, progress }) => [
  isInProgress(puzzle, progress),
  puzzle.rules.length,
  puzzle.source.length,
];

/**
 * Make the next puzzle while this one is played. If that fails, asking for it tries again and shows why.
 * @param {Order} order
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
  /** @type {(values: string[], shown: string) => void} One that is not on offer shows, but cannot be chosen. */
  const offer = (values, shown) => {
    const options = [...new Set([...values, shown])].map((value) => {
      const state = { value, selected: value === shown, disabled: !values.includes(value) };
      return h("option", state, value.replace(/^(\d+)x/, "$1×") || "empty board");
    });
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
 * @param {Puzzle} puzzle
 * @param {import("../form.js").Form} byId
 * @param {(name: string) => void} open
 */
function sharing({ id }, byId, open) {
  const told = h("div", { role: "status" });
  const copy = async () => {
    await navigator.clipboard.writeText(`${location.origin}/#/play/${await call("play.shared_id", { id })}`);
    fill(told, note("good", "Copied. The id at its end also works in any other studio."));
  };
  const opener = h("form", { class: "stack" }, byId.element, h("button", { class: "button" }, "Open"));
  opener.addEventListener("submit", (event) => {
    event.preventDefault();
    open(String(byId.values().id).replace(/.*\/play\//, ""));
  });
  const starters = picker("Starter puzzles", open);
  const link = id && button("Copy a link to this puzzle", copy);
  return set(fold("Share or open a puzzle", link, told, starters.select, opener), {
    ontoggle: async () => starters.offer(await call("play.starters"), "Starter puzzles…"),
  });
}

/**
 * @param {HTMLElement} root
 * @param {import("../app.js").Params} params
 */
export async function mount(root, { path }) {
  /** @type {Settings} */
  const settings = (await load("play", (kept) => Object.values(kept.choices).every(Boolean))) ?? {
    game: "tomoku",
    choices: {},
    lesson: 1,
  };
  const byId = form([
    { name: "id", kind: "text", label: "Puzzle id", help: "An id, or a starter puzzle's name." },
  ]);
  const working = work({ forms: [byId] });
  const stage = h("div");
  const gameButtons = h("div", { class: "games" });
  const allChallenges = h("a", { class: "button quiet", href: "#/play/deck" }, "All challenges");
  const size = picker("Size", (value) => choose({ size: value }));
  const grade = picker("Grade", (value) => choose({ difficulty: value }));
  /** @type {Game[]} */
  let games = [];
  /** @type {Map<string, Kept>} Every saved puzzle by its name, newest first. */
  let shelf = new Map();
  /** @type {Player | undefined} */
  let player;
  /** @type {Puzzle | undefined} The puzzle on show, unless it is a lesson or one of the deck. */
  let chosen;
  let requests = 0; // Only the latest request may change what is on show.

  const choice = () => (settings.choices[settings.game] ??= { size: "6x6", difficulty: "easy" });
  const offers = () => games.find(({ name }) => name === settings.game)?.grades ?? {};

  /** @returns {Order} What is chosen or, if that cannot be made, the nearest that can. */
  function order() {
    const size = choice().size in offers() ? choice().size : "6x6";
    const [{ difficulty }, grades] = [choice(), offers()[size]];
    return {
      game: settings.game,
      size,
      difficulty: grades.includes(difficulty) ? difficulty : grades[grades.length - 1],
    };
  }

  /** The controls tell of the puzzle on show. */
  function showChoices() {
    for (const { select } of [size, grade]) select.hidden = !chosen;
    allChallenges.hidden = !location.hash.startsWith("#/play/deck/");
    for (const input of gameButtons.querySelectorAll("input")) {
      input.checked = input.value === (chosen?.game ?? (location.hash.startsWith("#/play/deck") && "deck"));
    }
    if (!chosen) return;
    const isEmpty = chosen.twoPlayers && !/[^.]/.test(chosen.board.join(""));
    size.offer(Object.keys(offers()), sizeOf(chosen));
    grade.offer(offers()[sizeOf(chosen)] ?? [], chosen.difficulty || (isEmpty ? "" : "no grade"));
  }

  /**
   * @param {Player | HTMLElement} next
   * @param {string} address
   * @param {Puzzle} [puzzle]
   */
  function show(next, address, puzzle) {
    const inControls = document.activeElement?.matches(".chooser :is(input, select)") ?? false;
    // A new address for each puzzle lets the browser's Back button return to the last one.
    const isOnward = stage.hasChildNodes() && location.hash !== `#/play/${address}`;
    history[isOnward ? "pushState" : "replaceState"](null, "", `#/play/${address}`);
    player?.leave();
    [player, chosen] = [next instanceof Player ? next : undefined, puzzle];
    fill(stage, next instanceof Player ? next.element : next);
    showChoices();
    player?.enter(!inControls);
    if (!player && !inControls) stage.querySelector("a")?.focus({ preventScroll: true });
    remember("play", settings);
  }

  /**
   * Show something once it has come, unless more has been asked for since. A failure leaves something to do.
   * @param {() => Promise<(() => void) | undefined>} fetch Gives the function that shows it.
   */
  async function request(fetch) {
    const mine = ++requests;
    working.clear();
    await ready;
    const display = await fetch();
    if (mine !== requests || !root.isConnected) return;
    if (display) return display();
    settings.game = chosen?.game ?? settings.game;
    showChoices();
    if (!stage.hasChildNodes())
      fill(
        stage,
        h("h1", { class: "sr-only" }, "Play"),
        button("Start a new puzzle", () => switchTo("tomoku"), "primary"),
      );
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
    const onward = (/** @type {number | null} */ next) => (next ? teach(next) : resume());
    show(lessonPlayer(number, onward, skip), `tutorial/${number}`);
  }

  /**
   * The name under which a puzzle is saved, however it was reached.
   * @param {Puzzle} puzzle
   */
  function savedName({ key }) {
    const same = [...shelf].filter(([, kept]) => kept.puzzle.key === key);
    return (same.find(([, kept]) => kept.progress) ?? same[0])?.[0];
  }

  /**
   * A puzzle's player, with the progress that it has. Every puzzle comes through here, so none is wiped.
   * @param {Puzzle} puzzle
   * @param {string} name For a puzzle that was never saved.
   * @param {{label: string, go: () => void}} next
   */
  async function playerFor(puzzle, name, next) {
    const place = savedName(puzzle) ?? name;
    /** @type {Kept | null} */
    const kept = await load(`play/${place}`, isSound);
    /** @param {Kept} latest */
    const keep = (latest) => {
      shelf.delete(place);
      shelf = new Map([[place, latest], ...shelf]);
      save(`play/${place}`, latest);
    };
    return () => {
      settings.lesson = null;
      if (!kept) keep({ puzzle });
      return new Player({
        puzzle,
        progress: kept?.progress,
        onProgress: (progress) => keep({ puzzle, progress }),
        adviser: adviserFor(puzzle),
        next,
        extras: sharing(puzzle, byId, open),
      });
    };
  }

  /**
   * @param {Puzzle | undefined} puzzle
   * @param {string} [name]
   */
  async function playing(puzzle, name) {
    if (!puzzle) return undefined;
    const last = name ?? nameOf(puzzle);
    const begin = await playerFor(puzzle, last, { label: "Next puzzle", go: fresh });
    return () => {
      settings.game = puzzle.game;
      choice().last = last;
      if (offers()[sizeOf(puzzle)]?.includes(puzzle.difficulty)) {
        Object.assign(choice(), { size: sizeOf(puzzle), difficulty: puzzle.difficulty });
      }
      show(begin(), addressOf(last, puzzle), puzzle);
      prepare(order());
    };
  }

  /** @param {string} name */
  function open(name) {
    request(async () => {
      const kept = shelf.get(name) ?? [...shelf.values()].find(({ puzzle }) => name === `own-${puzzle.key}`);
      return playing(kept?.puzzle ?? (await working.run("Opening the puzzle", "play.open", { name })), name);
    });
  }

  /** A new puzzle. An empty board, or a small one, can come round again, and is then begun anew. */
  function fresh() {
    request(async () => {
      const made = upcoming?.order === JSON.stringify(order()) && upcoming.ready;
      dropUpcoming();
      const puzzle =
        made || (await working.run("Making a puzzle", "play.new", { ...order(), seed: anySeed() }));
      const [display, isSame] = [await playing(puzzle), puzzle?.key === chosen?.key];
      if (!display) return undefined;
      return () => {
        display();
        if (isSame || player?.status.finished) player?.clear();
      };
    });
  }

  /** @param {number} number A challenge, or 0 for the contents. */
  function openDeck(number) {
    request(async () => {
      deck ??= await working.run("Dealing the deck", "play.deck", {});
      if (!deck) return undefined;
      const [puzzle, isLast] = [deck[number - 1], number === deck.length];
      const next = {
        label: isLast ? "The deck" : "Next challenge",
        go: () => openDeck(isLast ? 0 : number + 1),
      };
      const begin = puzzle ? await playerFor(puzzle, nameOf(puzzle), next) : deckContents;
      return () => {
        Object.assign(settings, { game: "deck", lesson: null, challenge: puzzle ? number : 0 });
        show(begin(), puzzle ? `deck/${number}` : "deck");
      };
    });
  }

  function deckContents() {
    const entries = (deck ?? []).map((puzzle, at) => {
      return {
        puzzle,
        progress: shelf.get(savedName(puzzle) ?? "")?.progress,
        href: `#/play/deck/${at + 1}`,
      };
    });
    const about = h("p", { class: "muted" }, "The challenges that come with the starter, from easy to hard.");
    const start = h("div", { class: "row" }, carryOn(entries));
    return h("div", { class: "contents stack" }, h("h1", {}, "The deck"), about, start, chapters(entries));
  }

  function showStarted() {
    const entries = [...shelf].map(([name, kept]) => {
      const number = (deck ?? []).findIndex(({ key }) => key === kept.puzzle.key) + 1;
      return { ...kept, href: `#/play/${number ? `deck/${number}` : addressOf(name, kept.puzzle)}` };
    });
    const links =
      inProgress(entries) ||
      h("p", { class: "muted" }, "A puzzle waits here from its first tile until it is finished.");
    show(h("div", { class: "contents stack" }, h("h1", {}, "In progress"), links), "started");
  }

  function resume() {
    if (settings.game === "deck") return openDeck(settings.challenge ?? 0);
    const { last } = choice();
    return last ? open(last) : fresh();
  }

  /** @param {string} game */
  function switchTo(game) {
    Object.assign(settings, { game, challenge: 0 });
    resume();
  }

  /**
   * Go back to the latest puzzle of this size and grade that is in progress, or else make one.
   * @param {Partial<Choice>} change
   */
  function choose(change) {
    Object.assign(choice(), change);
    const { game, size, difficulty } = order();
    const begun = [...shelf].find(([, { puzzle, progress }]) => {
      const isAsked = puzzle.game === game && sizeOf(puzzle) === size && puzzle.difficulty === difficulty;
      return isAsked && !puzzle.chapter && isInProgress(puzzle, progress);
    });
    return begun ? open(begun[0]) : fresh();
  }

  // The tutorial needs neither of these, so it does not wait for them.
  const ready = Promise.all([call("play.games"), list("play/", isSound)]).then(([listed, saved]) => {
    games = listed;
    shelf = new Map(saved.map(({ key, value }) => [key.slice("play/".length), value]));
    if (![...games.map(({ name }) => name), "deck"].includes(settings.game)) settings.game = "tomoku";
    /** @type {[string, string][]} */
    const labels = games.map(({ name, title }) => [name, title.replace(/.* /, "")]);
    fill(gameButtons, segmented("Game", [["deck", "Deck"], ...labels], "", switchTo));
    showChoices();
  });

  const more = h(
    "div",
    { class: "more" },
    allChallenges,
    h("a", { class: "button quiet", href: "#/play/started" }, "In progress"),
    button("Tutorial", () => teach(1), "quiet"),
  );
  fill(
    root,
    h("div", { class: "chooser" }, gameButtons, size.select, grade.select, more),
    h("div", { class: "floating" }, working.element),
    stage,
  );
  showChoices();
  if (path[0] === "tutorial") teach(Number(path[1]) || 1);
  else if (path[0] === "deck") openDeck(Number(path[1]) || 0);
  else if (path[0] === "started") request(async () => showStarted);
  else if (path[0]) open(path[0]);
  else if (settings.lesson) teach(settings.lesson);
  else resume();

  return () => {
    player?.leave();
    working.leave();
    if (!upcoming?.ready) dropUpcoming();
  };
}
