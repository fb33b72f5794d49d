/** Changing an element only when needed: a live region repeats whatever is written to it. */

/** @param {HTMLElement} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Shows an element with this text, or hides it if there is none.
 * @param {HTMLElement} element @param {string | false} text */
export function showText(element, text) {
  element.hidden = !text;
  if (text) setText(element, text);
}

/** Keeps a right-to-left name from reordering the sentence around it. @param {string | null} name */
export const isolated = (name) => `\u2068${name}\u2069`;
