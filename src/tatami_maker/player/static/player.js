// One puzzle being played: the board, its controls, hints, and Noku's opponent.

import { Board } from "./board.js";
import { button, fill, fold, h, note, segmented, set } from "./dom.js";
import { howToPlay, refusalText } from "./help.js";
import { handle, toolbox } from "./input.js";
import { icon, tileIcon } from "./mats.js";
import { Play, settled } from "./rules.js";
import { covers, holds, squaresOf } from "./tiles.js";
import { _, clueName, kindName, kindsName, squareName } from "./words.js";

/** @typedef {import("./tiles.js").Tile} Tile */
/** @typedef {import("./dom.js").Child} Child */
/** @typedef {ReturnType<Play["status"]>} Status */
/** @typedef {"computer" | "computer-first" | "friend"} Opponent */

/**
 * All that is kept between visits.
 * @typedef {object} Progress
 * @property {import("./rules.js").History} history
 * @property {Opponent} opponent
 * @property {boolean} impossible The player has said, rightly, that it cannot be finished.
 * @property {boolean} done
 */

/**
 * @typedef {object} Setup
 * @property {import("./rules.js").Puzzle} puzzle
 * @property {Progress | null} [progress]
 * @property {Opponent} [opponent] For a game that has not begun.
 * @property {(progress: Progress) => void} [onProgress]
 * @property {import("./advice.js").Adviser} [adviser]
 * @property {{label: string, go: () => void}} next
 * @property {(status: Status) => {sketch: import("./board.js").Sketch, done: boolean}} [coach] A lesson's voice.
 * @property {Child} [extras] More for the side panel.
 */

const THINKING = 350; // Milliseconds before the computer moves, so that the player sees their own tile first.

export class Player {
  /** @param {Setup} setup */
  constructor(setup) {
    const { puzzle, progress } = setup;
    this.setup = setup;
    this.puzzle = puzzle;
    this.play = new Play(puzzle, progress?.history);
    this.status = this.play.status();
    /** @type {Opponent} */
    this.opponent = progress?.opponent ?? setup.opponent ?? "computer";
    this.impossible = progress?.impossible ?? false;
    /** @type {import("./input.js").Tool} */
    this.tool = "any";
    /** @type {{hint: import("./advice.js").Hint, at: number} | null} */
    this.shown = null;
    /** Stops the search for a hint or a reply when the board changes under it. */
    this.asking = new AbortController();
    this.leaving = new AbortController();

    this.board = new Board(puzzle.board, puzzle.clues);
    this.message = h("div", { class: "message", role: "status" });
    this.tally = h("ul", { class: "tally", "aria-label": _("Tiles to use") });
    this.tools = toolbox(["any", ...puzzle.kinds, "mark"], this.tool, (tool) => this.choose(tool));
    this.buttons = {
      undo: button([icon("undo"), _("Undo")], () => this.travel("undo")),
      redo: button([icon("redo"), _("Redo")], () => this.travel("redo")),
      hint: button([icon("hint"), _("Hint")], () => this.hint()),
      clear: button(_("Start again"), () => this.clear()),
      next: button(setup.next.label, setup.next.go),
    };
    this.element = this.layout();
    addEventListener("keydown", (event) => this.shortcut(event), { signal: this.leaving.signal });
    this.refresh();
  }

  /** Call when the player is taken off the page. */
  leave() {
    this.asking.abort();
    this.leaving.abort();
  }

  layout() {
    const { puzzle, play, buttons } = this;
    const { adviser, coach, extras } = this.setup;
    const table = handle(this.board, {
      tool: () => this.tool,
      fits: (tile) => puzzle.kinds.includes(tile[0]) && this.isOpen(tile),
      laidOn: (square) => (puzzle.twoPlayers ? undefined : play.laidOn(square)),
      lay: (tile) => this.lay([tile]),
      lift: (tile) => this.make(["lift", tile]),
      mark: (tile) => this.isOpen(tile) && this.make([holds(play.marks, tile) ? "unmark" : "mark", tile]),
      describe: (square) => this.describe(square),
    });
    /** @type {[Opponent, string][]} */
    const opponents = [
      ["computer", _("You start")],
      ["computer-first", _("Computer starts")],
      ["friend", _("Two players")],
    ];
    const rival = segmented(_("Opponent"), opponents, this.opponent, (opponent) => {
      this.opponent = opponent;
      this.changed();
    });
    const about = [
      puzzle.title && puzzle.name,
      `${puzzle.board.length}×${puzzle.board[0].length}`,
      puzzle.difficulty,
    ];
    return h(
      "div",
      { class: coach ? "player lesson" : "player", "data-puzzle": puzzle.id },
      h(
        "header",
        {},
        h("h1", {}, puzzle.title || puzzle.name),
        h("span", { class: "muted" }, coach ? puzzle.name : about.filter(Boolean).join(" · ")),
        coach ? this.message : h("p", {}, puzzle.task),
        this.tally,
      ),
      table,
      h(
        "div",
        { class: "panel stack" },
        !coach && this.tools,
        h("div", { class: "actions" }, buttons.undo, buttons.redo, adviser && buttons.hint),
        !coach && this.message,
        puzzle.twoPlayers && rival,
        puzzle.mayBeImpossible && button(_("It cannot be finished"), () => this.claim()),
        h("div", { class: "actions" }, buttons.clear, buttons.next),
        !coach && howToPlay(puzzle.rules),
        extras,
      ),
    );
  }

  /** @param {Tile} tile */
  isOpen(tile) {
    const grid = this.puzzle.twoPlayers ? this.status.grid : this.puzzle.board;
    return squaresOf(tile).every(([row, column]) => grid[row]?.[column] === ".");
  }

  /** @param {import("./tiles.js").Square} square */
  describe(square) {
    const [row, column] = square;
    const given = this.play.given.find((tile) => covers(tile, square));
    const tile = given ?? this.play.laidOn(square);
    const clues = this.status.clues.filter(({ line, index }) => index === { row, column, set: -1 }[line]);
    const marks = this.play.marks.filter((mark) => !tile && covers(mark, square));
    const said = [
      squareName(square),
      tile ? kindName(tile[0]) : this.puzzle.board[row][column] === "#" ? _("off the board") : _("empty"),
      given && _("pinned"),
      tile && holds(this.status.raised, tile) && _("raised"),
      ...marks.map(([kind]) => `${_("Mark")}: ${kindName(kind)}`),
      ...clues.map((clue) =>
        [clue.line === "row" ? _("In this row") : _("In this column"), clueName(clue)].join(", "),
      ),
    ];
    return said.filter(Boolean).join(". ");
  }

  /** The player whose turn the computer takes, if it takes one. */
  get computer() {
    return this.puzzle.twoPlayers ? { computer: 2, "computer-first": 1, friend: 0 }[this.opponent] : 0;
  }

  get computerToMove() {
    return this.play.turn === this.computer && !this.status.finished;
  }

  /** @param {import("./input.js").Tool} tool */
  choose(tool) {
    this.tool = tool;
    this.tools.choose(tool);
  }

  /** @param {Tile[]} tiles */
  lay(tiles) {
    const { play } = this;
    const fresh = tiles.filter((tile) => this.puzzle.twoPlayers || !holds(play.laid, tile));
    if (this.computerToMove || fresh.length === 0 || (this.puzzle.twoPlayers && this.status.finished)) return;
    const refusal = fresh.map((tile) => play.refusal(tile)).find(Boolean);
    if (!refusal) return this.make(["lay", ...fresh]);
    this.refresh();
    if (refusal === "crowded") this.draw(settled(this.puzzle.board, [...play.laid, ...fresh]));
    fill(this.message, note("warn", refusalText(refusal)));
  }

  /** @param {import("./rules.js").Move} move */
  make(move) {
    this.play.make(move);
    this.changed();
  }

  clear() {
    this.impossible = false;
    if (this.play.laid.length + this.play.marks.length > 0) this.play.make(["clear"]);
    this.changed();
  }

  /**
   * Against the computer, its move is undone or redone together with the player's.
   * @param {"undo" | "redo"} way
   */
  travel(way) {
    const { play } = this;
    const end = way === "undo" ? 0 : play.moves.length;
    if (play.at === end) return;
    do play[way]();
    while (play.turn === this.computer && play.at !== end);
    this.changed();
  }

  claim() {
    if (this.puzzle.solvable) {
      fill(this.message, note("warn", _("There is a way to finish it. Keep looking, or take a hint.")));
      return;
    }
    this.impossible = true;
    this.changed();
  }

  changed() {
    const { play, opponent, impossible } = this;
    this.status = play.status();
    this.refresh();
    const done = impossible || (this.status.finished && (this.computer === 0 || play.turn === this.computer));
    this.setup.onProgress?.({ history: play.history, opponent, impossible, done });
  }

  /** @param {{raised: Tile[], crowded: import("./tiles.js").Point[]}} standing */
  draw({ raised, crowded }) {
    const { laid, given, marks } = this.play;
    const { twoPlayers } = this.puzzle;
    this.board.show({ laid, given, marks, raised, crowded, twoPlayers, clues: this.status.clues });
  }

  refresh() {
    const { play, status, buttons } = this;
    this.asking.abort();
    this.asking = new AbortController();
    this.shown = null;
    const lesson = this.setup.coach?.(status);
    const over = lesson ? lesson.done : status.finished || this.impossible;
    this.draw(status);
    this.board.sketch(lesson?.sketch ?? null);
    this.element.classList.toggle("finished", over);
    buttons.next.classList.toggle("primary", over);
    set(buttons.undo, { "aria-disabled": play.at === 0 });
    set(buttons.redo, { "aria-disabled": play.at === play.moves.length });
    set(buttons.hint, { "aria-disabled": status.finished || this.computerToMove });
    const tally = status.clues
      .filter((clue) => clue.line === "set")
      .map(({ kind, has, wants, state }) => {
        const sign = { open: "", met: " ✓", over: " !" }[state];
        const name = h("span", { class: "sr-only" }, kindsName(kind));
        return h(
          "li",
          { "data-state": state, title: kindsName(kind) },
          tileIcon(kind),
          name,
          `${has} / ${wants}${sign}`,
        );
      });
    fill(this.tally, tally).hidden = tally.length === 0;
    fill(this.message, lesson ? note(over ? "good" : "info", lesson.sketch.text) : this.verdict());
    if (this.computerToMove) this.reply();
  }

  verdict() {
    const { finished, raised, clues, full } = this.status;
    if (this.puzzle.twoPlayers) return this.whoseTurn();
    if (finished) return note("good", h("strong", {}, _("Solved!")), " ", _("Every tile lies flat."));
    if (this.impossible) {
      return note(
        "good",
        h("strong", {}, _("Right!")),
        " ",
        _("Nobody can finish this one. The hints show why."),
      );
    }
    if (raised.length > 0)
      return note("warn", _("Four tiles meet, so one stands raised. Lift one of the four."));
    if (clues.some((clue) => clue.state === "over"))
      return note("warn", _("A clue marked ! has too many tiles."));
    return full && note("warn", _("The board is covered, but it does not match the clues yet."));
  }

  whoseTurn() {
    const { turn } = this.play;
    if (this.status.finished) {
      const friendly = _("Player {player} wins!", { player: 3 - turn });
      const winner =
        this.computer === 0 ? friendly : turn === this.computer ? _("You win!") : _("The computer wins.");
      const lost = this.computer === 3 - turn;
      return note(lost ? "info" : "good", h("strong", {}, winner), " ", _("No move is left."));
    }
    if (this.computer === 0) return note("info", _("Player {player} to move.", { player: turn }));
    if (this.computerToMove) return note("info", _("The computer is thinking…"));
    return note("info", _("Your move. You are player {player}.", { player: turn }));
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
      fill(
        this.message,
        note("bad", text[0].toUpperCase() + text.slice(1), h("div", { class: "row" }, again)),
      );
    }
  }

  reply() {
    this.ask(
      async (signal) => {
        await new Promise((resolve) => setTimeout(resolve, THINKING));
        return signal.aborted ? undefined : this.setup.adviser?.reply(this.play.laid, signal);
      },
      (tile) => this.make(["lay", tile]),
    );
  }

  /** Show a hint; asked again, show its next picture, and at last do what it says. */
  hint() {
    const { adviser } = this.setup;
    if (!adviser || this.status.finished || this.computerToMove) return;
    if (this.shown) return this.advance();
    this.refresh();
    const { raised, crowded } = this.status;
    if (raised.length > 0) {
      const text = _("Four tiles meet, so one stands raised. Lift one of the four.");
      return this.showHint({ name: "", sketches: [{ text, takeBack: raised, clashPoints: crowded }] }, 0);
    }
    const cancel = button(_("Cancel"), () => this.refresh(), "small");
    fill(this.message, note("info", _("Looking for a hint…"), h("div", { class: "row" }, cancel)));
    this.ask(
      (signal) => adviser.hint(this.play.laid, signal),
      (hint) => this.showHint(hint, 0),
    );
  }

  advance() {
    if (!this.shown) return;
    const { hint, at } = this.shown;
    const { lay = [], takeBack = [] } = hint.sketches[at];
    if (at + 1 < hint.sketches.length) return this.showHint(hint, at + 1);
    const hadFocus = this.message.contains(document.activeElement);
    if (takeBack.length > 0) this.make(["lift", ...takeBack]);
    else if (lay.length > 0) this.lay(lay);
    else this.refresh();
    if (hadFocus) this.buttons.hint.focus({ preventScroll: true });
  }

  /**
   * @param {import("./advice.js").Hint} hint
   * @param {number} at
   */
  showHint(hint, at) {
    this.shown = { hint, at };
    const [sketch, count] = [hint.sketches[at], hint.sketches.length];
    const last = sketch.takeBack?.length ? _("Take back") : sketch.lay?.length ? _("Lay it") : _("Close");
    const onward = button(at + 1 < count ? _("Go on") : last, () => this.advance(), "small");
    const hadFocus = this.message.contains(document.activeElement);
    this.board.sketch({ ...sketch, lay: sketch.lay?.filter((tile) => !holds(this.play.laid, tile)) });
    const steps = h(
      "div",
      { class: "row" },
      at > 0 && button(_("Back"), () => this.showHint(hint, at - 1), "small"),
      onward,
      count > 1 && h("span", { class: "muted" }, `${at + 1} / ${count}`),
    );
    fill(
      this.message,
      h(
        "div",
        { class: "hint" },
        h("strong", {}, [_("Hint"), hint.name].filter(Boolean).join(" · ")),
        h("p", {}, sketch.text),
        steps,
        sketch.why &&
          fold(
            _("Why?"),
            sketch.why.map((reason) => h("div", {}, reason)),
          ),
      ),
    );
    if (hadFocus) onward.focus({ preventScroll: true });
    this.message.scrollIntoView({ block: "nearest" });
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
      m: () => this.setup.coach ?? this.choose(this.tool === "mark" ? "any" : "mark"),
      escape: () => this.refresh(),
    };
    const action = (ctrlKey || metaKey ? history : plain)[key];
    if (!action) return;
    event.preventDefault();
    action();
  }
}
