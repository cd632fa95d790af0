// The playable page: a book's contents, its puzzles and the tutorial, with progress kept in the browser.

import { offlineAdviser } from "./advice.js";
import { fill, h, note } from "./dom.js";
import { Player } from "./player.js";
import { lessonPlayer } from "./tutorial.js";
import { _, speak } from "./words.js";

/**
 * @type {{
 *   title: string,
 *   messages: Record<string, string>,
 *   machineMade: boolean,
 *   puzzles: (import("./rules.js").Puzzle & import("./advice.js").Explanation)[],
 * }}
 */
const book = JSON.parse(document.getElementById("book")?.textContent ?? "");
const sheet = /** @type {HTMLElement} */ (document.querySelector("main"));

/** @type {Map<string, import("./player.js").Progress>} Some browsers give a file no storage. */
const thisVisit = new Map();
const storageWarning = h("div");
/** @type {Player | undefined} */
let playing;

/**
 * @param {string} key
 * @returns {import("./player.js").Progress | null}
 */
function recall(key) {
  try {
    return thisVisit.get(key) ?? JSON.parse(localStorage.getItem(`tatami-maker:${key}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {import("./player.js").Progress} progress
 */
function remember(key, progress) {
  thisVisit.set(key, progress);
  try {
    localStorage.setItem(`tatami-maker:${key}`, JSON.stringify(progress));
  } catch {
    fill(storageWarning, note("warn", _("This browser will forget your progress when you close the page.")));
  }
}

/** @param {string} place */
function goTo(place) {
  location.hash = place;
}

function contents() {
  /** @type {Map<string, HTMLElement[]>} */
  const chapters = new Map();
  book.puzzles.forEach(({ key, name, difficulty, board }, at) => {
    const progress = recall(key);
    const [state, sign] = progress?.done
      ? [_("Solved!"), "✓"]
      : progress?.history.at
        ? [_("Started"), "…"]
        : ["", ""];
    const size = `${board.length}×${board[0].length}`;
    const label = [_("Puzzle {number}", { number: at + 1 }), size, state].filter(Boolean).join(", ");
    const link = h(
      "a",
      { class: progress?.done ? "button done" : "button", href: `#${at + 1}`, "aria-label": label },
      h("strong", {}, at + 1, sign && ` ${sign}`),
      h("small", {}, size),
    );
    const chapter = [name, difficulty].filter(Boolean).join(" · ");
    chapters.set(chapter, [...(chapters.get(chapter) ?? []), link]);
  });
  const done = book.puzzles.filter(({ key }) => recall(key)?.done).length;
  return h(
    "div",
    { class: "contents stack" },
    h("h1", {}, book.title),
    h("p", {}, _("Cover the board with tiles. Four tiles must never meet at a point.")),
    h(
      "div",
      { class: "row" },
      h("a", { class: "button primary", href: "#lesson-1" }, _("Learn to play")),
      h("span", { class: "muted" }, _("Solved: {done} of {count}", { done, count: book.puzzles.length })),
    ),
    [...chapters].map(([chapter, links]) =>
      h("section", { class: "card stack" }, h("h2", {}, chapter), h("div", { class: "numbers" }, links)),
    ),
    book.machineMade && h("p", { class: "muted" }, _("A machine made this translation.")),
  );
}

/** @param {number} number */
function puzzlePlayer(number) {
  const puzzle = book.puzzles[number - 1];
  const opponent = playing?.opponent;
  const isLast = number === book.puzzles.length;
  return new Player({
    puzzle: {
      ...puzzle,
      title: `${number}. ${puzzle.title || puzzle.name}`,
      name: puzzle.title && puzzle.name,
    },
    progress: recall(puzzle.key),
    onProgress: (progress) => remember(puzzle.key, progress),
    opponent,
    adviser: offlineAdviser(puzzle, puzzle),
    next: {
      label: isLast ? _("All puzzles") : _("Next puzzle"),
      go: () => goTo(isLast ? "" : `${number + 1}`),
    },
    extras: storageWarning,
  });
}

function turnPage() {
  const place = location.hash.slice(1);
  const number = book.puzzles.findIndex(({ id }, at) => place === `${at + 1}` || (id && place === id)) + 1;
  const lesson = /^lesson-(\d)$/.exec(place);
  playing?.leave();
  if (lesson) playing = lessonPlayer(Number(lesson[1]), (next) => goTo(next ? `lesson-${next}` : "1"));
  else playing = number > 0 ? puzzlePlayer(number) : undefined;
  const back = h("nav", {}, h("a", { class: "button quiet small", href: "#" }, "← ", _("All puzzles")));
  fill(sheet, playing ? [back, playing.element] : contents());
  scrollTo(0, 0);
  playing?.board.element.focus({ preventScroll: true });
}

speak(book.messages);
addEventListener("hashchange", turnPage);
turnPage();
