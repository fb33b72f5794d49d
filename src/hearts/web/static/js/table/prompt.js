/** The line above the hand that says what is going on, with the one button that goes with it. */

import { cardName, cardTag, sortHand } from "../lib/cards.js";
import { byId, el, renderIfChanged } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { isLongName } from "../lib/players.js";
import { board } from "./board.js";
import { company } from "./company.js";
import { comeBack } from "./join-leave.js";
import { confirmPass, PASS_SIZE } from "./moves.js";
import { hooks } from "./page.js";
import { showResult, verdictOn } from "./result.js";
import { openTrick, ownSeat, passPartners } from "./state.js";
import { view } from "./view.js";
import { nameOf, passDirection, takesTrick } from "./wording.js";

/** @import { State } from "./types.js" */

/**
 * @typedef {{label: string, run: () => unknown, ready?: boolean, quiet?: boolean}} Action
 * @typedef {object} Prompt
 * @property {string} [headline]
 * @property {string} [detail]
 * @property {string[]} [cards] Shown after the detail.
 * @property {string} [tone] For the style sheet: "call", "busy", "notice", or a feature's own.
 * @property {Action} [action]
 */

const button = byId("action");

/** @type {Action | undefined} */
let offered;
button.addEventListener("click", () => offered?.run());

/** @param {State} state */
export function drawPrompt(state) {
  const { headline, detail, cards = [], tone = "", action } = promptFor(state);
  byId("prompt").dataset.tone = tone;
  renderIfChanged(byId("headline"), headline ?? "", () => withNameClipped(headline ?? "", state));
  renderIfChanged(byId("detail"), [detail, cards], () => [
    detail && el("span", {}, withNameClipped(detail, state)),
    ...cards.map(cardTag),
  ]);
  offered = action;
  if (!action && document.activeElement === button) board.focus();
  button.hidden = !action;
  button.classList.toggle("primary", !action?.quiet);
  button.setAttribute("aria-disabled", `${action?.ready === false}`);
  renderIfChanged(button, action?.label ?? "", () => [action?.label]);
}

/** Sets a long name apart, so that it cannot make the prompt grow. @param {string} text @param {State} state */
function withNameClipped(text, state) {
  const names = state.seats.map((_, seat) => nameOf(state, seat));
  const name = names.filter(isLongName).find((candidate) => text.includes(candidate));
  if (!name) return [text];
  const start = text.indexOf(name);
  return [text.slice(0, start), el("bdi", {}, name), text.slice(start + name.length)];
}

/** @param {State} state @returns {Prompt} */
function promptFor(state) {
  const usual = usualPrompt(state);
  const { action } = usual;
  if (!view.online) {
    const detail = view.pending ? t("Your move will be sent.") : t("The game is saved.");
    // A pass can be confirmed meanwhile, as a card can be played: it goes on reconnecting.
    const pass = action?.run === confirmPass ? action : undefined;
    return { headline: t("Reconnecting…"), detail, tone: "busy", action: pass };
  }
  const followUp = view.followUp?.notice === view.notice ? view.followUp.action : undefined;
  const notice = view.notice && { detail: view.notice, tone: "notice", action: action ?? followUp };
  return hooks.prompt?.(state, usual) || notice || usual;
}

/** @param {State} state @returns {Prompt} */
function usualPrompt(state) {
  if (state.phase === "over") {
    const action = { label: t("Results"), run: () => showResult(state) };
    return { headline: verdictOn(state).title, action };
  }
  const own = ownSeat(state);
  if (own?.away || own?.left) {
    const action = { label: t("I'm back"), run: comeBack };
    return { headline: t("A bot is playing for you"), tone: "call", action };
  }
  if (state.preparing && state.legal.length === 0) {
    const detail = t("This happens only once.");
    return { headline: t("The bots are warming up…"), detail, tone: "busy" };
  }
  const usual = gamePrompt(state);
  return company.prompt?.(state, usual) ?? usual;
}

/** @param {State} state @returns {Prompt} */
function gamePrompt(state) {
  if (state.seat === null) return { headline: progressText(state), detail: t("You are watching.") };
  if (state.phase === "passing") return passPrompt(state);
  const headline = progressText(state);
  const tone = state.legal.length > 0 ? "call" : undefined;
  return { headline, tone, ...playDetail(state) };
}

/** @param {State} state */
function progressText(state) {
  if (state.phase === "scoring") return t("The next deal is coming…");
  if (state.phase === "passing") return waitingForPasses(state);
  const trick = openTrick(state);
  if (trick.length === state.seats.length && state.winning !== null)
    return takesTrick(state, state.winning);
  if (state.legal.length > 0) return trick.length > 0 ? t("Your turn") : t("Your turn to lead");
  if (state.turn === null || state.turn === state.seat) return "";
  return t("%(name)s's turn", { name: nameOf(state, state.turn) });
}

/** @param {State} state @returns {Prompt} */
function playDetail(state) {
  const [lifted] = view.selected;
  if (view.queued) return { detail: t("Queued: %(card)s", { card: cardName(view.queued) }) };
  if (lifted && state.legal.length > 0) return { detail: t("Tap the card again to play it.") };
  if (lifted) return { detail: t("Tap again to queue it for your turn.") };
  if (state.takers.length > 0) return {};
  if (state.received.length === 0) return { detail: passDirection(state) };
  const name = nameOf(state, passPartners(state).sender);
  return { detail: t("From %(name)s", { name }), cards: sortHand(state.received) };
}

/** @param {State} state @returns {Prompt} */
function passPrompt(state) {
  if (state.received.length > 0) return { headline: t("You receive these cards") };
  if (state.legal.length === 0) return { headline: waitingForPasses(state) };
  const ready = view.selected.length === PASS_SIZE;
  const action = { label: t("Pass"), run: confirmPass, ready };
  return { headline: passDirection(state), tone: "call", action };
}

/** @param {State} state */
function waitingForPasses(state) {
  const { choosing } = state;
  if (choosing.length === 0) return "";
  if (choosing.length === 1) return t("Waiting for %(name)s", { name: nameOf(state, choosing[0]) });
  return tn("%(num)s player has yet to pass", "%(num)s players have yet to pass", choosing.length);
}
