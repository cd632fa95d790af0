// Messages for the whole studio, at the foot of the window. Each has a name, and stays until it is withdrawn.

import { button } from "./dom.js";

const place = /** @type {HTMLElement} */ (document.getElementById("banners"));
/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * Show a note in place of the last of its name. The same words are not announced twice.
 * @param {string} name
 * @param {HTMLElement} note
 */
export function announce(name, note, dismissible = false) {
  if (dismissible) note.append(button("Dismiss", () => withdraw(name), "small"));
  if (shown.get(name)?.textContent === note.textContent) return;
  withdraw(name);
  shown.set(name, note);
  place.append(note);
}

/** @param {string} name */
export function withdraw(name) {
  shown.get(name)?.remove();
  shown.delete(name);
}
