/** Building elements. Text is always inserted as text. */

import { sitePath } from "./paths.js";

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => void)>} Attributes */

/**
 * `onclick: fn` adds a listener. Attributes and children that are false or null are left out,
 * except that `aria-` attributes spell out true and false.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...(Child | Child[])} children
 */
export function el(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {...(Child | Child[])} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** More letters in a row are not read as a word, and may break anywhere. */
const LONGEST_WORD = 14;

/**
 * A name, with `--letters`, the length of its longest word, by which a style sheet can fit it.
 * @param {string} name @param {Attributes} [attributes]
 */
export function nameTag(name, attributes) {
  const tag = el("bdi", attributes, name);
  const lengths = name.split(/[\s-]/).map((word) => [...word].length);
  const letters = Math.max(1, ...lengths);
  tag.style.setProperty("--letters", `${letters}`);
  tag.classList.toggle("run-on", letters > LONGEST_WORD);
  return tag;
}

/** A line icon. @param {string} path on a grid of 24 */
export const icon = (path) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true },
    svg("path", { d: path }),
  );

/**
 * @template {Element} E
 * @param {E} element @param {Attributes} attributes @param {(Child | Child[])[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value == null) continue;
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (typeof value !== "boolean" || name.startsWith("aria-"))
      element.setAttribute(
        name,
        /^(href|src|action)$/.test(name) ? sitePath(`${value}`) : `${value}`,
      );
    else element.toggleAttribute(name, value);
  }
  for (const child of children.flat()) {
    if (child != null && child !== false)
      element.append(child instanceof Node ? child : `${child}`);
  }
  return element;
}

/** An element that the page's template promises. @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/** @type {HTMLElement | null} */
let shownToast = null;

/** Shows a message for long enough to read it, and announces it. @param {string} message */
export function toast(message) {
  const shown = el("p", { class: "toast" }, message);
  const expire = () => {
    shown.remove();
    if (shownToast === shown) shownToast = null;
  };
  shownToast?.remove();
  shownToast = shown;
  raiseToast();
  setTimeout(expire, 3000 + 50 * message.length);
}

/** An open dialog covers and silences the rest of the page, so the top one shows the message. */
export function raiseToast() {
  if (!shownToast) return;
  document.querySelector("dialog > .toasts")?.remove();
  const dialog = [...document.querySelectorAll("dialog[open]")].pop();
  if (!dialog) return byId("toasts").append(shownToast);
  dialog.append(el("div", { class: "toasts", role: "alert" }, shownToast));
  dialog.addEventListener("close", raiseToast);
}

/** Adds a style sheet once. @param {URL} url @returns {Promise<unknown>} */
export function loadStyles({ href }) {
  if (document.querySelector(`link[href="${href}"]`)) return Promise.resolve();
  return new Promise((done) => {
    document.head.append(el("link", { rel: "stylesheet", href, onload: done, onerror: done }));
  });
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Rebuilds an element's children only when the facts behind them change, so that focus, hover
 * and running animations survive.
 * @param {Element} element @param {unknown} facts
 * @param {() => (Node | string | false | null | undefined)[]} build
 */
export function renderIfChanged(element, facts, build) {
  const key = JSON.stringify(facts);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren(...build().flatMap((child) => (child ? [child] : [])));
}

/**
 * Chromium takes a quick drag for a fling even where `touch-action` lets nothing scroll, and then
 * swallows the next tap as the one that stops it. Claiming the finger's moves prevents that.
 * @param {HTMLElement} area @param {() => boolean} isDragging
 */
export function preventFlings(area, isDragging) {
  const claim = (/** @type {TouchEvent} */ move) => {
    if (move.cancelable && move.touches.length === 1 && isDragging()) move.preventDefault();
  };
  area.addEventListener("touchmove", claim, { passive: false });
}

/** Makes these an element's children, moving none that is in its place. @param {Element} parent @param {Element[]} wanted */
export function arrange(parent, wanted) {
  for (const child of [...parent.children]) if (!wanted.includes(child)) child.remove();
  for (const [index, child] of wanted.entries()) {
    const there = parent.children[index] ?? null;
    if (there !== child) parent.insertBefore(child, there);
  }
}
