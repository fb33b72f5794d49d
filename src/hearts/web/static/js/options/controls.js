/** Form controls that are built once and then read and set, so that they keep their focus. */

import { el } from "../lib/dom.js";

/**
 * @template T
 * @typedef {{element: HTMLElement, get(): T, set(value: T): void}} Control
 */

let made = 0;

/** An id that no other control has. */
export const newId = () => `control-${++made}`;

/**
 * One of a few values, each with a label and perhaps a note that shows while it is chosen.
 * @template T
 * @param {string} legend
 * @param {[value: T, label: string, note?: string][]} choices
 * @returns {Control<T> & {wished(): T, allow(allowed: (value: T) => boolean, otherwise: T): void}}
 */
export function choice(legend, choices) {
  const name = newId();
  /** The last value picked, which comes back when it is allowed again. */
  let wish = choices[0][0];
  const inputs = choices.map(([value]) =>
    el("input", { type: "radio", name, onchange: () => set(value) }),
  );
  const note = el("p", { id: name, class: "hint" });
  const tiles = choices.map(([, label], at) => el("label", {}, inputs[at], el("span", {}, label)));
  const chosen = () => choices[inputs.findIndex((input) => input.checked)];

  /** @param {T} value */
  function set(value) {
    check(value);
    wish = chosen()[0];
  }

  /** @param {T} value one that is not on offer leaves the choice as it is */
  function check(value) {
    const input = inputs[choices.findIndex(([candidate]) => candidate === value)];
    if (input) input.checked = true;
    note.textContent = chosen()[2] ?? "";
    note.hidden = !note.textContent;
  }

  check(wish);
  return {
    element: el(
      "fieldset",
      { "aria-describedby": name },
      el("legend", {}, legend),
      el("div", { class: "choices" }, tiles),
      note,
    ),
    get: () => chosen()[0],
    wished: () => wish,
    set,
    allow(allowed, otherwise) {
      for (const [at, [value]] of choices.entries()) inputs[at].disabled = !allowed(value);
      check(allowed(wish) ? wish : otherwise);
    },
  };
}

/** @param {string} label @returns {Control<boolean>} */
export function toggle(label) {
  const input = el("input", { type: "checkbox" });
  return {
    element: el("label", { class: "check" }, input, label),
    get: () => input.checked,
    set(value) {
      input.checked = value === true;
    },
  };
}
