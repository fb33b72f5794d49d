/** For a browser whose cookie no longer works: what happened, and the two ways on. */

import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** @type {Promise<boolean> | null} */
let asking = null;

/** Calls that are refused together share one question. */
export function askToGoOnAsGuest() {
  asking ??= new Promise((answer) => {
    const finish = () => {
      asking = null;
      dialog.remove();
      answer(dialog.returnValue === "guest");
    };
    const button = (/** @type {string} */ label, value = "") =>
      el("button", { class: "button", type: "button", onclick: () => dialog.close(value) }, label);
    const why = t(
      "This happens when the password is changed on another device, or the browser's cookies are cleared. If you have an account, log in to get back your games and chips.",
    );
    const dialog = el(
      "dialog",
      { class: "ask", "aria-labelledby": "logged-out-title", onclose: finish },
      el(
        "div",
        { class: "stack" },
        el("h2", { id: "logged-out-title" }, t("You were logged out")),
        el("p", {}, why),
        el("a", { class: "button primary", href: "/account#log-in" }, t("Log in")),
        button(t("Go on as a new guest"), "guest"),
        button(t("Not now")),
      ),
    );
    document.body.append(dialog);
    dialog.showModal();
  });
  return asking;
}
