// A place on a screen where one job at a time shows its progress, a cancel button, its notices and its error.

import { ApiError, follow, start, Unanswered } from "./api.js";
import { button, fill, h, note, problem, sentence, set } from "./dom.js";
import { load, remember } from "./store.js";

/** @typedef {{flag(error: unknown): boolean, clear(): void, worded(text: string): string}} Fields */

/**
 * `run` and `resume` give the job's result, or undefined if it failed, was cancelled or was overtaken.
 * @param {object} [settings]
 * @param {Fields[]} [settings.forms] An error about one of their fields is shown at the field.
 * @param {string} [settings.keep] A key under which the running job is saved, for `resume` after a reload.
 */
export function work({ forms = [], keep } = {}) {
  const element = h("div", { class: "stack work" });
  /** @type {AbortController | undefined} */
  let current;
  /** @type {Promise<unknown>} */
  let last = Promise.resolve();
  let left = false;

  /** @param {string} text */
  const worded = (text) => forms.reduce((so, each) => (so.includes("`") ? each.worded(so) : so), text);

  /** @param {unknown} error */
  function fail(error) {
    if (forms.some((each) => each.flag(error))) fill(element);
    else if (error instanceof ApiError) {
      fill(element, problem({ cause: worded(error.cause), fix: worded(error.fix) }));
    } else fill(element, problem(error));
  }

  /**
   * @param {string} label
   * @param {() => Promise<string>} begin Gives the job's id.
   */
  function attend(label, begin) {
    current?.abort();
    const mine = new AbortController();
    current = mine;
    const text = h("span", { role: "status" }, `${label}…`);
    const bar = h("progress", { "aria-label": label });
    const cancel = button("Cancel", () => mine.abort(), "small");
    mine.signal.addEventListener("abort", () => fill(text, "Stopping…"));
    fill(element, h("div", { class: "busy" }, text, bar, cancel));
    for (const each of forms) each.clear();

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
          notices.map((notice) => note("warn", sentence(worded(notice)))),
        );
        return result;
      } catch (error) {
        ended = !(error instanceof Unanswered); // A reload cuts the request off, but the job runs on.
        if (!mine.signal.aborted) fail(error);
        else if (current === mine) fill(element, note("info", "Cancelled."));
      } finally {
        if (keep && ended && current === mine && !left) remember(keep, null);
      }
    });
    last = outcome;
    return outcome;
  }

  return {
    element,
    fail,
    /** Take away the last job's error and notices. */
    clear() {
      if (!element.querySelector(".busy")) fill(element);
      for (const each of forms) each.clear();
    },
    /**
     * Run a job, after cancelling any that is running here.
     * @param {string} label What is being done, such as "Drawing the book".
     * @param {string} name
     * @param {object} args
     * @returns {Promise<any>}
     */
    run: (label, name, args) =>
      attend(label, async () => {
        const id = await start(name, args);
        if (keep) await remember(keep, { id, label, studio: localStorage.getItem("token")?.slice(0, 6) });
        return id;
      }),
    /**
     * Take up the job that was running here when the page was left.
     * @returns {Promise<any>}
     */
    async resume() {
      const saved = keep && (await load(keep));
      if (!saved || saved.studio !== localStorage.getItem("token")?.slice(0, 6)) return undefined;
      return attend(saved.label, async () => saved.id);
    },
    /** Call on leaving the screen. A job that is kept runs on, and any other is cancelled. */
    leave() {
      left = true;
      if (!keep) current?.abort();
    },
  };
}
