/** The page's words. The English text is the message id; the page loads the catalogue first. */

/** @typedef {Record<string, string | number>} Params */

export const language = document.documentElement.lang;

/** @type {Record<string, string[] | undefined>} */
const messages = Reflect.get(globalThis, "heartsMessages") ?? {};

/** @param {string} text @param {Params} params */
const fill = (text, params) =>
  text.replace(/%\((\w+)\)[sd]|%%/g, (_, name) => (name ? String(params[name]) : "%"));

/** @param {string} msgid @param {Params} [params] */
export function t(msgid, params = {}) {
  return fill(messages[msgid]?.[0] ?? msgid, params);
}

/**
 * The form that fits `count`, which the text may show as `%(num)s`.
 * @param {string} singular @param {string} plural @param {number} count @param {Params} [params]
 */
export function tn(singular, plural, count, params = {}) {
  const forms = messages[singular] ?? [singular, plural];
  return fill(forms[Math.abs(count) === 1 ? 0 : 1], { num: number(count), ...params });
}

/** @param {number} value */
export const number = (value) => value.toLocaleString(language).replace("-", "−");

/** A gain or a loss: +30, −10, 0. @param {number} value */
export const signed = (value) => (value > 0 ? "+" : "") + number(value);
