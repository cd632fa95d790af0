// Jobs and their results on a screen. Each belongs to the inputs that it was started with.

import { ApiError, follow, start, Unanswered } from "./api.js";
import { button, fill, h, note, problem, sentence, set } from "./dom.js";
import { worded } from "./form.js";
import { load, remember } from "./store.js";

/** @typedef {{flag(error: unknown): boolean, clear(): void, labelOf(name: string): string | undefined}} Fields */
/** @typedef {() => object} Inputs A job's arguments, as the screen has them now. */

const thisStudio = () => localStorage.getItem("token")?.slice(0, 6);

/**
 * A place where one job at a time shows its progress, a cancel button, its notices and its error.
 * `run` and `resume` give the job's result, or undefined if it failed, was cancelled or was overtaken.
 * @param {object} [settings]
 * @param {Fields[]} [settings.forms] An error about one of their fields is shown at the field.
 * @param {string} [settings.keep] A key under which the running job is saved, for `resume` after a reload.
 * @param {string} [settings.outdated] What to say when a job is stopped because its inputs have changed.
 * @param {boolean} [settings.finishes] A long job runs on when its inputs change, for a `result` to mark as old.
 * @param {(error: ApiError) => import("./dom.js").Child} [settings.remedies] Buttons to show with an error.
 */
export function work({ forms = [], keep, outdated, finishes, remedies } = {}) {
  const element = h("div", { class: "stack work" });
  /** @type {AbortController | undefined} The job that is running. */
  let current;
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  /** @type {Inputs} */
  let inputs = () => ({});
  let asked = "{}";
  /** @type {Fields | undefined} */
  let flagged;
  let left = false;

  /** @param {string} text */
  const inFormWords = (text) => worded(text, (name) => forms.map((each) => each.labelOf(name)).find(Boolean));

  /** Take away the last job's error and notices. */
  function clear() {
    if (!current) fill(element);
    flagged?.clear();
    flagged = undefined;
  }

  /** @param {unknown} error */
  function fail(error) {
    flagged = forms.find((each) => each.flag(error));
    if (flagged) fill(element);
    else if (error instanceof ApiError) {
      const message = problem({ cause: inFormWords(error.cause), fix: inFormWords(error.fix) });
      fill(element, message, remedies?.(error));
      if (error instanceof Unanswered)
        addEventListener("reconnected", () => message.remove(), { once: true });
    } else fill(element, problem(error));
  }

  /** Call when the inputs may have changed. If they have, the job, its error and its notices go. */
  function refresh() {
    if (asked === JSON.stringify(inputs()) || (current && finishes)) return;
    current?.abort("outdated");
    clear();
  }

  /**
   * @param {string} label
   * @param {() => Promise<string>} begin Gives the job's id.
   */
  function attend(label, begin) {
    current?.abort();
    const mine = new AbortController();
    current = mine;
    clear();
    const text = h("span", { role: "status" }, `${label}…`);
    const bar = h("progress", { "aria-label": label });
    const cancel = button("Cancel", () => mine.abort(), "small");
    mine.signal.addEventListener("abort", () => fill(text, "Stopping…"));
    fill(element, h("div", { class: "busy" }, text, bar, cancel));

    /** @type {import("./api.js").OnProgress} */
    const show = ({ work: doing, done, total }) => {
      if (doing) fill(text, sentence(total ? `${doing}: ${done} of ${total}` : doing).replace(/\.$/, "…"));
      set(bar, { value: total ? done : null, max: total });
    };
    const outcome = last.then(async () => {
      /** @type {string[]} */
      const notices = [];
      let ended = true;
      try {
        mine.signal.throwIfAborted();
        const result = await follow(await begin(), show, mine.signal, (notice) => notices.push(notice));
        fill(
          element,
          notices.map((notice) => note("warn", sentence(inFormWords(notice)))),
        );
        return result;
      } catch (error) {
        ended = !(error instanceof Unanswered); // A reload cuts the request off, but the job runs on.
        const said = mine.signal.reason === "outdated" ? outdated : "Cancelled.";
        if (!mine.signal.aborted) fail(error);
        else if (current === mine) fill(element, said && note("info", said));
      } finally {
        if (current === mine) {
          current = undefined;
          if (keep && ended && !left) remember(keep, null);
          if (!mine.signal.aborted) refresh();
        }
      }
    });
    last = outcome;
    return outcome;
  }

  return {
    element,
    fail,
    clear,
    refresh,
    /**
     * Put a job's result to use. Its notices outlast the change to the inputs that this makes.
     * @param {() => void} change
     */
    apply(change) {
      const notices = [...element.children];
      change();
      asked = JSON.stringify(inputs());
      fill(element, notices);
    },
    /** The last job's arguments, as JSON. */
    asked: () => asked,
    /**
     * Run a job, after cancelling any that is running here.
     * @param {string} label What is being done, such as "Drawing the book".
     * @param {string} name
     * @param {object | Inputs} args Give a function for `refresh` to watch them.
     * @returns {Promise<any>}
     */
    run(label, name, args) {
      inputs = typeof args === "function" ? /** @type {Inputs} */ (args) : () => args;
      const sent = JSON.stringify(inputs());
      asked = sent;
      return attend(label, async () => {
        const id = await start(name, JSON.parse(sent));
        if (keep) await remember(keep, { id, label, asked: sent, studio: thisStudio() });
        return id;
      });
    },
    /**
     * Take up the job that was running here when the page was left.
     * @param {Inputs} now
     * @returns {Promise<any>}
     */
    async resume(now) {
      const saved = keep && (await load(keep));
      if (current || !saved || saved.studio !== thisStudio()) return undefined;
      [inputs, asked] = [now, saved.asked];
      const outcome = attend(saved.label, async () => saved.id);
      queueMicrotask(refresh); // Once the job is being followed, so that it can be cancelled.
      return outcome;
    },
    /** Call on leaving the screen. A job that is kept runs on, and any other is cancelled. */
    leave() {
      left = true;
      if (!keep) current?.abort();
    },
  };
}

/**
 * A place for a job's result, which is dimmed and cannot be used while its inputs differ from the screen's.
 * @param {Inputs} inputs
 * @param {() => import("./dom.js").Child} whenOld What to say above it then.
 */
export function result(inputs, whenOld) {
  const [mark, body] = [h("div", { role: "status" }), h("div", { class: "stack" })];
  /** @type {string | undefined} */
  let madeFor;
  const isCurrent = () => madeFor === JSON.stringify(inputs());

  function refresh() {
    const old = madeFor !== undefined && !isCurrent();
    if (old !== body.inert) fill(mark, old && note("info", whenOld()));
    markStale(body, old);
  }

  return {
    element: h("div", { class: "result" }, mark, body),
    isCurrent,
    refresh,
    /**
     * @param {string | undefined} asked The inputs that made it, as JSON. Undefined is for a placeholder.
     * @param {import("./dom.js").Child[]} children
     */
    show(asked, ...children) {
      madeFor = asked;
      fill(body, children);
      refresh();
    },
  };
}

/**
 * Dim something that is not for the screen's present inputs, and take it out of use.
 * @param {HTMLElement} element
 * @param {boolean} stale
 */
export function markStale(element, stale) {
  element.classList.toggle("stale", stale);
  element.inert = stale;
}
