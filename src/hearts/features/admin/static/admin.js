/** The operators' pages come whole from the server. This opens their dialogs and sends their forms. */

import { api, Refusal } from "../../../web/static/js/lib/api.js";
import { toast } from "../../../web/static/js/lib/dom.js";
import { language } from "../../../web/static/js/lib/i18n.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { copyLink, sharedUrl } from "../../../web/static/js/lib/share.js";
import { showLink } from "../../../web/static/js/site/link-dialog.js";

const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;

for (const time of document.querySelectorAll("time")) {
  const when = new Date(time.dateTime);
  time.title = when.toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  if ("exact" in time.dataset) time.textContent = time.title;
}

addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("button");
  if (!button) return;
  const { opens, closes, copies } = button.dataset;
  if (opens !== undefined) button.parentElement?.querySelector("dialog")?.showModal();
  if (closes !== undefined) button.closest("dialog")?.close();
  if (copies) void copyLink(sharedUrl(copies).href);
});

for (const form of document.forms) {
  if (!form.dataset.path) continue;
  let isSending = false;
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (isSending) return;
    isSending = true;
    try {
      await send(form);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      isSending = false;
      const problem = form.querySelector("[role=alert]");
      problem?.removeAttribute("hidden");
      if (problem) problem.textContent = error.message;
      else toast(error.message);
    }
  });
}

/** @param {HTMLFormElement} form */
async function send(form) {
  const { method = "", path = "" } = form.dataset;
  /** @type {Record<string, unknown>} */
  const body = Object.fromEntries(new FormData(form));
  for (const { name, value } of form.querySelectorAll("select")) body[name] = Number(value) || null;
  const answer = await api(method, path, method === "DELETE" ? undefined : body, { guest: false });
  // Or the browser would fill the form in again after the reload.
  form.reset();
  form.closest("dialog")?.close();
  if (answer?.qr) {
    const [title, how] = form.querySelectorAll("h2, p");
    const dialog = await showLink(title.textContent ?? "", how.textContent ?? "", answer);
    await new Promise((closed) => dialog.addEventListener("close", closed));
  }
  const then = form.closest("[data-then]")?.getAttribute("data-then");
  if (then) location.replace(sitePath(then));
  else location.reload();
}
