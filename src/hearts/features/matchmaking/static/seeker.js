/** Keeps this player among those who look for people, and takes them to the game that they accept. */

import { api, Refusal } from "../../../web/static/js/lib/api.js";
import { loadStyles, toast } from "../../../web/static/js/lib/dom.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { takeSeat } from "../../../web/static/js/lib/seating.js";
import { setForTab } from "../../../web/static/js/lib/tab.js";
import { savedPace } from "../../../web/static/js/site/open-table.js";
import { noteUnseenSeat } from "../../../web/static/js/waiting/unseen-seat.js";
import { ask, closeOffer, whoWants } from "./offer.js";

/** @typedef {{status: string, others: {name: string}[], playing: number, waiting: number}} Answer */

const PATH = "/api/seeking";
const EVERY_MS = 2500;
const ACCEPTED_EVERY_MS = 1000;

export const stylesLoaded = loadStyles(new URL("./seeking.css", import.meta.url));

/** Whether this tab's games alone look for people. @param {boolean} wanted */
export const setWanted = (wanted) => setForTab("seeking", wanted);

export async function playBotsMeanwhile() {
  const { url } = await takeSeat("/api/tables", { bots: 3, level: "casual", pace: savedPace() });
  setWanted(true);
  return sitePath(url);
}

/**
 * @param {object} page
 * @param {(answer: Answer) => unknown} page.onAnswer True if the page shows offers in its own way.
 * @param {() => void} page.onDeclined Seeking has ended, by the player's choice or by a refusal.
 * @param {() => string} [page.assurance] What becomes of the present game.
 * @param {() => Promise<unknown>} [page.beforeGoing]
 */
export function createSeeker({ onAnswer, onDeclined, assurance, beforeGoing }) {
  /** Each start has a number of its own, so that a late answer is ignored. 0 while stopped. */
  let run = 0;
  let runs = 0;
  let timer = 0;
  let accepted = false;
  let offered = false;
  /** One call at a time, or a poll could undo an answer. @type {Promise<unknown>} */
  let calls = Promise.resolve();

  function poll(accept = false) {
    const own = run;
    calls = calls.then(async () => {
      if (!own || own !== run) return;
      try {
        const answer = await api("PUT", PATH, { accept });
        accepted ||= accept;
        if (own === run) await take(answer);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (!error.mayPass && own === run) decline();
        if (!error.mayPass || accept) toast(error.message);
      }
      clearTimeout(timer);
      if (run) timer = setTimeout(poll, accepted ? ACCEPTED_EVERY_MS : EVERY_MS);
    });
  }

  /** @param {Answer} answer */
  async function take(answer) {
    const { status, others } = answer;
    if (onAnswer(answer)) return;
    if (status === "missed") {
      halt();
      const text = t("Someone wanted to play, but you didn't answer, so we stopped looking.");
      ask({
        title: t("Are you still there?"),
        text,
        yes: [t("Keep looking"), start],
        no: stopping,
      });
    } else if (status === "waiting") {
      closeOffer();
      if (offered) toast(t("That game is off. We'll keep looking."));
      accepted = offered = false;
    } else if (accepted && status === "ready") {
      await go();
    } else {
      offered = true;
      const terms = [t("A new, rated game. Bots take any empty seats."), assurance?.()].join(" ");
      ask({
        title: whoWants(others),
        text: accepted ? t("Waiting for their answer…") : terms,
        yes: accepted ? undefined : [t("Join the game"), () => poll(true)],
        no: stopping,
      });
    }
  }

  async function go() {
    const taken = await takeSeat("/api/quick-match");
    noteUnseenSeat(taken);
    await beforeGoing?.();
    stop();
    location.assign(sitePath(taken.url));
  }

  function start() {
    if (run) return;
    closeOffer();
    run = ++runs;
    poll();
  }

  function halt() {
    clearTimeout(timer);
    [run, accepted, offered] = [0, false, false];
  }

  /** The request outlives the page. If it is lost, the server notices the silence. */
  function stop() {
    if (run) fetch(sitePath(PATH), { method: "DELETE", keepalive: true }).catch(() => {});
    halt();
    closeOffer();
  }

  function decline() {
    stop();
    setWanted(false);
    onDeclined();
  }

  /** @type {[string, () => void]} */
  const stopping = [t("Stop looking"), decline];
  addEventListener("pagehide", stop);
  return { start, stop, decline };
}
