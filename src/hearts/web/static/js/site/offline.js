// This page stands in for the one that was asked for, so reloading goes on to that one.
// It imports nothing: the service worker keeps only the files that the page itself names.
const BASE = new URL(import.meta.url).pathname.replace(/\/static\/\w+\/web\/.*/, "");
const RETRY_MS = 2000 + 1000 * Math.random();

async function retry() {
  const answer = await fetch(`${BASE}/healthz`, { cache: "no-store" }).catch(() => null);
  if (answer?.ok) location.reload();
}

const standsIn = location.pathname !== `${BASE}/offline`;
if (standsIn) {
  addEventListener("online", retry);
  setInterval(retry, RETRY_MS);
}
document
  .getElementById("retry")
  ?.addEventListener("click", () => (standsIn ? location.reload() : location.assign(`${BASE}/`)));
