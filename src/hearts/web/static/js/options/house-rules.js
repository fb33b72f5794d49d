/** The house rules: a preset or each rule, folded under a line that says what is chosen. */

import { el } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { getSetting, setSetting } from "../lib/settings.js";
import {
  BESIDE_PRESETS,
  HOUSE_RULES,
  houseRules,
  PLAYERS,
  PRESETS,
  presetName,
  presetOf,
  rulesLine,
} from "../lib/words.js";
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

/** @typedef {{label: string, note: string, rules: Rules}} Preset */

const MEMORY = "house-rules";

/**
 * @param {string[]} [leftOut] the names of rules that do not apply
 * @returns {Control<Rules> & {remember(): void}} `remember` makes these rules the next form's "Last used".
 */
export function houseRulesField(leftOut = []) {
  const offered = HOUSE_RULES.filter(({ name }) => !leftOut.includes(name));
  const fields = offered.map((rule) => ({ ...rule, ...controlFor(rule) }));
  const beside = BESIDE_PRESETS.flatMap((name) => fields.filter((field) => field.name === name));
  const inPresets = fields.filter((field) => !beside.includes(field));
  const elementsOf = (/** @type {typeof fields} */ some) => some.map((field) => field.element);
  const ruleByRule = el(
    "div",
    { class: "options" },
    elementsOf(inPresets.filter(({ kind }) => kind !== "switch")),
    el("div", {}, elementsOf(inPresets.filter(({ kind }) => kind === "switch"))),
  );

  const last = lastUsed(leftOut);
  /** @type {Preset} */
  const custom = { label: t("Custom"), note: "", rules: {} };
  const ways = [
    ...PRESETS.filter(({ rules }) => !leftOut.some((name) => name in rules)),
    ...(last ? [last] : []),
    custom,
  ];
  const way = choice(
    t("Variant"),
    ways.map((each) => [each, each.label, each.note]),
  );
  way.element.classList.add("presets");
  way.element.addEventListener("change", followWay);
  const conflict = el("p", { class: "hint" }, t("Playing as partners needs four players."));
  const changes = el("span", { class: "hint" });
  const element = el(
    "details",
    { class: "house-rules", onchange: onEdit },
    el("summary", {}, t("House rules"), " ", changes),
    el("div", { class: "options" }, way.element, elementsOf(beside), ruleByRule),
  );
  fields.find(({ name }) => name === "players")?.element.append(conflict);
  // Drawn only once the number is left, the form would move under the tap that leaves it.
  for (const field of fields) if (field.kind === "number") field.element.oninput = draw;
  /** Whoever picks rules one by one keeps them in sight, even if they amount to a preset. */
  let customising = false;

  /** @returns {Rules} */
  function get() {
    return Object.fromEntries(fields.map((field) => [field.name, field.get()]));
  }

  /** @param {Rules} rules */
  function set(rules) {
    for (const field of fields) field.set(rules[field.name] ?? field.standard);
    draw();
  }

  function followWay() {
    const chosen = way.get();
    if (chosen === custom) return;
    for (const field of chosen === last ? fields : inPresets)
      field.set(chosen.rules[field.name] ?? field.standard);
  }

  function onEdit() {
    customising = way.get() === custom;
    draw();
  }

  function draw() {
    const rules = get();
    const named = ways.find((each) => each === presetOf(rules));
    const isLast = rulesLine(rules) === last?.note && (way.get() === last || !named);
    way.set(customising ? custom : isLast ? last : (named ?? custom));
    ruleByRule.hidden = way.get() !== custom;
    barConflicts(rules);
    const phrases = houseRules(Object.fromEntries(beside.map(({ name }) => [name, rules[name]])));
    // Even the usual number is said, or a group of another size would not look in here.
    const usual = rules.players === PLAYERS.standard;
    const size = usual && tn("%(num)s player", "%(num)s players", PLAYERS.standard);
    const name = presetName(rules) || (phrases.length === 0 && named?.label);
    changes.textContent = named
      ? [name, size, ...phrases].filter(Boolean).join(" · ")
      : tn("%(num)s change", "%(num)s changes", houseRules(rules).length);
  }

  /** Partners and another number of players each bar the other. @param {Rules} rules */
  function barConflicts({ partners, players = PLAYERS.standard }) {
    const fits = players === PLAYERS.standard;
    way.allow((each) => fits || each === last || !each.rules.partners, custom);
    for (const { name, element } of fields) {
      for (const input of element.querySelectorAll("input")) {
        if (name === "partners") input.disabled = !fits;
        if (name === "players") input.disabled = Boolean(partners) && !input.checked;
      }
    }
    conflict.hidden = leftOut.includes("partners") || (fits && !partners);
  }

  function remember() {
    const rules = get();
    if (!isPreset(rules)) setSetting(MEMORY, rules);
  }

  set({});
  return { element, get, set, remember };
}

/** Whether one tap on a preset gives these rules. @param {Rules} rules */
const isPreset = (rules) => PRESETS.some((preset) => rulesLine(preset.rules) === rulesLine(rules));

/** @param {string[]} leftOut @returns {Preset | null} */
function lastUsed(leftOut) {
  const kept = Object.entries(getSetting(MEMORY, /** @type {Rules} */ ({})));
  const rules = Object.fromEntries(kept.filter(([name]) => !leftOut.includes(name)));
  return isPreset(rules) ? null : { label: t("Last used"), note: rulesLine(rules), rules };
}

/** @param {HouseRule} rule @returns {Control<any>} */
function controlFor(rule) {
  if (rule.kind === "switch") return toggle(rule.label);
  if (rule === PLAYERS) {
    const sizes = Array.from(
      { length: rule.highest - rule.lowest + 1 },
      (_, at) => rule.lowest + at,
    );
    return choice(
      rule.label,
      sizes.map((size) => [size, `${size}`]),
    );
  }
  if (rule.kind === "number") return numberField(rule);
  const field = choice(
    rule.label,
    rule.options.map(([value, label, note]) => [value, label, note]),
  );
  field.element.classList.toggle("in-pairs", rule.options.length % 2 === 0);
  return field;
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

  /** The nearest number that is allowed. @param {number} value */
  function nearest(value) {
    if (!Number.isFinite(value)) return settled;
    return Math.min(Math.max(Math.round(value), rule.lowest), rule.highest);
  }

  /** @param {number} value */
  function settle(value) {
    settled = nearest(value);
    input.value = String(settled);
  }

  const label = el("label", { for: input.id }, rule.label);
  return {
    element: el("div", { class: "field" }, label, el("div", { class: "row" }, input, note)),
    get: () => nearest(input.valueAsNumber),
    // An unchanged value leaves alone what is being typed.
    set: (value) => value === settled || settle(value),
  };
}
