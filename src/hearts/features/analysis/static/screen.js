/** Draws a moment: the board, and whatever is needed to enter the next card. */

import { createBoard } from "../../../web/static/js/board/board.js";
import { sortHand } from "../../../web/static/js/lib/cards.js";
import { byId, el, renderIfChanged, toast } from "../../../web/static/js/lib/dom.js";
import { createDeck, toggled } from "./deck.js";
import { enable, onPress, SIZES, seatsFrom, tableOf, WORDS } from "./page.js";
import { createValues } from "./values.js";

/** @import { Deal, Moment } from "./page.js" */

/** @param {(more: (moment: Moment) => Partial<Deal> | false) => void} add asks to extend the deal */
export function createScreen(add) {
  /** @type {Moment} */
  let moment;
  /** @type {string[]} */
  let names = [];
  /** @type {string[] | undefined} */
  let ownNames;
  /** Of a pass, out or in. @type {string[]} */
  let chosen = [];
  /** @type {Record<string, string[]>} */
  let coachMarks = {};

  const marks = {
    selected: "",
    darkened: WORDS.impossible,
    best: WORDS.best,
    mentioned: WORDS.mentioned,
    past: "",
  };
  const board = createBoard(byId("board"), { marks, onTap: tapOwn });
  const deck = createDeck(byId("deck"), tapDeck);
  const values = createValues(
    (lit) => {
      coachMarks = lit;
      drawBoard();
    },
    (cards) => (moment.stage === "passing" ? add(() => ({ passed: cards })) : tapOwn(cards[0])),
    () => Boolean(moment.deal.rules.partners),
  );

  /**
   * Taps may run ahead of the server's answers, so whose card it is waits for the latest.
   * @param {string} card @param {(now: Moment) => number | null} whose
   */
  function play(card, whose) {
    add((now) => {
      const seat = whose(now);
      return seat !== null && { plays: [...now.deal.plays, { seat, card }] };
    });
  }

  /** @param {string} card */
  function tapOwn(card) {
    if (moment.stage !== "passing") return play(card, (now) => now.deal.seat);
    if (toggled(chosen, card).length > SIZES.pass) return toast(WORDS.tooMany);
    const wasWhole = chosen.length === SIZES.pass;
    chosen = toggled(chosen, card);
    enable("pass", chosen.length === SIZES.pass);
    if (wasWhole || chosen.length === SIZES.pass) askCoach(chosen);
    drawBoard();
  }

  /** @param {string} card */
  function tapDeck(card) {
    if (moment.stage !== "receiving") return play(card, (now) => now.turn);
    const received = toggled(chosen, card);
    const isPossible = moment.possible.includes(card);
    if (isPossible && received.length < SIZES.pass) {
      chosen = received;
      return deck.set({ possible: moment.possible, chosen });
    }
    // A wrong card is sent with any others, for the server to say what is wrong with it.
    const others = moment.possible.filter((each) => !received.includes(each));
    add(() => ({ received: [...received, ...others].slice(0, SIZES.pass) }));
  }

  /** @param {string[]} move */
  function askCoach(move) {
    const isOwn = moment.stage === "passing" || moment.stage === "choosing";
    const isPass = moment.stage === "passing" && move.length === SIZES.pass;
    const cards = isPass && move.every((card) => moment.hand.includes(card)) ? sortHand(move) : [];
    values.show(isOwn ? { position: moment.position, names: ownNames, cards } : null, move);
  }

  function drawBoard() {
    const { deal, stage, hand, possible, counts, points, trick, winning, turn } = moment;
    // Sorted with the cards that are gone, so that the suits keep their places all deal.
    const own = sortHand([...deal.dealt, ...deal.received]).filter((card) => hand.includes(card));
    board.set({
      seats: names.map((name, seat) => ({
        name,
        hand: seat === deal.seat ? own : counts[seat],
        tappable: seat === deal.seat,
        taken: points[seat],
        deciding: seat === turn,
      })),
      pairs: tableOf(deal.rules).pairs ?? undefined,
      bottom: deal.seat,
      trick,
      winning,
      marks: {
        ...coachMarks,
        selected: stage === "passing" ? chosen : [],
        darkened: stage === "choosing" ? hand.filter((card) => !possible.includes(card)) : [],
        past: trick.length === names.length ? trick.map(({ card }) => card) : [],
      },
    });
  }

  function drawEntry() {
    const { deal, stage, possible, trick } = moment;
    byId("prompt").textContent = moment.prompt;
    byId("deck").hidden = stage !== "receiving" && stage !== "waiting";
    byId("leaders").hidden = stage !== "opening";
    byId("pass").hidden = stage !== "passing";
    byId("play-on").hidden = !["receiving", "opening", "waiting"].includes(stage);
    enable("pass", chosen.length === SIZES.pass);
    deck.set({
      possible,
      chosen: stage === "receiving" ? chosen : undefined,
      near: trick[0]?.card[1],
    });
    const leader = (/** @type {number} */ seat) =>
      el(
        "button",
        { class: "button", type: "button", onclick: () => play(moment.possible[0], () => seat) },
        names[seat],
      );
    renderIfChanged(byId("leaders"), [deal.seat, names], () =>
      seatsFrom(deal).slice(1).map(leader),
    );
  }

  onPress("pass", () => add(() => ({ passed: chosen })));

  return {
    /**
     * @param {Moment} next @param {string[]} shown @param {string[] | undefined} given
     * @param {string[]} made the move that follows, if known
     */
    draw(next, shown, given, made) {
      [moment, names, ownNames] = [next, shown, given];
      chosen = moment.stage === "passing" ? made.filter((card) => next.hand.includes(card)) : [];
      drawEntry();
      askCoach(made);
    },
    clear: () => moment && values.show(null),
    /** To where the next card is entered. */
    focus() {
      const { stage, possible } = moment;
      if (stage === "passing" || stage === "choosing") board.focus(sortHand(possible)[0]);
      else if (stage === "opening") byId("leaders").querySelector("button")?.focus();
      else if (stage === "over") byId("prompt").focus();
      else deck.focus();
    },
  };
}
