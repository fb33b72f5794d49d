/**
 * The service worker. It keeps only the offline page and that page's own files, so game code
 * and game state always come from the server.
 */

// The types of workers and of pages can't be loaded together.
const worker = /** @type {any} */ (globalThis);

const wanted = new URL(location.href).searchParams;
const BASE = location.pathname.replace(/\/sw.js$/, "");
// Under a path, other sites keep their caches beside ours.
const OURS = `${BASE}offline-`;
const CACHE = `${OURS}${wanted.get("release")}-${wanted.get("lang")}`;
const PAGE = `${BASE}/offline?lang=${wanted.get("lang")}`;

async function keepOfflinePage() {
  // Without credentials, or this would set the reader's language for them.
  const page = await fetch(PAGE, { credentials: "omit" });
  if (!page.ok) throw new Error(`The offline page answered ${page.status}`);
  const files = (await page.clone().text()).match(/\/[^"\s]*static\/[^"#]+\.(css|js|svg)/g);
  const cache = await caches.open(CACHE);
  await cache.addAll([...new Set(files)]);
  await cache.put(PAGE, page);
  await worker.skipWaiting();
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(OURS) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.registration.navigationPreload?.enable();
  await worker.clients.claim();
}

/** @param {Request | string} request */
const kept = (request) => caches.match(request, { cacheName: CACHE, ignoreVary: true });

/** @param {{request: Request, preloadResponse?: Promise<Response | undefined>}} event */
async function navigate(event) {
  const answer = await Promise.resolve(event.preloadResponse)
    .then((preloaded) => preloaded ?? fetch(event.request))
    .catch(() => Response.error());
  // A proxy answers for a server that is down with 502, 503, 504 or, as Cloudflare does, 52x.
  // A full server's own page says when it will try again.
  const isDown =
    answer.type === "error" || (answer.status >= 502 && !answer.headers.has("Refresh"));
  return (isDown && (await kept(PAGE))) || answer;
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepOfflinePage());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onfetch = (/** @type {any} */ event) => {
  const { request } = event;
  if (request.mode === "navigate") event.respondWith(navigate(event));
  // A static file's address changes with its content, so a kept one is never stale.
  else if (new URL(request.url).pathname.startsWith(`${BASE}/static/`))
    event.respondWith(kept(request).then((file) => file ?? fetch(request)));
};
