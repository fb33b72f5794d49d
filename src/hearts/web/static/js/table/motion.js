/** How long things take, and how cards travel. */

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const EASE = "cubic-bezier(0.22, 0.8, 0.3, 1)";

let stretch = 1;

/** @param {number} factor Multiplies every duration from now on; 0 drops them all. */
export function setTempo(factor) {
  stretch = factor;
}

export const cardsTravel = () => stretch > 0 && !stillness.matches;

/** @param {number} milliseconds At normal speed. */
export async function rest(milliseconds) {
  if (stretch > 0 && !document.hidden) {
    await new Promise((resolve) => setTimeout(resolve, milliseconds * stretch));
  }
}

/**
 * Waits on a timer, since a hidden tab does not finish its animations.
 * @param {Element} element
 * @param {Keyframe[]} keyframes
 * @param {number} duration
 * @param {number} delay
 * @param {FillMode} fill
 */
async function animate(element, keyframes, duration, delay, fill) {
  if (!cardsTravel()) return;
  element.animate(keyframes, {
    duration: duration * stretch,
    delay: delay * stretch,
    easing: EASE,
    fill,
  });
  await rest(duration + delay);
}

/**
 * The transform that lays an element over a rectangle.
 * @param {Element} element
 * @param {DOMRect} there
 */
function over(element, there) {
  const here = element.getBoundingClientRect();
  const x = there.x + there.width / 2 - (here.x + here.width / 2);
  const y = there.y + there.height / 2 - (here.y + here.height / 2);
  return `translate(${x}px, ${y}px) scale(${there.width / (here.width || 1)})`;
}

/**
 * Moves an element that is already in its place as if it came from elsewhere.
 * @param {Element} element
 * @param {DOMRect} from
 * @param {{fade?: boolean, delay?: number}} [how]
 */
export function arrive(element, from, { fade = false, delay = 0 } = {}) {
  const keyframes = [
    { transform: over(element, from), opacity: fade ? 0 : 1 },
    { opacity: 1, offset: 0.3 },
    { transform: "none", opacity: 1 },
  ];
  return animate(element, keyframes, 340, delay, "backwards");
}

/**
 * Sends an element away. It stays out of sight until it is removed.
 * @param {Element} element
 * @param {DOMRect} to
 * @param {number} [delay]
 */
export function depart(element, to, delay = 0) {
  const keyframes = [
    { transform: "none", opacity: 1 },
    { opacity: 1, offset: 0.75 },
    { transform: over(element, to), opacity: 0 },
  ];
  return animate(element, keyframes, 380, delay, "forwards");
}

/**
 * A shake of the head.
 * @param {Element} element
 */
export function shake(element) {
  const keyframes = [0, -5, 5, -3, 0].map((x) => ({ transform: `translateX(${x}px)` }));
  return animate(element, keyframes, 320, 0, "none");
}

/**
 * Draws the eye to something that changed.
 * @param {Element} element
 */
export function pulse(element) {
  const keyframes = [1, 1.3, 1].map((scale) => ({ transform: `scale(${scale})` }));
  return animate(element, keyframes, 600, 0, "none");
}
