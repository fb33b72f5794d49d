/** Icons and faces from the table's sprite. All are decoration beside words. */

import { el, svg } from "./dom.js";

/** @import { State } from "../table/types.js" */

const SPRITE = new URL("../../table.svg", import.meta.url).pathname;

/** @param {string} name @param {string} [className] */
export const spriteIcon = (name, className = "icon") =>
  svg("svg", { class: className, "aria-hidden": true }, svg("use", { href: `${SPRITE}#${name}` }));

/** A robot for a bot, an initial for a person. @param {State} state @param {number} seat */
export function avatar(state, seat) {
  const holder = state.seats[seat];
  const face = holder?.bot
    ? spriteIcon(`bot-${seat}`, "robot")
    : el("b", {}, [...(holder?.name ?? "?")][0]);
  return el("span", { class: `avatar avatar-${seat}`, "aria-hidden": true }, face);
}
