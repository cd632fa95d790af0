// Saved work. A value goes to an outbox in the browser first, and stays there until the studio has it on disk.

import { call } from "./api.js";
import { announce, withdraw } from "./banners.js";
import { button, fold, note, problem, sentence, set } from "./dom.js";

/** @typedef {{key: string, value: unknown, time: number, tab: string, seen?: number}} Entry */
/** @typedef {(value: any) => unknown} Test False, or an exception, means that a saved value is damaged. */

const OUTBOX = "unsaved/";
const RETRY = 1500; // Milliseconds.

// The name outlasts a reload. It is stored only while the page is away, or a duplicated tab would copy it.
const thisTab = sessionStorage.getItem("tab") ?? crypto.randomUUID();
sessionStorage.removeItem("tab");
addEventListener("pageshow", () => sessionStorage.removeItem("tab"));

/** @type {Map<string, number>} The time of the version that this tab loaded, for each key. */
const seen = new Map();
/** @type {Set<string>} The keys that the screen on show has used. */
const inUse = new Set();
let lastTime = 0;
let sending = Promise.resolve();
/** @type {ReturnType<typeof setTimeout> | undefined} */
let retry;

/** @returns {Entry[]} What any tab has not saved yet, oldest first. */
function outbox() {
  const names = Object.keys(localStorage).filter((name) => name.startsWith(OUTBOX));
  return names.flatMap((name) => JSON.parse(localStorage[name] ?? "[]")).sort((a, b) => a.time - b.time);
}

/** @param {Entry} entry */
const slotOf = ({ tab, key }) => `${OUTBOX}${tab}/${key}`;

/** @param {string} notice */
const sayDamaged = (notice) => announce("damaged", note("warn", sentence(notice)), true);

/** @param {string} key */
function offerOther(key) {
  if (!inUse.has(key)) return;
  /** @param {boolean} other */
  const choose = async (other) => {
    await send();
    await call("store.resolve", { key, tab: thisTab, switch: other });
    withdraw("conflict");
    if (other) dispatchEvent(new Event("remount"));
  };
  announce(
    "conflict",
    note(
      "info",
      "Another tab has a different version of this work. Both are kept. ",
      button("Switch to the other", () => choose(true), "small"),
      " ",
      button("Keep this one", () => choose(false), "small"),
    ),
  );
}

/** Try to empty the outbox. If that fails, say so and try again soon. */
function send() {
  sending = sending.then(async () => {
    /** @type {any} */
    let failure;
    for (const entry of outbox()) {
      try {
        const conflict = await call("store.save", entry, sayDamaged);
        if (localStorage[slotOf(entry)] === JSON.stringify(entry)) localStorage.removeItem(slotOf(entry));
        if (conflict && entry.tab === thisTab) offerOther(entry.key);
      } catch (error) {
        failure = error;
      }
    }
    clearTimeout(retry);
    if (!failure) return withdraw("unsaved");
    const why = [failure.cause, failure.fix, "this browser keeps the work, and saves it as soon as it can"];
    const message = fold("Your latest work is not saved", why.map(sentence).join(" "));
    announce("unsaved", note("bad", set(message, { open: true })));
    retry = setTimeout(send, RETRY);
  });
  return sending;
}

/** @type {(key: string, value: unknown, tab: string) => Promise<void>} */
function post(key, value, tab) {
  lastTime = Math.max(Date.now(), lastTime + 1, (seen.get(key) ?? 0) + 1);
  const entry = { key, value, time: lastTime, tab, seen: seen.get(key) };
  localStorage.setItem(slotOf(entry), JSON.stringify(entry));
  return send();
}

/**
 * Keep a piece of work, as JSON; null forgets it. If another tab has changed it too, both versions are kept.
 * This never fails: the shell says when the work is not on disk yet.
 * @param {string} key
 * @param {unknown} value
 */
export function save(key, value) {
  inUse.add(key);
  return post(key, value, thisTab);
}

/**
 * Keep a setting. Unlike work, it has one version, which is the last that any tab saved.
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  return post(key, value, "");
}

/** @type {(key: string, value: unknown, isSound?: Test) => Promise<any>} */
async function checked(key, value, isSound) {
  try {
    if (value === null || isSound?.(value) !== false) return value;
  } catch {
    // It is damaged.
  }
  await call("store.set_aside", { key }, sayDamaged).catch(() => {});
  return null;
}

/**
 * What was saved under a key, or null. A damaged value is set aside.
 * @param {string} key
 * @param {Test} [isSound]
 * @returns {Promise<any>}
 */
export async function load(key, isSound) {
  await send();
  inUse.add(key);
  const waiting = outbox().filter((entry) => entry.key === key);
  const found =
    waiting.find(({ tab }) => tab === thisTab) ??
    waiting.at(-1) ??
    (await call("store.load", { key, tab: thisTab }, sayDamaged).catch((error) => {
      const cause = `your saved work cannot be read: ${error.cause}`;
      announce("unsaved", problem({ cause, fix: error.fix }));
      return { value: null };
    }));
  if (found.tab !== thisTab) seen.set(key, found.time);
  if (found.conflict) offerOther(key);
  return checked(key, found.value, isSound);
}

/** @param {unknown} value */
export const isTable = (value) => value?.constructor === Object;

/**
 * A screen's saved state, over its defaults. A state whose parts are of other types than theirs is damaged.
 * @template {Record<string, any>} State
 * @param {string} key
 * @param {State} defaults
 * @returns {Promise<State>}
 */
export async function saved(key, defaults) {
  /** @type {Test} */
  const isSound = (state) =>
    isTable(state) &&
    Object.entries(defaults).every(
      ([name, usual]) => !(name in state) || state[name].constructor === usual.constructor,
    );
  return { ...defaults, ...(await load(key, isSound)) };
}

/**
 * Every item whose key has a prefix, newest first.
 * @param {string} prefix
 * @param {Test} [isSound]
 * @returns {Promise<{key: string, value: any}[]>}
 */
export async function list(prefix, isSound) {
  await send();
  const waiting = outbox().filter(({ key }) => key.startsWith(prefix));
  const stored = await call("store.starting_with", { prefix }, sayDamaged).catch(() => []);
  const items = new Map();
  for (const { key, value } of [...waiting.reverse(), ...stored]) {
    if (!items.has(key)) items.set(key, await checked(key, value, isSound));
  }
  return [...items].filter(([, value]) => value !== null).map(([key, value]) => ({ key, value }));
}

/** The way out when saved work keeps a screen from opening. */
export async function setAsideInUse() {
  for (const key of inUse) await call("store.set_aside", { key }, sayDamaged);
}

/** Call when the screen changes: its conflicts go with it. */
export function leaveScreen() {
  inUse.clear();
  withdraw("conflict");
}

addEventListener("pagehide", () => {
  sessionStorage.setItem("tab", thisTab);
  // What does not arrive stays in the outbox, for the next page.
  for (const entry of outbox()) call("store.save", entry).catch(() => {});
});
