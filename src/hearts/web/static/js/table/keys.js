/** The keyboard: moving along the hand, shortcuts, and keys that read the table out. */

import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { preference } from "../lib/settings.js";
import { board } from "./board.js";
import { clearChoice, confirmPass } from "./moves.js";
import { announce } from "./notices.js";
import { openSheet } from "./sheet.js";
import { shownState, view } from "./view.js";
import { handInWords, scoreInWords, trickInWords } from "./wording.js";

/** Presses a button of the table, if it is on offer. @param {string} name */
const press = (name) => () => {
  const button = document.getElementById(`${name}-button`);
  if (button && !button.hidden) button.click();
};

/** @type {Record<string, [string, () => void]>} */
const LETTERS = {
  P: [t("Confirm the pass"), confirmPass],
  H: [t("Read out your cards"), () => announce(handInWords(shownState()))],
  T: [t("Read out the trick"), () => announce(trickInWords(shownState()))],
  S: [t("Read out the score"), () => announce(scoreInWords(shownState()))],
  L: [t("Last trick"), press("last-trick")],
  I: [t("Hint"), press("hint")],
  U: [t("Take back a move"), press("take-back")],
  C: [t("Card counter"), press("counter")],
  M: [t("Sounds on or off"), press("sound")],
  "?": [t("This list"), showKeys],
};

/** @param {KeyboardEvent} event */
export function onKey(event) {
  const playing = view.state && !["waiting", "closed"].includes(view.state.phase);
  const modified = event.ctrlKey || event.metaKey || event.altKey;
  if (!playing || modified || event.defaultPrevented || document.querySelector("dialog[open]"))
    return;
  // Holding Enter must not play card after card.
  if (event.repeat && event.key === "Enter") return event.preventDefault();
  if (board.moveFocus(event.key)) return event.preventDefault();
  const letter = preference("shortcuts") ? LETTERS[event.key.toUpperCase()] : undefined;
  const run = event.key === "Escape" ? clearChoice : letter?.[1];
  if (!run) return;
  event.preventDefault();
  run();
}

export function showKeys() {
  const rows = [
    ["← →", t("Move along your cards")],
    ["↑ ↓", t("Move to a card that you can play")],
    [t("Enter"), t("Play, queue or choose the card")],
    ["Esc", t("Put chosen cards back")],
    ...Object.entries(LETTERS).map(([key, [meaning]]) => [key, meaning]),
  ];
  const list = rows.flatMap(([key, meaning]) => [
    el("dt", {}, el("kbd", {}, key)),
    el("dd", {}, meaning),
  ]);
  openSheet("keys", { title: t("Keyboard"), body: [el("dl", { class: "key-list" }, list)] });
}
