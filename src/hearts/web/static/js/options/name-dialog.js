import { t } from "../lib/i18n.js";
import { ask } from "./dialog.js";
import { nameField } from "./player.js";

/** @param {() => void} [saved] */
export function askName(saved) {
  const name = nameField(t("The name that other players see"));
  return ask(t("Your name"), name.element, t("Save"), () => name.save().then(saved));
}
