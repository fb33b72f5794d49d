/** The table's options: controls for the host, and a summary for everyone else. */

import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { chips, clockText, houseRules } from "../lib/words.js";
import { ask } from "../options/dialog.js";
import * as fields from "../options/fields.js";
import { houseRulesField } from "../options/house-rules.js";
import { payouts } from "../options/stake.js";
import { wouldStart } from "./size.js";

/** @import { Room, RoomView } from "./room.js" */
/** @import { Options, State } from "../table/types.js" */

/** @param {Room} room */
export function optionsPart(room) {
  const controls = {
    level: fields.levelField(),
    clock: fields.clockField(),
    pace: fields.paceField(),
    hints: fields.hintsField(),
    rules: houseRulesField(),
  };
  const form = el("div", { class: "options" });
  for (const [name, control] of Object.entries(controls)) {
    form.append(control.element);
    control.element.addEventListener("change", () =>
      control === controls.rules
        ? changeRules()
        : room.send("PATCH", "", { [name]: control.get() }),
    );
  }
  /** @type {State} */
  let shown;

  /** A table starts as soon as it is full, so a size that would fill it is asked about first. */
  function changeRules() {
    const rules = controls.rules.get();
    const send = async () => {
      if (await room.send("PATCH", "", { rules })) controls.rules.remember();
    };
    if (!wouldStart(shown, Number(rules.players))) return send();
    const note = el("p", {}, t("Every seat would be filled, so the cards are dealt at once."));
    const title = t("Start now with %(num)s players?", { num: Number(rules.players) });
    const dialog = ask(title, note, t("Deal the cards"), send);
    dialog.addEventListener("close", () => controls.rules.set(shown.options.rules));
  }

  const summary = el("ul", { class: "waiting-summary" });
  const price = el("div", { class: "payouts" });
  const title = el("h2", {}, t("This game"));

  return {
    element: el("section", { class: "panel stack waiting-terms" }, title, price, summary, form),
    /** @param {RoomView} view */
    update({ state, format, hosting, sending }) {
      shown = state;
      const { options } = state;
      const { stake } = options;
      // A visitor sees the payouts beside the button that seats them.
      price.hidden = !stake || state.seat === null;
      if (stake && !price.firstChild) {
        price.append(
          el("strong", {}, t("Stake: %(chips)s", { chips: chips(stake) })),
          payouts(stake),
        );
      }
      summary.hidden = hosting;
      summary.replaceChildren(
        ...phrases(options, format.matched).map((phrase) => el("li", {}, phrase)),
      );
      form.hidden = !hosting;
      // An answer to an earlier change must not undo a later one on screen.
      if (sending) return;
      for (const [name, control] of Object.entries(controls)) {
        control.set(/** @type {never} */ (Reflect.get(options, name)));
      }
      const friendly = !format.public && !stake;
      controls.level.allow((level) => !stake || fields.playsForStakes(level), "strong");
      controls.clock.allow((seconds) => friendly || seconds !== null, fields.USUAL_CLOCK);
      controls.hints.element.hidden = controls.rules.element.hidden = !friendly;
    },
  };
}

/** @param {Options} options @param {boolean} matched */
function phrases({ rules, clock, hints }, matched) {
  const changes = houseRules(rules);
  return [
    ...(changes.length ? changes : [t("Standard rules, to 100 points")]),
    clockText(clock),
    ...(hints ? [t("Players may ask for hints")] : []),
    ...(matched ? [t("Rated, if another person joins")] : []),
  ];
}
