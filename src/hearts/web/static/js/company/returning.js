/** Whoever comes back to the page takes over from the bot, with no tap. */

import { Refusal } from "../lib/api.js";
import { t } from "../lib/i18n.js";
import { notify } from "../table/notices.js";
import { call } from "../table/page.js";
import { isUnderway, ownSeat } from "../table/state.js";
import { view, watch } from "../table/view.js";

/** @import { RollCall } from "../table/view.js" */

/** A shorter break in the connection is no sign that anyone has come back to the screen. */
const LONG_BREAK_MS = 10_000;

export function takeOverOnReturn() {
  let returned = true;
  let offlineSince = Infinity;
  /** A pong from before the return, whose state may be old. @type {RollCall | null} */
  let stale = null;

  function noteReturn() {
    returned = true;
    stale = view.roll;
  }

  async function takeOver() {
    try {
      await call("POST", "/back");
      notify(t("A bot took your seat while you were away. It is yours again."));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      noteReturn();
    }
  }

  document.addEventListener("visibilitychange", noteReturn);
  watch(() => {
    if (!view.online) offlineSince = Math.min(offlineSince, Date.now());
    if (!view.roll || view.roll === stale || document.hidden) return;
    const isBack = returned || Date.now() - offlineSince >= LONG_BREAK_MS;
    returned = false;
    offlineSince = Infinity;
    const { state } = view.roll;
    const own = ownSeat(state);
    // With a clock, a page left open would cost the others two more timeouts.
    if (isBack && own?.away && !own.left && !state.options.clock && isUnderway(state)) {
      void takeOver();
    }
  });
}
