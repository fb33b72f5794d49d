// The worker's address names the release and the language, so a change in either renews it.
// Browsers offer no worker on plain http, and may refuse one in a private window.
const [base, files] = import.meta.url.split(/\/static\/(?=\w+\/web\/)/);
navigator.serviceWorker
  ?.register(`${base}/sw.js?release=${files.split("/")[0]}&lang=${document.documentElement.lang}`)
  .catch(() => {});
