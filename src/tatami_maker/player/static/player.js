// One puzzle being played: the board, its controls, hints, and Noku's opponent.

import { Board } from "./board.js";
import { button, fill, fold, h, note, readOut, segmented, set } from "./dom.js";
import { howToPlay, refusalText, verdict } from "./help.js";
import { handle, toolbox } from "./input.js";
import { icon, tileIcon } from "./mats.js";
import { describeChange, describeSquare } from "./narration.js";
import { Play, settled } from "./rules.js";
import { squaresOf, without } from "./tiles.js";
import { _, kindsName, sizeName } from "./words.js";

/** @import { Adviser, Hint } from "./advice.js" */
/** @import { Child } from "./dom.js" */
/** @import { Tool } from "./input.js" */
/** @import { Clue, Move, Opponent, Progress, Puzzle } from "./rules.js" */
/** @import { Point, Tile } from "./tiles.js" */
/** @typedef {ReturnType<Play["status"]>} Status */

/**
 * @typedef {object} Setup
 * @property {Puzzle} puzzle
 * @property {Progress | null} [progress]
 * @property {(progress: Progress) => void} [onProgress]
 * @property {Adviser} [adviser]
 * @property {{label: string, go: () => void}} next
 * @property {(status: Status) => {sketch: import("./board.js").Sketch, done: boolean}} [coach] A lesson's voice.
 * @property {Child} [extras] More for the side panel.
 */

const THINKING = 350; // Milliseconds before the computer moves, so that the player sees their own tile first.

/**
 * How many tiles of a kind are laid, of those that a puzzle lists.
 * @param {Clue} clue
 */
function tallyItem({ kind, has, wants, state }) {
  const sign = { open: "", met: " ✓", over: " !" }[state];
  const name = h("span", { class: "sr-only" }, kindsName(kind));
  return h(
    "li",
    { "data-state": state, title: kindsName(kind) },
    tileIcon(kind),
    name,
    `${has} / ${wants}${sign}`,
  );
}

export class Player {
  /** @param {Setup} setup */
  constructor(setup) {
    const { puzzle, progress } = setup;
    this.setup = setup;
    this.puzzle = puzzle;
    this.play = new Play(puzzle, progress);
    this.status = this.play.status();
    /** @type {Tool} */
    this.tool = "any";
    /** @type {{hint: Hint, at: number} | null} */
    this.shown = null;
    /** Stops the search for a hint or a reply when the board changes under it. */
    this.asking = new AbortController();
    this.leaving = new AbortController();

    this.board = new Board(puzzle.board, puzzle.clues);
    this.message = h("div", { class: "message", role: "status" });
    this.tally = h("ul", { class: "tally", "aria-label": _("Tiles to use") });
    this.tools = toolbox(["any", ...puzzle.kinds, "mark"], this.tool, (tool) => this.choose(tool));
    this.rival = this.opponents();
    this.hintLabel = h("span");
    this.buttons = {
      undo: button([icon("undo"), _("Undo")], () => this.travel("undo")),
      redo: button([icon("redo"), _("Redo")], () => this.travel("redo")),
      trial: button([icon("trial"), _("Trial")], () => this.trial(this.isOnTrial ? "keep" : "try")),
      hint: button([icon("hint"), this.hintLabel], () => this.hint(), "asks"),
      clear: button(_("Start again"), () => this.clear()),
      next: button(setup.next.label, setup.next.go),
    };
    this.trialBar = h(
      "div",
      { class: "trial-bar" },
      h("span", {}, _("Tiles on trial")),
      button(_("Keep"), () => this.trial("keep"), "small"),
      button(_("Drop"), () => this.trial("drop"), "small"),
    );
    this.dock = h("div", { class: "dock" });
    this.element = this.layout();
    addEventListener("keydown", (event) => this.shortcut(event), { signal: this.leaving.signal });
    this.refresh();
  }

  /**
   * Call once the player is on the page.
   * @param {boolean} takesFocus
   */
  enter(takesFocus) {
    const { title, name, task } = this.puzzle;
    const lesson = this.setup.coach?.(this.status).sketch.text;
    readOut(_("New puzzle: {title}.", { title: `${title || name}, ${this.facts()}` }));
    readOut(lesson ?? task);
    if (!takesFocus) return;
    this.board.element.focus({ preventScroll: true });
    this.reveal();
  }

  /** Call when the player is taken off the page. */
  leave() {
    this.asking.abort();
    this.leaving.abort();
  }

  facts() {
    const { title, name, board, difficulty } = this.puzzle;
    return this.setup.coach ? name : [title && name, sizeName(board), difficulty].filter(Boolean).join(" · ");
  }

  /** Choosing another opponent begins another game, so that no result changes hands. */
  opponents() {
    const { opponent } = this.play.position;
    /** @type {[Opponent, string][]} */
    const choices = [
      ["computer", _("You start")],
      ["computer-first", _("Computer starts")],
      ["friend", _("Two players")],
    ];
    // In a graded puzzle the first move is the answer.
    if (this.puzzle.difficulty && opponent !== "computer-first") choices.splice(1, 1);
    return segmented(_("Opponent"), choices, opponent, (chosen) => this.make(["start", chosen]));
  }

  layout() {
    const { puzzle, play, buttons } = this;
    const { adviser, coach, extras } = this.setup;
    const table = handle(this.board, {
      tool: () => this.tool,
      fits: (tile) => !this.isLocked && puzzle.kinds.includes(tile[0]) && this.isOpen(tile),
      laidOn: (square) => (puzzle.twoPlayers ? undefined : play.laidOn(square)),
      lay: (...tiles) => this.lay(puzzle.twoPlayers ? tiles.slice(0, 1) : tiles),
      lift: (tile) => this.isLocked || this.make(["lift", tile]),
      mark: (...tiles) => this.mark(tiles.filter((tile) => this.isOpen(tile))),
      describe: (square) => describeSquare(play, this.status, square),
    });
    const mayTry = !coach && !puzzle.twoPlayers;
    const moves = [buttons.undo, buttons.redo, mayTry && buttons.trial, adviser && buttons.hint];
    fill(
      this.dock,
      // These come first, so that they never slide under the pointer as a message comes and goes.
      h("div", { class: "actions" }, buttons.clear, buttons.next),
      h("div", { class: "bar" }, h("div", { class: "moves" }, moves), this.trialBar, !coach && this.message),
    );
    return h(
      "div",
      { class: coach ? "player lesson" : "player", "data-puzzle": puzzle.id },
      h(
        "header",
        {},
        h("h1", {}, puzzle.title || puzzle.name),
        h("span", { class: "muted" }, this.facts()),
        coach ? this.message : h("p", {}, puzzle.task),
        this.tally,
      ),
      table,
      h(
        "div",
        { class: "panel stack" },
        !coach && this.tools,
        puzzle.twoPlayers && this.rival,
        puzzle.mayBeImpossible && button(_("It cannot be finished"), () => this.claim()),
        this.dock,
        puzzle.lessons?.map(([title, ...lines]) =>
          note("info", h("strong", {}, title), `\n${lines.join(" ")}`),
        ),
        !coach && howToPlay(puzzle.rules),
        extras,
      ),
    );
  }

  /** Scroll the board and the message into view. On a phone, the controls cover the foot of the screen. */
  reveal() {
    const covering = [this.dock, this.dock.children[1]].find(
      (part) => getComputedStyle(part).position === "fixed",
    );
    this.element.style.setProperty("--covered", `${covering?.clientHeight ?? 0}px`);
    if (!covering) this.message.querySelector("strong")?.scrollIntoView({ block: "nearest" });
    else this.board.element.scrollIntoView({ block: "nearest" });
  }

  /** @param {Tile} tile */
  isOpen(tile) {
    const grid = this.puzzle.twoPlayers ? this.status.grid : this.puzzle.board;
    return squaresOf(tile).every(([row, column]) => grid[row]?.[column] === ".");
  }

  /** A finished board changes only by Undo or Start again. A lesson's may be played with. */
  get isLocked() {
    return this.status.finished && !this.setup.coach;
  }

  get isOnTrial() {
    return this.play.position.beforeTrial !== undefined && !this.status.finished;
  }

  get computerToMove() {
    return this.play.turn === this.play.computer && !this.status.finished;
  }

  /** @param {Tool} tool */
  choose(tool) {
    this.tool = tool;
    this.tools.choose(tool);
  }

  /** @param {Tile[]} tiles */
  lay(tiles) {
    const { play } = this;
    const fresh = this.puzzle.twoPlayers ? tiles : without(tiles, play.laid);
    if (this.computerToMove || this.isLocked || fresh.length === 0) return;
    const refusal = fresh.map((tile) => play.refusal(tile)).find(Boolean);
    if (!refusal) return this.make(["lay", ...fresh]);
    this.refresh();
    if (refusal === "crowded") this.draw(settled(this.puzzle.board, [...play.laid, ...fresh]));
    fill(this.message, note("warn", refusalText(refusal)));
  }

  /** @param {Tile[]} tiles */
  mark(tiles) {
    if (this.isLocked || tiles.length === 0) return;
    this.make([without(tiles, this.play.marks).length > 0 ? "mark" : "unmark", ...tiles]);
  }

  /** @param {"try" | "keep" | "drop"} verb */
  trial(verb) {
    if (!this.buttons.trial.isConnected || this.status.finished || this.isOnTrial === (verb === "try"))
      return;
    if (this.trialBar.contains(document.activeElement)) this.buttons.trial.focus({ preventScroll: true });
    this.make([verb]);
  }

  /** @param {Move} move */
  make(move, cause = "") {
    this.change(cause, () => this.play.make(move));
  }

  clear() {
    const { play } = this;
    play.impossible = false;
    const isBare = play.laid.length + play.marks.length === 0 && !this.isOnTrial;
    this.change("", () => isBare || play.make(["clear"]));
  }

  /**
   * Against the computer, its move is undone or redone together with the player's.
   * @param {"undo" | "redo"} way
   */
  travel(way) {
    const { play } = this;
    const end = way === "undo" ? 0 : play.moves.length;
    if (play.at === end) return;
    this.change(way === "undo" ? _("Undo") : _("Redo"), () => {
      do play[way]();
      while (play.turn === play.computer && play.at !== end && !play.status().finished);
    });
  }

  claim() {
    if (!this.puzzle.solvable) return this.change("", () => Object.assign(this.play, { impossible: true }));
    this.refresh();
    fill(this.message, note("warn", _("There is a way to finish it. Keep looking, or take a hint.")));
  }

  /**
   * Every change to the game goes through here, to be shown, read out and saved.
   * @param {string} cause What a screen reader says first.
   * @param {() => unknown} act
   */
  change(cause, act) {
    const { play } = this;
    const old = play.position;
    act();
    this.status = play.status();
    const isWon = this.status.finished && [0, play.turn].includes(play.computer);
    play.done ||= play.impossible || isWon;
    readOut((cause && `${cause}. `) + describeChange(old, play.position));
    this.refresh();
    if (this.status.finished || play.impossible) this.reveal();
    this.setup.onProgress?.(play.progress);
  }

  /** @param {{raised: Tile[], crowded: Point[]}} standing */
  draw({ raised, crowded }) {
    const { laid, given, marks } = this.play;
    const [{ twoPlayers }, { clues }] = [this.puzzle, this.status];
    const onTrial = this.isOnTrial ? this.play.onTrial : [];
    this.board.show({ laid, given, marks, onTrial, raised, crowded, twoPlayers, clues });
  }

  refresh() {
    const { play, status, buttons } = this;
    this.asking.abort();
    this.asking = new AbortController();
    this.shown = null;
    const lesson = this.setup.coach?.(status);
    const over = lesson ? lesson.done : status.finished || play.impossible;
    this.draw(status);
    this.board.sketch(lesson?.sketch ?? null);
    this.element.classList.toggle("finished", over);
    this.rival.choose(play.position.opponent);
    this.trialBar.hidden = !this.isOnTrial;
    buttons.next.classList.toggle("primary", over);
    buttons.hint.classList.remove("onward");
    fill(this.hintLabel, _("Hint"));
    set(buttons.undo, { "aria-disabled": play.at === 0 });
    set(buttons.redo, { "aria-disabled": play.at === play.moves.length });
    set(buttons.trial, { "aria-pressed": this.isOnTrial, "aria-disabled": status.finished });
    set(buttons.hint, { "aria-disabled": status.finished || this.computerToMove });
    const listed = status.clues.filter((clue) => clue.line === "set");
    fill(this.tally, listed.map(tallyItem)).hidden = listed.length === 0;
    this.tell(lesson ? note(over ? "good" : "info", lesson.sketch.text) : verdict(play, status));
    if (this.computerToMove) this.reply();
  }

  /**
   * Replace the message. If it had the focus, that goes to the Hint button.
   * @param {Child} content
   */
  tell(content) {
    if (this.message.contains(document.activeElement)) this.buttons.hint.focus({ preventScroll: true });
    fill(this.message, content);
  }

  /**
   * Wait for the adviser, unless the board changes first. A failure is shown, with a way to try again.
   * @template Answer
   * @param {(signal: AbortSignal) => Promise<Answer | undefined>} question
   * @param {(answer: Answer) => void} use
   */
  async ask(question, use) {
    const { signal } = this.asking;
    try {
      const answer = await question(signal);
      if (!signal.aborted && answer !== undefined) use(answer);
    } catch (error) {
      if (signal.aborted) return;
      const again = button(_("Try again"), () => this.ask(question, use), "small");
      const text = error instanceof Error ? error.message : String(error);
      this.tell(note("bad", text[0].toUpperCase() + text.slice(1), h("div", { class: "row" }, again)));
    }
  }

  reply() {
    this.ask(
      async (signal) => {
        await new Promise((resolve) => setTimeout(resolve, THINKING));
        return signal.aborted ? undefined : this.setup.adviser?.reply(this.play.laid, signal);
      },
      (tile) => this.make(["lay", tile], _("The computer's move")),
    );
  }

  /** Show a hint; asked again, show its next picture, and at last do what it says. One button does it all. */
  hint() {
    const { adviser } = this.setup;
    if (!adviser || this.status.finished || this.computerToMove) return;
    if (this.shown) return this.advance(this.shown);
    this.refresh();
    const cancel = button(_("Cancel"), () => this.refresh(), "small");
    this.tell(note("info", _("Looking for a hint…"), h("div", { class: "row" }, cancel)));
    this.ask(
      (signal) => adviser.hint(this.play.laid, signal),
      (hint) => this.showHint(hint, 0),
    );
  }

  /** @param {{hint: Hint, at: number}} shown */
  advance({ hint, at }) {
    const { lay = [], takeBack = [] } = hint.sketches[at];
    const fresh = without(lay, this.play.laid);
    if (at + 1 < hint.sketches.length) this.showHint(hint, at + 1);
    else if (takeBack.length > 0) this.make(["lift", ...takeBack], _("Hint"));
    else if (fresh.length > 0) this.make(["lay", ...fresh], _("Hint"));
    else this.refresh();
  }

  /** @type {(hint: Hint, at: number) => void} */
  showHint(hint, at) {
    this.shown = { hint, at };
    const [sketch, count] = [hint.sketches[at], hint.sketches.length];
    const last = sketch.takeBack?.length ? _("Take back") : sketch.lay?.length ? _("Lay it") : _("Close");
    fill(this.hintLabel, at + 1 < count ? _("Go on") : last);
    this.buttons.hint.classList.add("onward");
    this.board.sketch({ ...sketch, lay: without(sketch.lay ?? [], this.play.laid) });
    const heading = h(
      "div",
      { class: "heading" },
      h("strong", {}, [_("Hint"), hint.name].filter(Boolean).join(" · ")),
      count > 1 && h("span", { class: "muted" }, `${at + 1} / ${count}`),
      at > 0 && button(_("Back"), () => this.showHint(hint, at - 1), "small quiet"),
      set(
        button("×", () => this.refresh(), "small quiet"),
        { "aria-label": _("Hide the hint") },
      ),
    );
    const reasons = sketch.why?.map((reason) => h("div", {}, reason));
    this.tell(
      h("div", { class: "hint" }, heading, h("p", {}, sketch.text), reasons && fold(_("Why?"), reasons)),
    );
    this.reveal();
  }

  /** @param {KeyboardEvent} event */
  shortcut(event) {
    const { target, ctrlKey, metaKey, altKey, shiftKey } = event;
    if (altKey || (target instanceof Element && target.matches("input:not([type=radio]), select, textarea")))
      return;
    const key = event.key.toLowerCase();
    /** @type {Record<string, () => void>} */
    const history = { z: () => this.travel(shiftKey ? "redo" : "undo"), y: () => this.travel("redo") };
    /** @type {Record<string, () => void>} */
    const plain = {
      ...history,
      h: () => this.hint(),
      n: this.setup.next.go,
      m: () => {
        if (this.setup.coach) return;
        this.choose(this.tool === "mark" ? "any" : "mark");
        readOut([_("What a tap lays"), this.tool === "mark" ? _("Mark") : _("Any tile")].join(": "));
      },
      t: () => this.trial("try"),
      k: () => this.trial("keep"),
      d: () => this.trial("drop"),
      escape: () => this.refresh(),
    };
    const action = (ctrlKey || metaKey ? history : plain)[key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
