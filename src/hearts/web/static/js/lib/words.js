/** Words for a table's options. */

import { fill, loaded, t, tn } from "./i18n.js";

/** @import { HouseRule, Rules } from "../options/house-rules.js" */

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
