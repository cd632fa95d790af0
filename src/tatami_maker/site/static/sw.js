// The service worker. It keeps one whole version of the pages, and uses that when the host does not answer.

/** @type {{version: string, files: string[]}} Filled in when the site is built. */
const site = /** @type {any} */ ("THE SITE");
const worker = /** @type {any} */ (self);
const PATIENCE = 3000; // Milliseconds to wait for the host.

// One host may have several sites, in different folders.
const family = `tatami-maker ${worker.registration.scope} `;
const current = family + site.version;

/** @param {string} url Some hosts serve `play.html` as `play`, and all serve `index.html` as its folder. */
const pageOf = (url) =>
  new URL(url, worker.registration.scope).pathname.replace(/(\/index)?(\.html)?\/?$/, "");
const kept = new Map(site.files.map((file) => [pageOf(file), file]));

async function install() {
  const cache = await caches.open(current);
  const keep = async (/** @type {string} */ file) => {
    const response = await fetch(file, { cache: "no-cache" });
    if (!response.ok) throw new Error(`${file} is missing`);
    await cache.put(file, new Response(response.body, response)); // A redirected response cannot be a page.
  };
  await Promise.all(site.files.map(keep));
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(family) && name !== current);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @type {(request: Request, file: string) => Promise<Response>} */
async function answer(request, file) {
  const online = fetch(request, { cache: "no-cache" });
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([online.catch(() => {}), late]);
  if (response && response.status < 400) return response;
  return (await caches.match(file, { cacheName: current })) ?? online;
}

worker.addEventListener("install", (/** @type {any} */ event) => event.waitUntil(install()));
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const file = kept.get(pageOf(event.request.url));
  if (file && event.request.method === "GET") event.respondWith(answer(event.request, file));
});
