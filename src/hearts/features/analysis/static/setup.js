/** The cards dealt and the direction of the pass; and, at any time, the totals and house rules. */

import { byId, el, toast } from "../../../web/static/js/lib/dom.js";
import { fill, number } from "../../../web/static/js/lib/i18n.js";
import { houseRulesField } from "../../../web/static/js/options/house-rules.js";
import { createDeck, toggled } from "./deck.js";
import { enable, onPress, SIZES, seatsFrom, WORDS } from "./page.js";

/** @import { Deal } from "./page.js" */
/** @typedef {Pick<Deal, "dealt" | "direction">} Picked */

const MOST_TOTAL = 9999;

/** @param {(picked: Picked) => void} onDone @param {(picked: Picked) => void} onChange */
export function createSetup(onDone, onChange) {
  /** @type {string[]} */
  let dealt = [];
  const directions = [...byId("setup").querySelectorAll("input")];
  const deck = createDeck(byId("dealt"), (card) => {
    if (toggled(dealt, card).length > SIZES.hand) return toast(WORDS.tooMany);
    draw(toggled(dealt, card));
    onChange(picked());
  });

  /** @param {string[]} cards */
  function draw(cards) {
    dealt = cards;
    deck.set({ chosen: dealt });
    byId("dealt-count").textContent = fill(WORDS.count, { count: dealt.length, size: SIZES.hand });
    enable("begin", dealt.length === SIZES.hand);
  }

  function picked() {
    const direction = directions.find((input) => input.checked)?.value;
    return { dealt, direction: /** @type {Deal["direction"]} */ (direction) };
  }

  for (const input of directions) input.addEventListener("change", () => onChange(picked()));
  onPress("begin", () => onDone(picked()));
  draw([]);

  return {
    /** @param {Picked} deal */
    set(deal) {
      for (const input of directions) input.checked = input.value === deal.direction;
      draw(deal.dealt);
    },
  };
}

/** @param {() => void} onChange */
export function createConditions(onChange) {
  const rules = houseRulesField();
  /** @type {Pick<Deal, "totals" | "rules"> | null} */
  let sent = null;
  const limits = { type: "number", min: -MOST_TOTAL, max: MOST_TOTAL, value: 0 };
  const fields = WORDS.around.map((name) => ({
    name: el("span", {}, name),
    input: el("input", limits),
  }));
  const totals = () => fields.map(({ input }) => Math.round(input.valueAsNumber) || 0);
  const summarise = () => {
    byId("totals-summary").textContent = totals().map(number).join(" · ");
  };
  byId("totals").append(
    ...fields.map(({ name, input }) => el("label", { class: "field" }, name, input)),
  );
  byId("conditions").append(rules.element);
  byId("conditions").addEventListener("change", () => {
    summarise();
    onChange();
  });
  summarise();

  return {
    /** @param {number} own @returns {Pick<Deal, "totals" | "rules">} */
    get(own) {
      const bySeat = totals().map((_, seat, all) => all[seatsFrom(own).indexOf(seat)]);
      sent = { totals: bySeat, rules: /** @type {Deal["rules"]} */ (rules.get()) };
      return sent;
    },
    /** @param {Deal} deal @param {string[]} names */
    set(deal, names) {
      // The answer to one change must not undo the next, which may have been made meanwhile.
      if (deal.totals === sent?.totals) return;
      sent = null;
      for (const [index, seat] of seatsFrom(deal.seat).entries()) {
        fields[index].name.textContent = names[seat];
        fields[index].input.value = `${deal.totals[seat]}`;
      }
      rules.set(deal.rules);
      summarise();
    },
  };
}
