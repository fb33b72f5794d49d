/** Words for a table's options. */

import { fill, loaded, t, tn } from "./i18n.js";

/** @import { HouseRule, NumberRule, Preset, Rules } from "../options/house-rules.js" */

/** Weakest first. @type {Record<string, string>} */
export const LEVELS = {
  random: t("Random"),
  easy: t("Easy"),
  casual: t("Casual"),
  strong: t("Strong"),
  master: t("Master"),
};

/** @type {Record<string, string>} */
export const PACES = { slow: t("Slow"), normal: t("Normal"), fast: t("Fast") };

/** @type {HouseRule[]} */
export const HOUSE_RULES = loaded.houseRules ?? [];

export const PLAYERS = /** @type {NumberRule} */ (
  HOUSE_RULES.find(({ name }) => name === "players")
);

/** The first is the standard game. @type {Preset[]} */
export const PRESETS = loaded.presets ?? [];

/** The rules that are chosen beside a preset, whichever it is. */
export const BESIDE_PRESETS = ["players", "target"];

/** The preset that these rules follow, if any. @param {Rules} rules */
export const presetOf = (rules) =>
  PRESETS.find((preset) =>
    HOUSE_RULES.every(
      ({ name, standard }) =>
        BESIDE_PRESETS.includes(name) ||
        (rules[name] ?? standard) === (preset.rules[name] ?? standard),
    ),
  );

/** The name of the rules' preset, unless it is the standard one. @param {Rules} rules */
export function presetName(rules) {
  const preset = presetOf(rules);
  return preset && preset !== PRESETS[0] ? preset.label : "";
}

/** How the rules differ from the standard, in one line, or "". @param {Rules} rules */
export const rulesLine = (rules) =>
  [presetName(rules), houseRules(rules).join(" · ")].filter(Boolean).join(": ");

/** A phrase for each way in which the rules differ from the standard. @param {Rules} rules */
export function houseRules(rules) {
  return HOUSE_RULES.flatMap((rule) => {
    const value = rules[rule.name] ?? rule.standard;
    if (value === rule.standard) return [];
    if (rule.kind === "switch") return rule.label;
    if (rule.kind === "choice") return rule.options.find(([each]) => each === value)?.[3] ?? [];
    return fill(rule.phrases[`${value}`] ?? rule.phrase, { [rule.name]: `${value}` });
  });
}

/** @param {number} count */
export const chips = (count) => tn("%(num)s chip", "%(num)s chips", count);

/** @param {number | null} seconds */
export const clockText = (seconds) =>
  seconds ? t("%(seconds)s seconds a move", { seconds }) : t("No clock");
