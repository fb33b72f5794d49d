/** Says what the others have changed, since the last state on screen. */

import { t } from "../lib/i18n.js";
import { clockText } from "../lib/words.js";
import { announce, notify } from "../table/notices.js";
import { queue } from "../table/page.js";
import { closeSheet } from "../table/sheet.js";
import { sound } from "../table/sound.js";
import { isUnderway } from "../table/state.js";
import { view } from "../table/view.js";
import { nameOf } from "../table/wording.js";
import { cameFromSmaller, isAsking } from "./extra-seat.js";
import { holdUpPrompt, hostingNote, offersClock } from "./hold-ups.js";
import { requestText, withdrew } from "./seats.js";

/** @import { State } from "../table/types.js" */

/** @type {State | null} */
let shown = null;
let lastOffer = "";

/** @param {State} state */
export function tellNews(state) {
  const before = shown;
  shown = state;
  if (!isUnderway(state)) return;
  // The score sheet would wait to be dismissed, while the new clock ran behind it.
  if (queue.latest?.options.clock && !state.options.clock) closeSheet("deal");
  announceOffer(state);
  // The last to follow never sees the waiting room, which says why.
  if (cameFromSmaller(state)) return notify(t("A seat was added, so this is a new game."));
  if (!before || !isUnderway(before)) return;

  const request = requestText(state);
  if (request && request !== requestText(before)) {
    announce(request);
    sound("chat");
  }
  // News of the table would hide the request, beside the button that answers it.
  const news = aboutSeat(before, state) || (!request && aboutTable(before, state));
  if (news) return notify(news);
  const stoodIn = state.seats.findIndex(
    (holder, seat) => holder?.away && !holder.left && !before.seats[seat]?.away,
  );
  const clock = !state.options.clock && offersClock(state);
  if (clock && stoodIn >= 0 && stoodIn !== state.seat && !state.seats[stoodIn]?.joining) {
    const notice = t("A bot plays for %(name)s.", { name: nameOf(state, stoodIn) });
    view.followUp = { notice, action: clock };
    notify(notice);
  }
}

/** The prompt is not a live region, and its button comes with no move. @param {State} state */
function announceOffer(state) {
  const { headline, detail, action } = holdUpPrompt(state, {}) ?? {};
  const offer = action ? `${headline} ${action.label}` : "";
  if (action && offer !== lastOffer) {
    announce([headline, detail, action.label].filter(Boolean).join(". "));
  }
  lastOffer = offer;
}

/** @param {State} before @param {State} state */
function aboutSeat(before, state) {
  if (state.seat !== null) {
    const name = state.seats[state.seat]?.joining;
    const isNew = name && !before.seats[state.seat]?.joining;
    return isNew && t("%(name)s takes your seat at the next deal.", { name });
  }
  if (state.joining !== null && before.joining === null) announce(t("You join at the next deal."));
  if (isAsking(before) && !isAsking(state) && !withdrew()) return t("The host did not add a seat.");
  const wanted = before.asking ?? before.joining;
  if (wanted === null || (state.asking ?? state.joining) !== null || withdrew()) return null;
  return t("The seat stays with %(name)s.", { name: nameOf(state, wanted) });
}

/** @param {State} before @param {State} state */
function aboutTable(before, state) {
  const { clock } = state.options;
  if (clock !== before.options.clock) {
    return t("From now on: %(clock)s.", { clock: clockText(clock).toLowerCase() });
  }
  if (state.host === before.host || state.host === null) return null;
  const inherited = state.host === state.seat && before.absent_host === null;
  return hostingNote(state) ?? (inherited && t("You are now the host."));
}
