/** The players, the cards dealt and the pass's direction; and, at any time, totals and rules. */

import { byId, el, toast } from "../../../web/static/js/lib/dom.js";
import { fill, number } from "../../../web/static/js/lib/i18n.js";
import { houseRulesField } from "../../../web/static/js/options/house-rules.js";
import { createDeck, toggled } from "./deck.js";
import { enable, onPress, SIZES, seatsFrom, tableOf, WORDS } from "./page.js";

/** @import { Deal } from "./page.js" */
/** @typedef {Pick<Deal, "dealt" | "direction" | "rules">} Picked */

const MOST_TOTAL = 9999;

/**
 * @param {(picked: Picked) => void} onDone @param {(players: number) => void} onPlayers
 * @param {() => void} onChange
 */
export function createSetup(onDone, onPlayers, onChange) {
  /** @type {Picked} */
  let picked = { dealt: [], direction: "left", rules: {} };
  const [sizes, directions] = ["players", "directions"].map((id) => [
    ...byId(id).querySelectorAll("input"),
  ]);
  const deck = createDeck(byId("dealt"), (card) => {
    const [table, dealt] = [tableOf(picked.rules), toggled(picked.dealt, card)];
    if (!table.deck.includes(card)) return toast(WORDS.leftOut);
    if (dealt.includes(card) && dealt.length > table.hand) return toast(WORDS.tooMany);
    set({ ...picked, dealt });
    onChange();
  });

  /** It keeps what fits the number of players. @param {Picked} wanted */
  function set({ dealt, direction, rules }) {
    const table = tableOf(rules);
    picked = {
      dealt: dealt.filter((card) => table.deck.includes(card)),
      direction: table.directions.includes(direction) ? direction : "left",
      rules,
    };
    for (const input of sizes) input.checked = Number(input.value) === table.places.length;
    for (const input of directions) {
      input.checked = input.value === picked.direction;
      input.closest("label")?.toggleAttribute("hidden", !table.directions.includes(input.value));
    }
    const count = picked.dealt.length;
    deck.set({ possible: table.deck, chosen: picked.dealt });
    byId("dealt-count").textContent = fill(WORDS.count, { count, size: table.hand });
    enable("begin", count === table.hand);
  }

  for (const input of sizes) input.addEventListener("change", () => onPlayers(Number(input.value)));
  for (const input of directions)
    input.addEventListener("change", () => {
      set({ ...picked, direction: /** @type {Deal["direction"]} */ (input.value) });
      onChange();
    });
  onPress("begin", () => onDone(picked));
  set(picked);

  return { get: () => picked, set };
}

/** @param {() => void} onChange */
export function createConditions(onChange) {
  const field = houseRulesField();
  const rules = () => /** @type {Deal["rules"]} */ (field.get());
  /** @type {Pick<Deal, "totals" | "rules"> | null} */
  let sent = null;
  /** A total for each side, clockwise from one's own. @type {HTMLInputElement[]} */
  let inputs = [];
  /** @type {string[]} */
  let labels = [];
  const totals = () => inputs.map((input) => Math.round(input.valueAsNumber) || 0);

  /** @param {string[]} [names] clockwise from one's own */
  function drawTotals(names) {
    const { pairs, places } = tableOf(rules());
    const count = (pairs ?? places).length;
    if (names || count !== inputs.length)
      labels = pairs ? WORDS.sides : (names ?? places.map((place) => WORDS.places[place]));
    if (count !== inputs.length) {
      const [limits, before] = [{ type: "number", min: -MOST_TOTAL, max: MOST_TOTAL }, totals()];
      inputs = labels.map((_, index) => el("input", { ...limits, value: before[index] ?? 0 }));
      byId("totals").replaceChildren(
        ...inputs.map((input) => el("label", { class: "field" }, el("span"), input)),
      );
    }
    for (const [index, span] of [...byId("totals").querySelectorAll("span")].entries())
      span.textContent = labels[index];
    summarise();
  }

  function summarise() {
    byId("totals-summary").textContent = totals().map(number).join(" · ");
  }

  function changed() {
    drawTotals();
    onChange();
  }

  byId("conditions").append(field.element);
  byId("conditions").addEventListener("change", changed);
  drawTotals();

  return {
    /** @param {number} own @returns {Pick<Deal, "totals" | "rules">} */
    get(own) {
      const order = seatsFrom({ seat: own, rules: rules() });
      const bySeat = order.map((_, seat) => totals()[order.indexOf(seat) % inputs.length]);
      sent = { totals: bySeat, rules: rules() };
      return sent;
    },
    /** @param {Deal} deal @param {string[]} names */
    set(deal, names) {
      // The answer to one change must not undo the next, which may have been made meanwhile.
      if (deal.totals === sent?.totals) return;
      sent = null;
      const order = seatsFrom(deal);
      field.set(deal.rules);
      drawTotals(order.map((seat) => names[seat]));
      for (const [index, input] of inputs.entries()) input.value = `${deal.totals[order[index]]}`;
      summarise();
    },
    /** @param {Deal["rules"]} chosen */
    setRules(chosen) {
      field.set(chosen);
      drawTotals();
    },
    /** @param {number} players */
    setPlayers(players) {
      field.set({ ...rules(), players, partners: players === SIZES.seats && rules().partners });
      changed();
    },
  };
}
