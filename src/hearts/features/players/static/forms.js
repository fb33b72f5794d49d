/** What the forms that log in or change an account share. */

import { api, Refusal, setHasPlayer } from "../../../web/static/js/lib/api.js";
import { byId, el } from "../../../web/static/js/lib/dom.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import { ask } from "../../../web/static/js/options/dialog.js";

/** @typedef {Record<string, FormDataEntryValue | boolean>} Values */

/** @param {string} path @param {Values} [body] */
export const post = (path, body) => api("POST", path, body, { guest: false });

/**
 * Sends a form one time at once, and shows a refusal beside its button.
 * @param {string} id @param {(values: Values, form: HTMLFormElement) => Promise<void>} action
 */
export function onSubmit(id, action) {
  const form = document.getElementById(id);
  if (!(form instanceof HTMLFormElement)) return;
  const [problem, button] = form.querySelectorAll(".problem, button");
  const passwords = form.querySelectorAll("[type=password]");
  const reveal = () => {
    const type = form.querySelector("[data-reveal]:checked") ? "text" : "password";
    for (const input of passwords) input.setAttribute("type", type);
  };
  form.addEventListener("change", reveal);
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (button.hasAttribute("aria-disabled")) return;
    button.setAttribute("aria-disabled", "true");
    problem.textContent = "";
    try {
      await action(Object.fromEntries(new FormData(form)), form);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem.textContent = error.message;
    } finally {
      button.removeAttribute("aria-disabled");
      reveal();
    }
  });
}

/**
 * Logs in, asking first if that would leave a guest's games behind.
 * @param {string} path @param {Values} values @param {(answer: any) => unknown} done
 */
export async function enter(path, values, done) {
  try {
    const answer = await post(path, values);
    setHasPlayer(true);
    await done(answer);
  } catch (error) {
    if (!(error instanceof Refusal) || error.code !== "guest_has_games") throw error;
    const content = el(
      "div",
      { class: "stack" },
      el("p", {}, t("You have played here as a guest. Logging in loses those games and chips.")),
      el("p", {}, t("To keep them, cancel and make an account for this guest first.")),
    );
    warn(t("Leave your guest games behind?"), content, t("Log in anyway"), () =>
      enter(path, { ...values, replace_guest: true }, done),
    );
  }
}

/** Asks before something that cannot be undone, so that Enter alone does not do it. @type {typeof ask} */
export function warn(title, content, verb, action) {
  const dialog = ask(title, content, verb, action);
  const [confirm, cancel] = dialog.querySelectorAll("button");
  confirm.classList.replace("primary", "danger");
  (dialog.querySelector("input") ?? cancel).focus();
  return dialog;
}

/** In place of `#account`. @param {string} title @param {string} code */
export function showCode(title, code, next = "/profile") {
  const heading = el("h1", { tabindex: -1 }, title);
  const note = `${t("Recovery code for %(site)s", { site: location.host })}\n${code}\n`;
  const file = URL.createObjectURL(new Blob([note], { type: "text/plain" }));
  const download = { class: "button", href: file, download: "hearts-recovery-code.txt" };
  byId("account").replaceChildren(
    el(
      "section",
      { class: "panel narrow stack" },
      heading,
      el("p", {}, t("Write down this recovery code, and keep it safe. It is shown only once.")),
      el("p", { class: "recovery-code" }, code),
      el("p", { class: "muted" }, t("If you forget your password, it lets you back in.")),
      el(
        "div",
        { class: "row" },
        el("a", { class: "button primary", href: next }, t("I have saved it")),
        el("a", download, t("Save it as a file")),
      ),
    ),
  );
  heading.focus();
}
