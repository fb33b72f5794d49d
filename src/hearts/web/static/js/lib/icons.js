/** Icons and faces from the table's sprite. All are decoration beside words. */

import { el, svg } from "./dom.js";

const SPRITE = new URL("../../table.svg", import.meta.url).pathname;

/** @param {string} name @param {string} [className] */
export const spriteIcon = (name, className = "icon") =>
  svg("svg", { class: className, "aria-hidden": true }, svg("use", { href: `${SPRITE}#${name}` }));

/** The badge on a winning card. */
export const crown = () => el("span", { class: "crown" }, spriteIcon("crown"));

/**
 * A robot for a bot, an initial for a person.
 * @param {number} seat @param {{name?: string | null, bot?: unknown, program?: boolean} | null} holder
 */
export function avatar(seat, holder) {
  const face =
    holder?.bot || holder?.program
      ? spriteIcon(`bot-${seat}`, "robot")
      : el("b", {}, [...(holder?.name ?? "?")][0]);
  return el("span", { class: `avatar avatar-${seat}`, "aria-hidden": true }, face);
}
