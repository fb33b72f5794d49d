/** Sitting down, starting and leaving. */

import { el } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { chips } from "../lib/words.js";
import { askName, nameField } from "../options/player.js";
import { balance, payouts } from "../options/stake.js";
import { fewerPart } from "./size.js";
import { setText, showText } from "./text.js";

/** @import { Room, RoomView } from "./room.js" */

/** @param {Room} room */
export function actionsPart(room) {
  const name = nameField();
  const price = el("div", { class: "payouts", hidden: true });
  const sit = el("button", { class: "button primary large", type: "submit" });
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    room.sit();
  };
  const join = el(
    "form",
    { class: "panel stack waiting-join", onsubmit },
    name.element,
    price,
    sit,
  );

  const start = el("button", {
    class: "button primary large",
    onclick: () => room.send("POST", "/start"),
  });
  const note = el("p", { class: "hint" });
  const rename = el("button", { class: "button", onclick: () => askName() }, t("Change my name"));
  const leave = el("button", { class: "button", onclick: room.leave });
  const home = el("a", { class: "button", href: "/" }, t("Home"));
  const more = el("div", { class: "row waiting-more" }, rename, leave, home);

  const fewer = fewerPart(room);

  return {
    join,
    element: el("div", { class: "stack" }, start, fewer.element, note, more),
    saveName: name.save,
    /** @param {RoomView} view */
    update(view) {
      const { state, format, hosting, heldSeat } = view;
      fewer.update(view);
      const seated = state.seat !== null;
      const expected = heldSeat !== null;
      const { stake } = state.options;
      const full = state.seats.every(Boolean);
      join.hidden = seated || state.removed || (full && !expected);
      const again = expected && !format.matched && !state.seats[heldSeat]?.promised;
      setText(sit, again ? t("Play again") : t("Sit down"));
      if (stake && price.hidden) {
        const amount = el("strong", {}, t("Stake: %(chips)s", { chips: chips(stake) }));
        price.append(amount, payouts(stake), balance(stake));
        price.hidden = false;
      }

      const bots = state.seats.filter((seat) => !seat || seat.held).length;
      showText(start, hosting && tn("Start with %(num)s bot", "Start with %(num)s bots", bots));
      showText(
        note,
        !seated && join.hidden && !state.removed
          ? t("Every seat is spoken for. You can stay and watch.")
          : !format.matched && t("The game starts as soon as every seat is filled."),
      );
      leave.hidden = !seated && !expected;
      home.hidden = !leave.hidden || !join.hidden;
      more.hidden = leave.hidden && home.hidden;
      rename.hidden = !seated;
      setText(leave, seated ? t("Leave the table") : t("Give up my seat"));
    },
  };
}
