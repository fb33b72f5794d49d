/** The line above the hand that says what is going on, with the one button that goes with it. */

import { cardName, cardTag, sortHand } from "../lib/cards.js";
import { byId, el } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { focusHand } from "./hand.js";
import { comeBack, offerSeats } from "./join-leave.js";
import { confirmPass, PASS_SIZE } from "./moves.js";
import { showResult } from "./result.js";
import { isLearner, openTrick, ownSeat, passPartners, SEATS } from "./state.js";
import { refill, view } from "./view.js";
import { isLongName, nameOf, passDirection, takesTrick, verdict } from "./wording.js";

/** @import { State } from "./types.js" */

/**
 * @typedef {{label: string, run: () => unknown, ready?: boolean}} Action
 * @typedef {object} Prompt
 * @property {string} [headline]
 * @property {string} [detail]
 * @property {string[]} [cards] Shown after the detail.
 * @property {"call" | "busy" | "notice" | "guide"} [tone]
 * @property {Action} [action]
 */

const button = byId("action");

/** @type {Action | undefined} */
let offered;
button.addEventListener("click", () => offered?.run());

/** @param {State} scene */
export function drawPrompt(scene) {
  const { headline, detail, cards = [], tone = "", action } = promptFor(scene);
  byId("prompt").dataset.tone = tone;
  refill(byId("headline"), headline ?? "", () => withNameClipped(headline ?? "", scene));
  refill(byId("detail"), [detail, cards], () => [
    detail && el("span", {}, withNameClipped(detail, scene)),
    ...cards.map(cardTag),
  ]);
  offered = action;
  if (!action && document.activeElement === button) focusHand();
  button.hidden = !action;
  button.setAttribute("aria-disabled", `${action?.ready === false}`);
  refill(button, action?.label ?? "", () => [action?.label]);
}

/** Sets a long name apart, so that it cannot make the prompt grow. @param {string} text @param {State} scene */
function withNameClipped(text, scene) {
  const names = SEATS.map((seat) => nameOf(scene, seat));
  const name = names.filter(isLongName).find((candidate) => text.includes(candidate));
  if (!name) return [text];
  const start = text.indexOf(name);
  return [text.slice(0, start), el("bdi", {}, name), text.slice(start + name.length)];
}

/** @param {State} scene @returns {Prompt} */
function promptFor(scene) {
  const usual = usualPrompt(scene);
  const { action } = usual;
  if (!view.online) {
    const detail = view.pending ? t("Your move will be sent.") : t("The game is saved.");
    // A pass can be confirmed meanwhile, as a card can be played: it goes on reconnecting.
    const pass = action?.run === confirmPass ? action : undefined;
    return { headline: t("Reconnecting…"), detail, tone: "busy", action: pass };
  }
  if (isLearner(scene) && scene.phase !== "over") {
    const { lesson } = view;
    const words = lesson ? { headline: lesson.title, detail: lesson.text } : usual;
    const answer = view.notice ? { detail: view.notice, cards: [] } : {};
    return { ...words, ...answer, tone: "guide", action };
  }
  return view.notice ? { detail: view.notice, tone: "notice", action } : usual;
}

/** @param {State} scene @returns {Prompt} */
function usualPrompt(scene) {
  if (scene.phase === "over") {
    const action = { label: t("Results"), run: () => showResult(scene) };
    return { headline: verdict(scene), action };
  }
  const own = ownSeat(scene);
  if (own?.away || own?.left) {
    const action = { label: t("I'm back"), run: comeBack };
    return { headline: t("A bot is playing for you"), tone: "call", action };
  }
  if (scene.preparing && scene.legal.length === 0) {
    const detail = t("This happens only once.");
    return { headline: t("The bots are warming up…"), detail, tone: "busy" };
  }
  if (scene.seat === null) return spectatorPrompt(scene);
  if (scene.phase === "passing") return passPrompt(scene);
  const headline = progress(scene);
  const tone = scene.legal.length > 0 ? "call" : undefined;
  return { headline, tone, ...aside(scene) };
}

/** @param {State} scene */
function progress(scene) {
  if (scene.phase === "scoring") return t("The next deal is coming…");
  if (scene.phase === "passing") return waitingForPasses(scene);
  const trick = openTrick(scene);
  if (trick.length === 4 && scene.winning !== null) return takesTrick(scene, scene.winning);
  if (scene.legal.length > 0) return trick.length > 0 ? t("Your turn") : t("Your turn to lead");
  if (scene.turn === null || scene.turn === scene.seat) return "";
  return t("%(name)s's turn", { name: nameOf(scene, scene.turn) });
}

/** @param {State} scene @returns {Prompt} */
function aside(scene) {
  const [lifted] = view.selected;
  if (view.queued) return { detail: t("Queued: %(card)s", { card: cardName(view.queued) }) };
  if (lifted && scene.legal.length > 0) return { detail: t("Tap the card again to play it.") };
  if (lifted) return { detail: t("Tap again to queue it for your turn.") };
  if (scene.takers.length > 0) return {};
  if (scene.received.length === 0) return { detail: passDirection(scene) };
  const name = nameOf(scene, passPartners(scene).sender);
  return { detail: t("From %(name)s", { name }), cards: sortHand(scene.received) };
}

/** @param {State} scene @returns {Prompt} */
function passPrompt(scene) {
  if (scene.received.length > 0) return { headline: t("You receive these cards") };
  if (scene.legal.length === 0) return { headline: waitingForPasses(scene) };
  const ready = view.selected.length === PASS_SIZE;
  const action = { label: t("Pass"), run: confirmPass, ready };
  return { headline: passDirection(scene), tone: "call", action };
}

/** @param {State} scene */
function waitingForPasses(scene) {
  const { choosing } = scene;
  if (choosing.length === 0) return "";
  const name = nameOf(scene, choosing[0]);
  return tn("Waiting for %(name)s", "Waiting for %(num)s players", choosing.length, { name });
}

/** @param {State} scene @returns {Prompt} */
function spectatorPrompt(scene) {
  const headline = progress(scene);
  if (scene.joining !== null) return { headline, detail: t("You join at the next deal.") };
  const action = { label: t("Join in"), run: () => offerSeats(scene) };
  const mayJoin = scene.can.includes("take_over");
  return { headline, detail: t("You are watching."), action: mayJoin ? action : undefined };
}
