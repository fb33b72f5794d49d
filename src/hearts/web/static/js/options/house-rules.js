/** The house rules, folded away under a line that says how they differ from the standard. */

import { el } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { HOUSE_RULES, houseRules } from "../lib/words.js";
import { choice, newId, toggle } from "./controls.js";

/** @import { Control } from "./controls.js" */

/**
 * A table's rules. One that is left out is standard.
 * @typedef {Record<string, string | number | boolean | undefined>} Rules
 */

/**
 * A house rule, as engine/rules.py declares it.
 * @typedef {{kind: "switch", standard: boolean, label: string}} Switch
 * @typedef {{kind: "number", standard: number, label: string, lowest: number, highest: number,
 *   note: string, phrase: string, phrases: Record<string, string>}} NumberRule
 * @typedef {{kind: "choice", standard: string, label: string,
 *   options: [value: string, label: string, note: string, phrase: string][]}} Choice
 * @typedef {(Switch | NumberRule | Choice) & {name: string}} HouseRule
 */

/** @param {string[]} [leftOut] the names of rules that do not apply @returns {Control<Rules>} */
export function houseRulesField(leftOut = []) {
  const offered = HOUSE_RULES.filter(({ name }) => !leftOut.includes(name));
  const fields = offered.map((rule) => ({ ...rule, ...controlFor(rule) }));
  const switches = fields.filter(({ kind }) => kind === "switch").map((field) => field.element);
  const others = fields.filter(({ kind }) => kind !== "switch").map((field) => field.element);
  const changes = el("span", { class: "hint" });
  const reset = el(
    "button",
    { type: "button", class: "button", onclick: restore },
    t("Back to the standard rules"),
  );
  const element = el(
    "details",
    { class: "house-rules", onchange: summarise },
    el("summary", {}, t("House rules"), " ", changes),
    el("div", { class: "options" }, others, el("div", {}, switches), reset),
  );

  function get() {
    return Object.fromEntries(fields.map((field) => [field.name, field.get()]));
  }

  /** @param {Rules} rules */
  function set(rules) {
    for (const field of fields) field.set(rules[field.name] ?? field.standard);
    summarise();
  }

  function restore() {
    set({});
    element.dispatchEvent(new Event("change", { bubbles: true }));
  }

  function summarise() {
    const count = houseRules(get()).length;
    changes.textContent = count ? tn("%(num)s change", "%(num)s changes", count) : t("Standard");
  }

  set({});
  return { element, get, set };
}

/** @param {HouseRule} rule @returns {Control<any>} */
function controlFor(rule) {
  if (rule.kind === "switch") return toggle(rule.label);
  if (rule.kind === "number") return numberField(rule);
  return choice(
    rule.label,
    rule.options.map(([value, label, note]) => [value, label, note]),
  );
}

/** @param {NumberRule} rule @returns {Control<number>} */
function numberField(rule) {
  const note = el("span", { id: newId(), class: "hint" }, rule.note);
  let settled = rule.standard;
  const input = el("input", {
    id: newId(),
    type: "number",
    inputmode: "numeric",
    min: rule.lowest,
    max: rule.highest,
    value: settled,
    "aria-describedby": note.id,
    onchange: () => settle(input.valueAsNumber),
  });

  /** Shows the nearest number that is allowed. @param {number} value */
  function settle(value) {
    if (Number.isFinite(value))
      settled = Math.min(Math.max(Math.round(value), rule.lowest), rule.highest);
    input.value = String(settled);
  }

  const label = el("label", { for: input.id }, rule.label);
  return {
    element: el("div", { class: "field" }, label, el("div", { class: "row" }, input, note)),
    get: () => settled,
    // An unchanged value leaves alone what is being typed.
    set: (value) => value === settled || settle(value),
  };
}
