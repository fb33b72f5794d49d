/** The profile pages come whole from the server. This adds local times and the buttons. */

import { api, showRefusal } from "../../../web/static/js/lib/api.js";
import { byId, el } from "../../../web/static/js/lib/dom.js";
import { language, t } from "../../../web/static/js/lib/i18n.js";
import { ask } from "../../../web/static/js/options/dialog.js";

const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;

for (const time of document.querySelectorAll("time")) {
  const timeStyle = "time" in time.dataset ? "short" : undefined;
  time.textContent = new Date(time.dateTime).toLocaleString(locale, {
    dateStyle: "medium",
    timeStyle,
  });
}

document.getElementById("rename")?.addEventListener("click", () => {
  const value = byId("name").textContent;
  const input = el("input", { value, required: true, autocomplete: "nickname", dir: "auto" });
  ask(t("Change name"), el("label", { class: "field" }, t("Your name"), input), t("Save"), () =>
    change("PATCH", "/api/me", { name: input.value }),
  );
  input.select();
});

document.getElementById("player-menu")?.addEventListener("click", async () => {
  const { openPlayerMenu } = await import("../../../web/static/js/site/report.js");
  const id = byId("player-menu").dataset.player ?? "";
  await openPlayerMenu({ id, name: byId("name").textContent ?? "" });
});

document.getElementById("top-up")?.addEventListener("click", () => {
  change("POST", "/api/me/top-up").catch(showRefusal);
});

/** @param {string} method @param {string} path @param {object} [body] */
async function change(method, path, body) {
  await api(method, path, body, { guest: false });
  location.reload();
}
