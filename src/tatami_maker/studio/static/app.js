// The shell: it shows the screen that the address names, and any error that no screen caught.

import { ApiError, Unanswered } from "./api.js"; // It takes the token out of the address before the route is read.
import { announce, withdraw } from "./banners.js";
import { button, fill, h, problem, set } from "./dom.js";
import { leaveScreen, setAsideInUse } from "./store.js";

/**
 * `#/play/abc?level=2` gives the screen `play` the path ["abc"] and the query `level=2`.
 * @typedef {{path: string[], query: URLSearchParams}} Params
 * @typedef {{mount(root: HTMLElement, params: Params): (() => void) | Promise<() => void>}} Screen
 */

const main = /** @type {HTMLElement} */ (document.getElementById("screen"));
const tabs = [...document.querySelectorAll("nav a")];

/** @type {Promise<(() => void) | undefined> | undefined} */
let mounted;

/** @param {unknown} error */
function report(error) {
  if (error instanceof DOMException && error.name === "AbortError") return;
  announce("error", problem(error), true);
}

/**
 * @param {string} name
 * @param {HTMLElement} root
 * @param {Params} params
 */
async function mount(name, root, params) {
  try {
    /** @type {Screen} */
    const screen = await import(`./screens/${name}.js`).catch((error) => {
      throw error instanceof TypeError ? new Unanswered() : error;
    });
    return root.isConnected ? await screen.mount(root, params) : undefined;
  } catch (error) {
    addEventListener("reconnected", () => root.isConnected && location.reload(), { once: true });
    const again = button("Try again", () => location.reload());
    const afresh = button("Set this screen's saved work aside", () => setAsideInUse().then(route));
    fill(root, problem(error), h("div", { class: "row" }, again, !(error instanceof ApiError) && afresh));
  }
}

function route() {
  const address = new URL(location.hash.slice(1) || "/", location.origin);
  const [asked, ...path] = address.pathname.split("/").filter(Boolean).map(decodeURIComponent);
  const tab = tabs.find((link) => link.getAttribute("href") === `#/${asked}`);
  const name = tab ? asked : "play";
  const current = tab ?? tabs[0];
  for (const link of tabs) set(link, { "aria-current": link === current ? "page" : null });
  document.title = `${current.textContent} · Tatami Maker`;

  mounted?.then((unmount) => unmount?.());
  const root = h("div", { class: `page ${name}` });
  fill(main, root);
  withdraw("error");
  leaveScreen();
  mounted = mount(name, root, { path: tab ? path : [], query: address.searchParams });
}

addEventListener("hashchange", route);
addEventListener("remount", route);
addEventListener("error", (event) => report(event.error ?? event.message));
addEventListener("unhandledrejection", (event) => report(event.reason));
route();
