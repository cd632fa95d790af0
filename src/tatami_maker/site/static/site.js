// The site's script, for both its pages.

import { thumbnail } from "/player/board.js";
import { openBook } from "/player/book.js";
import { fill, set } from "/player/dom.js";

/** @param {string} packed A book, as pages.py packs it. */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  /** @type {[string[], string]} */
  const [strings, outline] = await new Response(unzipped).json();
  return JSON.parse(outline.replace(/@(\d+)/g, (_whole, number) => strings[number]));
}

/**
 * Four squares round one ball. Each tile's foot takes a corner, and the ball rolls to one that is free.
 * @param {HTMLElement} crossing
 */
function demonstrate(crossing) {
  const squares = [...crossing.querySelectorAll("button")];
  const caption = /** @type {HTMLElement} */ (crossing.nextElementSibling);
  const laid = new Set([0]);
  let ball = 1;
  function draw() {
    ball = [ball, (ball + 1) % 4, (ball + 2) % 4, (ball + 3) % 4].find((corner) => !laid.has(corner)) ?? ball;
    crossing.dataset.ball = String(ball);
    squares.forEach((square, corner) => {
      set(square, {
        "aria-pressed": laid.has(corner),
        class: laid.size === 4 && corner === ball ? "up" : null,
      });
    });
    fill(caption, caption.dataset[{ 3: "cornered", 4: "blocked" }[laid.size] ?? "free"]);
  }
  squares.forEach((square, corner) => {
    square.addEventListener("click", () => {
      if (!laid.delete(corner)) laid.add(corner);
      draw();
    });
  });
  draw();
}

const packedBook = document.getElementById("book")?.textContent;
if (packedBook) unpack(packedBook).then(openBook);

for (const place of document.querySelectorAll("[data-scene]")) {
  const { board, laid, clues } = JSON.parse(place.getAttribute("data-scene") ?? "");
  fill(place, thumbnail(board, laid, clues));
}
for (const crossing of document.querySelectorAll("div.crossing"))
  demonstrate(/** @type {HTMLElement} */ (crossing));

// Another language opens at the same puzzle.
for (const link of document.querySelectorAll(".languages a")) {
  link.addEventListener("click", () => Object.assign(link, { hash: location.hash }));
}

// A browser allows a service worker only over HTTPS or on its own machine. Elsewhere the site works online.
addEventListener("load", () => {
  navigator.serviceWorker?.register(`${document.documentElement.dataset.root}sw.js`).catch(() => {});
  navigator.serviceWorker?.ready.then(() => document.querySelector(".offline")?.removeAttribute("hidden"));
});
