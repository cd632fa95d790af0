// A book of puzzles on a page with no server: its contents, its puzzles and the tutorial. Progress stays in the
// browser, and every tab follows it.

import { offlineAdviser } from "./advice.js";
import { carryOn, chapters, inProgress } from "./contents.js";
import { fill, h, note } from "./dom.js";
import { Player } from "./player.js";
import { isInProgress } from "./rules.js";
import { lessonPlayer } from "./tutorial.js";
import { _, setTranslations } from "./words.js";

/** @import { Progress, Puzzle } from "./rules.js" */

/**
 * @typedef {object} Book
 * @property {string} title
 * @property {Record<string, string>} messages
 * @property {boolean} machineMade
 * @property {(import("./contents.js").Listed & import("./advice.js").Explanation)[]} puzzles
 */

/** @type {Map<string, Progress>} What could not be stored: some browsers give a file no storage. */
const unstored = new Map();
const storageWarning = h("div");

/** @param {Puzzle} puzzle */
const storageKey = ({ key }) => `tatami-maker:${key}`;

/** @type {(puzzle: Puzzle) => Progress | null} Null also if what is stored is damaged. */
function recall(puzzle) {
  try {
    const progress =
      unstored.get(puzzle.key) ?? JSON.parse(localStorage.getItem(storageKey(puzzle)) ?? "null");
    if (progress) isInProgress(puzzle, progress);
    return progress;
  } catch {
    return null;
  }
}

/** @type {(puzzle: Puzzle, progress: Progress) => void} */
function remember(puzzle, progress) {
  try {
    localStorage.setItem(storageKey(puzzle), JSON.stringify(progress));
    unstored.delete(puzzle.key);
  } catch {
    unstored.set(puzzle.key, progress);
    fill(storageWarning, note("warn", _("This browser will forget your progress when you close the page.")));
  }
}

/** @param {string} place */
function goTo(place) {
  location.hash = place;
}

/** @type {(puzzle: Puzzle, number: number) => Puzzle} */
function numbered(puzzle, number) {
  return { ...puzzle, title: `${number}. ${puzzle.title || puzzle.name}`, name: puzzle.title && puzzle.name };
}

/** @param {Book} book */
function contents({ title, puzzles, machineMade }) {
  const entries = puzzles.map((puzzle, at) => ({ puzzle, progress: recall(puzzle), href: `#${at + 1}` }));
  const begun = inProgress(
    entries.map((entry, at) => ({ ...entry, puzzle: numbered(entry.puzzle, at + 1) })),
  );
  const learn = h("a", { class: "button", href: "#lesson-1" }, _("Learn to play"));
  return h(
    "div",
    { class: "contents stack" },
    h("h1", {}, title),
    h("p", {}, _("Cover the board with tiles. Four tiles must never meet at a point.")),
    h("div", { class: "row" }, learn, carryOn(entries)),
    begun && h("section", { class: "card stack" }, h("h2", {}, _("In progress")), begun),
    chapters(entries),
    machineMade && h("p", { class: "muted" }, _("A machine made this translation.")),
  );
}

/** @type {(book: Book, number: number) => Player} */
function puzzlePlayer({ puzzles }, number) {
  const puzzle = puzzles[number - 1];
  const isLast = number === puzzles.length;
  return new Player({
    puzzle: numbered(puzzle, number),
    progress: recall(puzzle),
    onProgress: (progress) => remember(puzzle, progress),
    adviser: offlineAdviser(puzzle, puzzle),
    next: {
      label: isLast ? _("All puzzles") : _("Next puzzle"),
      go: () => goTo(isLast ? "" : `${number + 1}`),
    },
    extras: storageWarning,
  });
}

/**
 * Show the part of a book that the address names, in the page's `main`.
 * @param {Book} book
 */
export function openBook(book) {
  const sheet = /** @type {HTMLElement} */ (document.querySelector("main"));
  /** @type {Player | undefined} */
  let playing;
  let number = 0;

  function draw() {
    const place = location.hash.slice(1);
    const lesson = /^lesson-(\d)$/.exec(place);
    number = book.puzzles.findIndex(({ id }, at) => place === `${at + 1}` || (id && place === id)) + 1;
    playing?.leave();
    if (lesson) playing = lessonPlayer(Number(lesson[1]), (next) => goTo(next ? `lesson-${next}` : "1"));
    else playing = number > 0 ? puzzlePlayer(book, number) : undefined;
    const back = h("a", { class: "button quiet small back", href: "#" }, "← ", _("All puzzles"));
    fill(sheet, playing ? [back, playing.element] : contents(book));
  }

  function turnPage() {
    const left = number;
    draw();
    scrollTo(0, 0);
    const link = /** @type {HTMLElement | null} */ (sheet.querySelector(`.chapter [href="#${left}"]`));
    if (playing) playing.enter(true);
    else link?.focus();
  }

  /** Take up what another tab has played, so that this one cannot save an older board over it. */
  function catchUp() {
    const stored = number > 0 && recall(book.puzzles[number - 1]);
    if (playing && (!stored || JSON.stringify(stored) === JSON.stringify(playing.play.progress))) return;
    const hadFocus = playing?.element.contains(document.activeElement);
    draw();
    if (hadFocus) playing?.board.element.focus({ preventScroll: true });
  }

  setTranslations(book.messages);
  addEventListener("hashchange", turnPage);
  addEventListener("storage", catchUp);
  addEventListener("pageshow", ({ persisted }) => persisted && catchUp());
  turnPage();
}
