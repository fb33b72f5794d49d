/** The account page's forms. */

import { api, confirmCookie, setHasPlayer, showRefusal } from "../../../web/static/js/lib/api.js";
import { byId, el, toast } from "../../../web/static/js/lib/dom.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { showLink } from "../../../web/static/js/site/link-dialog.js";
import { enter, onSubmit, post, showCode, warn } from "./forms.js";

/** @import { Values } from "./forms.js" */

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

document.getElementById("another-device")?.addEventListener("click", () => {
  const how = t(
    "Scan this with the other device, or open the link there. It works once, within five minutes. Whoever has it can log in as you.",
  );
  post("/api/login-links").then(
    (link) => showLink(t("Log in another device"), how, link),
    showRefusal,
  );
});

document.getElementById("log-out-others")?.addEventListener("click", () => {
  post("/api/logout-others").then(() => location.reload(), showRefusal);
});

document.getElementById("cancel-links")?.addEventListener("click", () => {
  api("DELETE", "/api/login-links", undefined, { guest: false }).then(
    () => location.reload(),
    showRefusal,
  );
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

/** @param {string} path @param {Values} [body] */
async function leave(path, body) {
  await post(path, body);
  setHasPlayer(false);
  location.assign(sitePath("/"));
}
