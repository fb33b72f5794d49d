/** What the forms of a tournament share. */

import { showRefusal } from "../../../web/static/js/lib/api.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import { nameField } from "../../../web/static/js/options/player.js";

/**
 * Does a control's work, and ignores further taps meanwhile.
 * @param {Element | null} control @param {() => Promise<unknown>} work
 */
export async function whileBusy(control, work, onRefusal = showRefusal) {
  if (control?.hasAttribute("aria-disabled")) return;
  control?.setAttribute("aria-disabled", "true");
  await work()
    .catch(onRefusal)
    .finally(() => control?.removeAttribute("aria-disabled"));
}

/** Standings of "Guest 4821" are no fun, so an entrant gives a name. */
export function entrantName() {
  const name = nameField(t("Your name"));
  name.element.querySelector("input")?.setAttribute("required", "");
  return name;
}
