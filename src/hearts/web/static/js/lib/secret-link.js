/** For a page whose address has a secret after its `#`, where no server or preview sees it. */

/** The secret, or nothing. The page keeps it through a change of language. */
export function secretInAddress() {
  for (const link of document.querySelectorAll("a.language-switch")) {
    if (link instanceof HTMLAnchorElement) link.hash = location.hash;
  }
  // Opening a second link in the same tab loads nothing by itself.
  addEventListener("hashchange", () => location.hash !== "#content" && location.reload());
  return location.hash.slice(1);
}
