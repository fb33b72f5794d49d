/** One hand's cards. They keep their identity, and so their focus, from value to value. */

import { arrange, el, preventFlings } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { rowCapacity, upperRow } from "./rows.js";

/** @import { BoardConfig, BoardSeat } from "./types.js" */

const SLACK_PX = 12;
const THROW_PX = 56;

/** @type {Record<string, {back?: boolean, playable?: boolean, fromEnd?: boolean} | undefined>} */
const KEYS = {
  ArrowLeft: { back: true },
  ArrowRight: {},
  ArrowUp: { back: true, playable: true },
  ArrowDown: { playable: true },
  Home: { fromEnd: true },
  End: { back: true, fromEnd: true },
};

/**
 * @param {BoardConfig} config @param {boolean} atBottom
 * @param {(card: string, tag: "span" | "button") => HTMLElement} faceOf
 */
export function createHand({ onTap, ids, handHelp }, atBottom, faceOf) {
  const element = el("div", { id: ids && atBottom && "hand", class: "hand", tabindex: -1 });
  const buttons = () => [...element.querySelectorAll("button")];
  let byFinger = false;
  let capacity = rowCapacity(0, 0);

  element.addEventListener("pointerdown", ({ pointerType }) => {
    byFinger = pointerType === "touch";
  });
  element.addEventListener("click", ({ target, detail: clicks }) => {
    const card = target instanceof HTMLButtonElement && target.dataset.card;
    // No count means a key or a screen reader. A mouse's double click is one choice.
    const touch = byFinger && clicks > 0;
    if (card && (touch || clicks < 2)) onTap?.(card, { touch });
  });
  element.addEventListener("focusin", ({ target }) => target !== element && makeTabStop(target));
  element.addEventListener("keydown", (event) => {
    const modified = event.ctrlKey || event.metaKey || event.altKey;
    if (!modified && buttons().length > 0 && moveFocus(event.key)) event.preventDefault();
  });
  letCardsBeDragged(element, (card) => onTap?.(card, { touch: false }));

  /** @param {unknown} stop */
  function makeTabStop(stop) {
    for (const button of buttons()) button.tabIndex = button === stop ? 0 : -1;
  }

  function focus() {
    (buttons().find((button) => button.tabIndex === 0) ?? element).focus({ preventScroll: true });
  }

  /** Along the hand, wrapping round. @param {string} key */
  function moveFocus(key) {
    const how = KEYS[key];
    if (!how) return false;
    const line = how.back ? buttons().reverse() : buttons();
    const from = how.fromEnd ? -1 : line.findIndex((button) => button.matches(":focus"));
    const onward = [...line.slice(from + 1), ...line.slice(0, from + 1)];
    onward.find((button) => !(how.playable && button.classList.contains("darkened")))?.focus();
    return true;
  }

  /** @param {BoardSeat} seat @param {boolean} passing */
  function draw({ hand, tappable, name }, passing) {
    const cards = Array.isArray(hand) ? hand : [];
    const wasEmpty = element.childElementCount === 0;
    const before = buttons();
    const stop = before.findIndex((button) => button.tabIndex === 0);
    const hadFocus = element.contains(document.activeElement);
    const faces = cards.map((card) => faceOf(card, tappable ? "button" : "span"));
    arrange(element, faces);
    element.setAttribute("role", tappable ? "toolbar" : "group");
    element.setAttribute("aria-label", tappable && atBottom ? t("Your cards") : name);
    if (tappable && handHelp) element.setAttribute("aria-describedby", handHelp);

    element.style.setProperty("--count", `${cards.length}`);
    layOut();
    if (wasEmpty && atBottom && cards.length > 0) fit();
    for (const face of faces) {
      const selected = face.classList.contains("selected");
      if (tappable && (passing || selected)) face.setAttribute("aria-pressed", `${selected}`);
      else face.removeAttribute("aria-pressed");
    }
    const heir = faces.includes(before[stop])
      ? before[stop]
      : faces[Math.min(Math.max(stop, 0), faces.length - 1)];
    makeTabStop(heir);
    if (hadFocus && document.activeElement !== (heir ?? element)) focus();
  }

  const cards = () => /** @type {HTMLElement[]} */ ([...element.children]);

  function layOut() {
    const faces = cards();
    const codes = faces.map(({ dataset }) => dataset.card ?? "");
    const split = upperRow(codes, capacity);
    for (const [index, face] of faces.entries()) position(face, index, faces.length, split);
  }

  /** Spreads the cards over the width that the hand has now. */
  function fit() {
    const width = element.offsetWidth;
    capacity = rowCapacity(width, cards()[0]?.offsetWidth ?? 0);
    element.style.setProperty("--hand-width", `${width}px`);
    layOut();
  }

  return { element, cards, draw, fit, focus, moveFocus };
}

/**
 * Gives the style sheet a card's place both in one row and in two; it picks by the screen.
 * @param {HTMLElement} face @param {number} index @param {number} count @param {number} split
 */
function position(face, index, count, split) {
  const upper = index < split;
  const inRow = upper ? split : count - split;
  const properties = {
    "--offset": index - (count - 1) / 2,
    "--gaps": Math.max(count - 1, 1),
    "--row-offset": (upper ? index : index - split) - (inRow - 1) / 2,
    "--row-gaps": Math.max(split, count - split, 2) - 1,
    "--upper": upper ? 1 : split ? 0 : 0.4,
  };
  for (const [name, value] of Object.entries(properties)) face.style.setProperty(name, `${value}`);
}

/**
 * A card can be pushed up out of the hand: by a finger, only where the style sheet says that the
 * same stroke does not scroll.
 * @param {HTMLElement} hand @param {(card: string) => void} onThrow
 */
function letCardsBeDragged(hand, onThrow) {
  preventFlings(hand, () => hand.querySelector(".dragged") !== null);
  hand.addEventListener("pointerdown", (down) => {
    const card = down.target;
    if (!(card instanceof HTMLButtonElement) || !down.isPrimary || down.button !== 0) return;
    if (down.pointerType !== "mouse" && getComputedStyle(card).touchAction !== "pinch-zoom") return;
    const drag = new AbortController();
    const options = { signal: drag.signal };
    const rise = (/** @type {PointerEvent} */ event) => down.clientY - event.clientY;

    /** @param {PointerEvent} event */
    const follow = (event) => {
      if (rise(event) > SLACK_PX) card.classList.add("dragged");
      if (!card.classList.contains("dragged")) return;
      const across = event.clientX - down.clientX;
      card.style.transform = `translate(${across}px, ${-Math.max(rise(event), 0)}px)`;
    };

    /** @param {PointerEvent} event */
    const release = (event) => {
      drag.abort();
      if (!card.classList.contains("dragged")) return;
      // The click that ends a mouse's drag is not a second choice.
      const swallow = (/** @type {Event} */ click) => click.stopPropagation();
      hand.addEventListener("click", swallow, true);
      setTimeout(() => hand.removeEventListener("click", swallow, true));
      if (event.type === "pointerup" && rise(event) > THROW_PX) onThrow(card.dataset.card ?? "");
      card.classList.remove("dragged");
      card.style.transform = "";
    };

    addEventListener("pointermove", follow, options);
    addEventListener("pointerup", release, options);
    addEventListener("pointercancel", release, options);
  });
}
