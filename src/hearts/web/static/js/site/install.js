// The worker's address names the release and the language, so a change in either renews it.
// Browsers offer no worker on plain http, and may refuse one in a private window.
const release = new URL(import.meta.url).pathname.split("/")[2];
navigator.serviceWorker
  ?.register(`/sw.js?release=${release}&lang=${document.documentElement.lang}`)
  .catch(() => {});
