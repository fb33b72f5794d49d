/** Opens a record file, and lets its deals and seats be chosen. */

import { api, Refusal } from "../../../web/static/js/lib/api.js";
import { byId, el } from "../../../web/static/js/lib/dom.js";
import { fill } from "../../../web/static/js/lib/i18n.js";
import { onPress, SIZES, WORDS } from "./page.js";

/** @import { Schemas } from "./page.js" */

/**
 * @param {(line: string, names: string[], isNew: boolean) => void} onChoice
 * @param {(message: string) => void} onProblem
 */
export function offerRecords(onChoice, onProblem) {
  const input = /** @type {HTMLInputElement} */ (byId("file"));
  const [deals, seats] = /** @type {HTMLSelectElement[]} */ (
    ["record-deal", "record-seat"].map(byId)
  );
  /** @type {Schemas["RecordPositions"]} */
  let record;

  const choose = (isNew = false) =>
    onChoice(record.deals[deals.selectedIndex][seats.selectedIndex], record.names, isNew);

  /** @param {File} file */
  async function open(file) {
    if (file.size > SIZES.file) return onProblem(WORDS.tooLarge);
    try {
      record = await api("POST", "/api/analysis/record", file, { guest: false });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return onProblem(error.message);
    }
    const option = (/** @type {string} */ words, /** @type {number} */ index, text = "") =>
      el("option", {}, text || fill(words, { number: index + 1 }));
    deals.replaceChildren(...record.deals.map((_, index) => option(WORDS.deal, index)));
    seats.replaceChildren(...record.names.map((name, index) => option(WORDS.seat, index, name)));
    seats.selectedIndex = record.seat;
    byId("record").hidden = false;
    choose(true);
  }

  onPress("choose-file", () => input.click());
  input.addEventListener("change", async () => {
    if (input.files?.[0]) await open(input.files[0]);
    input.value = ""; // The same file, once mended, is then a change.
  });
  for (const select of [deals, seats]) select.addEventListener("change", () => choose());
}
