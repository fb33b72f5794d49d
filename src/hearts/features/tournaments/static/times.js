/** Times in the reader's zone, and countdowns by the server's clock. */

import { language } from "../../../web/static/js/lib/i18n.js";

const HOUR = 3600;
const DAY = 24 * HOUR;

const locale = navigator.languages.find((tag) => tag.split("-")[0] === language) ?? language;
const moments = new Intl.DateTimeFormat(locale, {
  weekday: "long",
  day: "numeric",
  month: "long",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});
const relative = new Intl.RelativeTimeFormat(locale);

/** @param {ParentNode} part */
export function showLocalTimes(part) {
  for (const time of part.querySelectorAll("time"))
    if ("moment" in time.dataset) time.textContent = moments.format(new Date(time.dateTime));
  for (const input of part.querySelectorAll("input"))
    if (input.dataset.at) input.defaultValue = forInput(Number(input.dataset.at));
}

/** As a `datetime-local` field holds it. @param {number} ms */
export const forInput = (ms) =>
  new Date(ms - 60_000 * new Date(ms).getTimezoneOffset()).toISOString().slice(0, 16);

/** "in 3 days", "in 2 hours", and within the hour "4:05". @param {number} ms */
export function timeLeft(ms) {
  const seconds = Math.max(0, Math.ceil(ms / 1000));
  if (seconds >= DAY) return relative.format(Math.round(seconds / DAY), "day");
  if (seconds >= HOUR) return relative.format(Math.round(seconds / HOUR), "hour");
  return `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, "0")}`;
}

/** @param {number} now by the server's clock */
export function showCountdowns(now) {
  for (const each of document.querySelectorAll("[data-until]")) {
    const text = timeLeft(Number(each.getAttribute("data-until")) - now);
    if (each.textContent !== text) each.textContent = text;
  }
}
