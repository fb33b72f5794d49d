/** Who is at this browser, and the field and the dialog in which they may give a name. */

import { api, ensurePlayer, hasPlayer, Refusal } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { ask } from "./dialog.js";

/** @typedef {{id: string, name: string, chips: number, can_top_up: boolean}} Me */

/** @type {Promise<Me | null> | null} */
let asked = null;

/** The player, asked for once a page; null for a newcomer. Nobody is made a guest by looking. */
export function whoAmI() {
  if (!hasPlayer()) return Promise.resolve(null);
  asked ??= api("GET", "/api/me", undefined, { guest: false }).catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    asked = null;
    return null;
  });
  return asked;
}

/** @param {string} [label] */
export function nameField(label = t("Your name (optional)")) {
  // No `maxlength`: it counts an emoji as two, and the server's refusal gives the limit.
  const input = el("input", { name: "name", autocomplete: "nickname", dir: "auto" });
  let known = "";
  whoAmI().then((me) => {
    known = me?.name ?? "";
    if (document.activeElement !== input) input.value ||= known;
  });
  return {
    element: el("label", { class: "field" }, label, input),
    /** A name that is typed and not yet the player's. */
    get: () => (input.value === known ? "" : input.value),
    /** @param {string} name */
    set(name) {
      input.value = name || known;
    },
    /** Gives the player the name typed, if there is one. */
    async save() {
      const name = input.value.trim();
      if (!name || name === (await whoAmI())?.name) return;
      if (hasPlayer()) await api("PATCH", "/api/me", { name });
      else await ensurePlayer(name);
      asked = null;
      known = input.value;
    },
  };
}

/** @param {() => void} [saved] */
export function askName(saved) {
  const name = nameField(t("The name that other players see"));
  return ask(t("Your name"), name.element, t("Save"), () => name.save().then(saved));
}
