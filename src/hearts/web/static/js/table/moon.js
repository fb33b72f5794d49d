/** The moment after somebody has taken every point. */

import { el } from "../lib/dom.js";
import { announce } from "./notices.js";
import { sound } from "./sound.js";
import { pause } from "./view.js";
import { shotTheMoon } from "./wording.js";

/** @import { State } from "./types.js" */

const STARS = 28;

/** @param {State} state @param {number} seat @param {boolean} [sun] */
export async function celebrateMoon(state, seat, sun) {
  const stars = Array.from({ length: sun ? 0 : STARS }, () => {
    const star = el("i");
    star.style.left = `${Math.random() * 100}%`;
    star.style.top = `${Math.random() * 100}%`;
    star.style.animationDelay = `${Math.random()}s`;
    return star;
  });
  const text = shotTheMoon(state, seat, sun);
  const sky = el("div", { class: sun ? "night day" : "night", "aria-hidden": true }, stars, [
    el("div", { class: "full-moon" }),
    el("p", {}, text),
  ]);
  document.body.append(sky);
  announce(text);
  sound("fanfare");
  await Promise.race([pause(2600), new Promise((skip) => sky.addEventListener("click", skip))]);
  sky.remove();
}
