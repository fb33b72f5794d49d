/** Telling the player something: in the prompt, and to screen readers through a live region. */

import { Refusal } from "../lib/api.js";
import { byId, el, toast } from "../lib/dom.js";
import { update, view } from "./view.js";

const LINES_KEPT = 12;
const NOTICE_MS = 6000;

let noticeTimer = 0;

/** Each line is a new node, so that lines in quick succession are all read. @param {string} text */
export function announce(text) {
  const region = byId("announcer");
  region.append(el("p", {}, text));
  if (region.childElementCount > LINES_KEPT) region.firstElementChild?.remove();
}

/** Answers the player in the prompt, for a few seconds. @param {string} notice */
export function notify(notice) {
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => view.notice === notice && update({ notice: null }), NOTICE_MS);
  update({ notice });
  // A sheet covers the prompt, and silences the live region.
  if (document.querySelector("dialog[open]")) toast(notice);
  else announce(notice);
}

/** Puts a refusal in the prompt. @param {unknown} error */
export function notifyRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
  notify(error.message);
}
