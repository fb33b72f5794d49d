/** A table of the right size: fewer seats when a friend never comes, one more when another does. */

import { askForSeat, extraTerms, isAsking, mayAskForSeat } from "../company/extra-seat.js";
import { showRefusal } from "../lib/api.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { PLAYERS } from "../lib/words.js";
import { nameField } from "../options/player.js";
import { isolated, setText, showText } from "./text.js";

/** @import { State } from "../table/types.js" */
/** @import { Room, RoomView } from "./room.js" */

/**
 * Whether a change to this many seats would leave none to wait for. Free seats and bots go first.
 * @param {State} state @param {number} players
 */
export function wouldStart({ seats }, players) {
  const people = seats.filter((seat) => seat && !seat.bot);
  const fills = people.length <= players && players <= seats.filter(Boolean).length;
  return fills && !people.some((seat) => seat?.held);
}

/** The host's way to start without the missing players, and with no bot for them. @param {Room} room */
export function fewerPart(room) {
  let rules = {};
  const element = el("button", {
    class: "button",
    onclick: () => room.send("PATCH", "", { rules }),
  });
  return {
    element,
    /** @param {RoomView} view */
    update({ state, format, hosting }) {
      const players = state.seats.filter(Boolean).length;
      const friendly = !format.public && !state.options.stake;
      const offered =
        hosting && friendly && players >= PLAYERS.lowest && wouldStart(state, players);
      rules = { ...state.options.rules, players, partners: false };
      const label = state.pairs
        ? t("Play with just %(num)s, without partners", { num: players })
        : t("Play with just %(num)s", { num: players });
      showText(element, offered && label);
    },
  };
}

/** A friend who finds every seat spoken for asks for one more, and the host answers. @param {Room} room */
export function extraSeatPart(room) {
  let asker = "";
  const name = nameField();
  const words = el("p", { role: "status" });
  const terms = el("p", { class: "hint" });
  const button = (/** @type {() => unknown} */ onclick, classes = "") =>
    el("button", { class: `button ${classes}`, onclick });
  const ask = button(() => askForSeat(name).then(room.reconnect, showRefusal), "primary");
  const agree = button(() => room.send("PUT", "/extra-seat", { asker }), "primary");
  const drop = button(() => room.send("DELETE", "/extra-seat"));
  const buttons = el("div", { class: "row" }, ask, agree, drop);
  const element = el("div", { class: "stack waiting-extra" }, words, terms, buttons);
  return {
    element,
    /** @param {RoomView} view */
    update({ state, format, hosting, heldSeat }) {
      const request = hosting ? state.extra_asker : undefined;
      const asking = isAsking(state);
      const mayAsk = heldSeat === null && mayAskForSeat(state, format);
      asker = request?.id ?? "";
      element.hidden = !request && !asking && !mayAsk;
      if (!mayAsk) name.element.remove();
      else if (!name.element.isConnected) buttons.before(name.element);
      setText(
        words,
        request
          ? t("%(name)s would like to play too.", { name: isolated(request.name) })
          : asking
            ? t("Waiting for the host's answer.")
            : t("The table is full, but the host can add a seat."),
      );
      showText(terms, Boolean(request) && extraTerms(state));
      showText(ask, mayAsk && t("Ask for a seat"));
      showText(agree, Boolean(request) && t("Add a seat"));
      showText(drop, request ? t("Say no") : asking && t("Cancel"));
    },
  };
}
