/** The account page's forms. */

import {
  api,
  confirmCookie,
  Refusal,
  setHasPlayer,
  showRefusal,
} from "../../../web/static/js/lib/api.js";
import { byId, el, toast } from "../../../web/static/js/lib/dom.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { ask } from "../../../web/static/js/options/dialog.js";

/** @typedef {Record<string, FormDataEntryValue | boolean>} Values */

/** @param {string} path @param {Values} [body] */
const post = (path, body) => api("POST", path, body, { guest: false });

onSubmit("sign-up", async (values) => {
  const answer = await api("POST", "/api/account", values);
  showCode(t("Your account is ready"), answer.recovery_code);
});

onSubmit("log-in", (values) =>
  enter("/api/login", values, () =>
    confirmCookie().then(() => location.assign(sitePath("/profile"))),
  ),
);

onSubmit("recover", (values) =>
  enter("/api/recover", values, (answer) => {
    showCode(t("Your password is changed"), answer.recovery_code);
  }),
);

onSubmit("change-password", async (values, form) => {
  await post("/api/account/password", values);
  form.reset();
  toast(t("Your password is changed"));
});

onSubmit("renew-code", async (values) => {
  const answer = await post("/api/account/recovery-code", values);
  showCode(t("Your old code no longer works"), answer.recovery_code);
});

document.getElementById("log-out")?.addEventListener("click", () => {
  leave("/api/logout").catch(showRefusal);
});

document.getElementById("delete")?.addEventListener("click", () => {
  const password = el("input", {
    type: "password",
    autocomplete: "current-password",
    required: true,
  });
  const content = el(
    "div",
    { class: "stack" },
    el("p", {}, t("Your name, chips, games and rating will be gone. This cannot be undone.")),
    el("p", {}, t("Other people keep the games that they played with you, without your name.")),
    "password" in byId("delete").dataset &&
      el("label", { class: "field" }, t("Current password"), password),
  );
  warn(t("Delete everything?"), content, t("Delete for good"), () =>
    leave("/api/me/delete", { password: password.value }),
  );
});

/**
 * Sends a form one time at once, and shows a refusal beside its button.
 * @param {string} id @param {(values: Values, form: HTMLFormElement) => Promise<void>} action
 */
function onSubmit(id, action) {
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
async function enter(path, values, done) {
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

/** @param {string} path @param {Values} [body] */
async function leave(path, body) {
  await post(path, body);
  setHasPlayer(false);
  location.assign(sitePath("/"));
}

/** Asks before something that cannot be undone, so that Enter alone does not do it. @type {typeof ask} */
function warn(title, content, verb, action) {
  const dialog = ask(title, content, verb, action);
  const [confirm, cancel] = dialog.querySelectorAll("button");
  confirm.classList.replace("primary", "danger");
  (dialog.querySelector("input") ?? cancel).focus();
  return dialog;
}

/** @param {string} title @param {string} code */
function showCode(title, code) {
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
      el("p", { class: "muted" }, t("If you forget your password, it is the only way back in.")),
      el(
        "div",
        { class: "row" },
        el("a", { class: "button primary", href: "/profile" }, t("I have saved it")),
        el("a", download, t("Save it as a file")),
      ),
    ),
  );
  heading.focus();
}
