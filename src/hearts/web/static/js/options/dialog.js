import { Refusal } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { newId } from "./controls.js";

/**
 * Asks before doing something. A refusal is shown in the dialog, which then stays open.
 * @param {string} title @param {HTMLElement} content @param {string} verb
 * @param {() => Promise<unknown>} action
 */
export function ask(title, content, verb, action) {
  const heading = el("h2", { id: newId() }, title);
  const problem = el("p", { class: "bad", role: "alert" });
  const cancel = { class: "button", type: "button", onclick: () => dialog.close() };
  const buttons = el(
    "div",
    { class: "row" },
    el("button", { class: "button primary", type: "submit" }, verb),
    el("button", cancel, t("Cancel")),
  );
  const form = el("form", { class: "stack", onsubmit: submit }, heading, content, buttons);
  const dialog = el(
    "dialog",
    { class: "ask", "aria-labelledby": heading.id, onclose: () => dialog.remove() },
    form,
  );

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    try {
      await action();
      dialog.close();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem.textContent = error.message;
      buttons.before(problem);
    }
  }

  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
