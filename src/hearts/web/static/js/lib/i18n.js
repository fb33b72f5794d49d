/** The page's words. The English text is the message id; the page loads `messages/*.js` first. */

/** @typedef {Record<string, string | number>} Params */

/** What web/assets.py put in that script. */
export const loaded = Reflect.get(globalThis, "heartsText") ?? {};

/** @type {string} */
export const language = loaded.language ?? "en";

/** A text, or a plural's forms by category. @type {Record<string, any>} */
const messages = loaded.messages ?? {};
const plurals = new Intl.PluralRules(language);
const numbers = new Intl.NumberFormat(language);

/** @param {string} text @param {Params} params */
export const fill = (text, params) =>
  text.replace(/%\((\w+)\)[sd]|%%/g, (_, name) => (name ? String(params[name]) : "%"));

/** @param {string} msgid @param {Params} [params] */
export function t(msgid, params = {}) {
  return fill(messages[msgid] ?? msgid, params);
}

/**
 * The form that fits `count`, which the text may show as `%(num)s`.
 * @param {string} singular @param {string} plural @param {number} count @param {Params} [params]
 */
export function tn(singular, plural, count, params = {}) {
  const forms = messages[singular] ?? { other: Math.abs(count) === 1 ? singular : plural };
  return fill(forms[plurals.select(count)] ?? forms.other, { num: number(count), ...params });
}

/** @param {number} value */
export const number = (value) => numbers.format(value).replace("-", "−");

/** A gain or a loss: +30, −10, 0. @param {number} value */
export const signed = (value) => (value > 0 ? "+" : "") + number(value);
