/** How long things take, and how cards travel. */

const EASE = "cubic-bezier(0.22, 0.8, 0.3, 1)";

/** @param {() => number} tempo Multiplies every duration; 0 drops them all. */
export function createMotion(tempo) {
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  const isOn = () => tempo() > 0 && !stillness.matches;

  /** @param {number} milliseconds At normal speed. */
  async function pause(milliseconds) {
    if (tempo() > 0 && !document.hidden) {
      await new Promise((resolve) => setTimeout(resolve, milliseconds * tempo()));
    }
  }

  /**
   * Waits on a timer, since a hidden tab does not finish its animations.
   * @param {Element} element @param {Keyframe[]} keyframes @param {number} duration
   * @param {FillMode} [fill]
   */
  async function animate(element, keyframes, duration, fill, delay = 0) {
    if (!isOn()) return;
    const timing = { duration: duration * tempo(), delay: delay * tempo(), easing: EASE, fill };
    element.animate(keyframes, timing);
    await pause(duration + delay);
  }

  return {
    isOn,
    pause,
    /**
     * Moves an element that is already in its place as if it came from elsewhere.
     * @param {Element} element @param {DOMRect} from
     */
    arrive(element, from, { fade = false, delay = 0 } = {}) {
      const keyframes = [
        { transform: over(element, from), opacity: fade ? 0 : 1 },
        { opacity: 1, offset: 0.3 },
        { transform: "none", opacity: 1 },
      ];
      void animate(element, keyframes, 340, "backwards", delay);
    },
    /** Sends an element away, to stay out of sight. @param {Element} element @param {DOMRect} to */
    depart(element, to) {
      const keyframes = [
        { transform: "none", opacity: 1 },
        { opacity: 1, offset: 0.75 },
        { transform: over(element, to), opacity: 0 },
      ];
      return animate(element, keyframes, 380, "forwards");
    },
    /** @param {Element} element */
    shake(element) {
      const keyframes = [0, -5, 5, -3, 0].map((x) => ({ transform: `translateX(${x}px)` }));
      void animate(element, keyframes, 320);
    },
    /** @param {Element} element */
    pulse(element) {
      const keyframes = [1, 1.3, 1].map((scale) => ({ transform: `scale(${scale})` }));
      void animate(element, keyframes, 600);
    },
  };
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
