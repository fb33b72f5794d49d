/** The modal panel in which scores, settings and the like appear. */

import { showRefusal } from "../lib/api.js";
import { el, raiseToast } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { spriteIcon } from "../lib/icons.js";
import { shownState, watch } from "./view.js";

/** @import { Child } from "../lib/dom.js" */
/** @import { State } from "./types.js" */

/**
 * @typedef {object} Contents
 * @property {string} title
 * @property {Child[]} body
 * @property {Child[]} [actions] These stay in sight when the body scrolls.
 * @property {string} [summary] Read out on opening.
 * @property {(state: State) => void} [draw] Called now and on every change, while open.
 */

/** @param {string} name Opening a sheet replaces any of the same name. @param {Contents} contents */
export function openSheet(name, { title, body, actions = [], summary, draw }) {
  closeSheet(name);
  const id = `${name}-sheet`;
  const close = () => dialog.close();
  const dialog = el(
    "dialog",
    {
      id,
      class: "sheet",
      "aria-labelledby": `${id}-title`,
      "aria-describedby": summary && `${id}-summary`,
    },
    el(
      "div",
      { class: "sheet-head" },
      el("h2", { id: `${id}-title` }, title),
      el("button", { class: "button quiet", "aria-label": t("Close"), onclick: close }, [
        spriteIcon("close"),
      ]),
    ),
    summary && el("p", { id: `${id}-summary`, hidden: true }, summary),
    el("div", { class: "sheet-body stack", tabindex: 0, role: "group", "aria-label": title }, body),
    actions.some(Boolean) && el("div", { class: "sheet-actions" }, actions),
  );
  // Both ends of the click, so that a tap begun on a card cannot dismiss a sheet that just opened.
  let pressedOutside = false;
  dialog.addEventListener("pointerdown", ({ target }) => {
    pressedOutside = target === dialog;
  });
  dialog.addEventListener("click", ({ target }) => pressedOutside && target === dialog && close());
  const stopWatching = draw && watch(draw);
  /** @type {Promise<void>} */
  const closed = new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      stopWatching?.();
      dialog.remove();
      resolve();
    });
  });
  document.body.append(dialog);
  draw?.(shownState());
  dialog.showModal();
  raiseToast();
  return { close, closed };
}

/** @param {string} name */
export function closeSheet(name) {
  const dialog = document.getElementById(`${name}-sheet`);
  if (!(dialog instanceof HTMLDialogElement)) return;
  dialog.close();
  dialog.remove();
}

/**
 * A button that ignores further presses until its work is done.
 * @param {string} label @param {() => unknown} work @param {string} [classes]
 */
export function sheetButton(label, work, classes = "") {
  let busy = false;
  const press = async () => {
    if (busy) return;
    busy = true;
    try {
      await work();
    } catch (error) {
      showRefusal(error);
    } finally {
      busy = false;
    }
  };
  const autofocus = classes.includes("primary");
  return el(
    "button",
    { class: `button ${classes}`, type: "button", autofocus, onclick: press },
    label,
  );
}

/** A line that fills when the server answers. @param {() => Promise<string>} load */
export function loadingLine(load) {
  const line = el("p", { class: "callout", role: "status" }, "…");
  load().then(
    (text) => line.replaceChildren(text),
    (error) => {
      line.remove();
      showRefusal(error);
    },
  );
  return line;
}
