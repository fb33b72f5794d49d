/** The dialog that offers a game with whoever else is looking for one. */

import { el } from "../../../web/static/js/lib/dom.js";
import { language, tn } from "../../../web/static/js/lib/i18n.js";
import { sound } from "../../../web/static/js/table/sound.js";

/** It opens under a finger that may be playing a card. */
const DEAF_MS = 700;

/** @typedef {{title: string, text: string, yes?: [string, () => void], no: [string, () => void]}} Question */

/** @type {HTMLDialogElement | null} */
let dialog = null;
let asked = "";
let usualTitle = "";
let dismiss = () => {};

/** @param {{name: string}[]} others */
export function whoWants(others) {
  const names = new Intl.ListFormat(language).format(
    others.map(({ name }) => `\u2068${name}\u2069`),
  );
  return tn("%(names)s wants to play", "%(names)s want to play", others.length, { names });
}

/** Opens the dialog, or changes what it says. @param {Question} question */
export function ask({ title, text, yes, no }) {
  dismiss = no[1];
  if (asked === title + text) return;
  const answers = el(
    "fieldset",
    { class: "stack", disabled: Boolean(yes) },
    yes && el("button", { class: "button primary large", onclick: yes[1] }, yes[0]),
    el("button", { class: "button", onclick: no[1] }, no[0]),
  );
  setTimeout(() => answers.removeAttribute("disabled"), DEAF_MS);
  // The focus is not on a button, as Enter and Space play cards.
  const heading = el("h2", { id: "offer-title", tabindex: -1 }, title);
  const body = el("div", { class: "stack" }, heading, el("p", { id: "offer-text" }, text), answers);
  if (!dialog) {
    const names = { "aria-labelledby": "offer-title", "aria-describedby": "offer-text" };
    const own = el("dialog", { id: "offer", ...names, onclose: () => dialog === own && dismiss() });
    [dialog, usualTitle] = [own, document.title.replace(/^●.*? · /, "")];
    document.body.append(own);
    sound("chat");
  }
  dialog.replaceChildren(body);
  if (!dialog.open) dialog.showModal();
  heading.focus();
  asked = title + text;
  document.title = `● ${title}`;
}

export function closeOffer() {
  if (!dialog) return;
  const open = dialog;
  [dialog, asked, document.title] = [null, "", usualTitle];
  open.close();
  open.remove();
}
