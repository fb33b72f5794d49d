/** Keeps the form in the browser's history, so that a reload or Back finds it as it was left. */

import { sitePath } from "../../../web/static/js/lib/paths.js";

/** @typedef {{get(): any, set(value: any): void, wished?(): any}} Field */

/** @type {Record<string, string>} */
const PATHS = { bots: "/play", friends: "/friends", anyone: "/lobby" };

/** @param {HTMLElement} form */
const foldsOf = (form) => [...form.querySelectorAll("details")];

/** @param {HTMLElement} form @param {Record<string, Field>} fields */
export function keepDraft(form, fields) {
  const values = Object.entries(fields).map(([key, field]) => [key, (field.wished ?? field.get)()]);
  const open = foldsOf(form).map((fold) => fold.open);
  rewrite({ values: Object.fromEntries(values), open }, location.href);
}

/** Answers whether there was one. @param {HTMLElement} form @param {Record<string, Field>} fields */
export function restoreDraft(form, fields) {
  const { values, open } = history.state ?? {};
  if (!values) return false;
  for (const [key, field] of Object.entries(fields)) if (key in values) field.set(values[key]);
  for (const [at, fold] of foldsOf(form).entries()) fold.open = open[at];
  return true;
}

/**
 * Gives the page the address and title that open the form on this choice.
 * @param {HTMLElement} form @param {string} company @param {boolean} ownTable
 */
export function showAddress(form, company, ownTable) {
  const isPublic = company === "anyone" && ownTable;
  /** @param {string} href */
  const moved = (href) => {
    const url = new URL(href);
    url.pathname = sitePath(PATHS[isPublic ? "friends" : company]);
    url.hash = "";
    if (isPublic) url.searchParams.set("public", "1");
    else url.searchParams.delete("public");
    return url.href;
  };
  rewrite(history.state, moved(location.href));
  for (const link of document.querySelectorAll("a"))
    if (link.hreflang) link.href = moved(link.href);
  const title = JSON.parse(form.dataset.titles ?? "{}")[company];
  document.title = document.title.replace(/^.*?(?= · )/, title);
}

/** @param {unknown} state @param {string} address */
function rewrite(state, address) {
  try {
    history.replaceState(state, "", sitePath(address));
  } catch {
    // Safari refuses more than about a hundred in a row. The next change is kept whole.
  }
}
