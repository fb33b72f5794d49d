/** The house rules, folded away under a line that says how they differ from the standard. */

import { el } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { houseRules, STANDARD_RULES, SWITCHES } from "../lib/words.js";
import { choice, newId, toggle } from "./controls.js";

/** @typedef {import("../lib/words.js").Rules} Rules */
/** @template T @typedef {import("./controls.js").Control<T>} Control */

const HIGHEST_TARGET = 500;

/** @returns {Control<Rules>} */
export function houseRulesField() {
  const switches = Object.entries(SWITCHES).map(([name, label]) => [name, toggle(label)]);
  /** @type {Record<string, Control<any>>} */
  const fields = {
    target: targetField(),
    passing: choice(t("The pass"), [
      ["cycle", t("In turn"), t("Left, right, across, then a deal with no pass.")],
      ["left", t("Always left")],
      ["none", t("No passing")],
    ]),
    moon: choice(t("Shooting the moon"), [
      ["add", t("Others add 26")],
      ["subtract", t("Shooter subtracts 26")],
    ]),
    ...Object.fromEntries(switches),
  };
  const [target, passing, moon, ...rest] = Object.values(fields).map((field) => field.element);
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
    el("div", { class: "options" }, target, passing, moon, el("div", {}, rest), reset),
  );

  function get() {
    const values = Object.entries(fields).map(([name, field]) => [name, field.get()]);
    return /** @type {Rules} */ (Object.fromEntries(values));
  }

  /** @param {Partial<Rules>} rules */
  function set(rules) {
    for (const [name, value] of Object.entries({ ...STANDARD_RULES, ...rules })) {
      fields[name]?.set(value);
    }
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

/** @returns {Control<number>} */
function targetField() {
  const note = el("span", { id: newId(), class: "hint" }, t("From 1, a single deal, to 500."));
  let settled = STANDARD_RULES.target;
  const input = el("input", {
    id: newId(),
    type: "number",
    inputmode: "numeric",
    min: 1,
    max: HIGHEST_TARGET,
    value: settled,
    "aria-describedby": note.id,
    onchange: () => settle(input.valueAsNumber),
  });

  /** Shows the nearest target that is allowed. @param {number} target */
  function settle(target) {
    if (Number.isFinite(target))
      settled = Math.min(Math.max(Math.round(target), 1), HIGHEST_TARGET);
    input.value = String(settled);
  }

  const label = el("label", { for: input.id }, t("Points that end the game"));
  return {
    element: el("div", { class: "field" }, label, el("div", { class: "row" }, input, note)),
    get: () => settled,
    // An unchanged value leaves alone what is being typed.
    set: (target) => target === settled || settle(target),
  };
}
