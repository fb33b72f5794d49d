/** Talk at the table: set phrases for everyone, free text among friends, and mute. */

import { byId, el, renderIfChanged } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { getSetting, setSetting } from "../lib/settings.js";
import { announce } from "./notices.js";
import { connection, format } from "./page.js";
import { closeSheet, openSheet, sheetButton } from "./sheet.js";
import { sound } from "./sound.js";
import { otherPeople } from "./state.js";
import { shownState, update, view } from "./view.js";
import { labelOf, nameOf } from "./wording.js";

/** @import { ChatMessage, State } from "./types.js" */

const LONGEST_TEXT = 200;
const LINES_KEPT = 100;
const MUTED_KEPT = 200;
const BUBBLE_MS = 4000;
const BUBBLE_LENGTH = 48;

/** @type {Record<string, string>} */
const PHRASES = {
  hello: t("Hello!"),
  good_luck: t("Good luck!"),
  well_played: t("Well played!"),
  ouch: t("Ouch!"),
  thanks: t("Thanks!"),
  sorry: t("Sorry!"),
  one_moment: t("One moment"),
  good_game: t("Good game!"),
};

const enabled = "chat" in byId("table").dataset;
const log = el("div", { class: "chat-log", role: "log", tabindex: 0, "aria-label": t("Messages") });
/** @type {number[]} */
const bubbleTimers = [];

const mutedPlayers = () => getSetting("mutedPlayers", /** @type {string[]} */ ([]));

/** @param {State} state */
export const chatAllowed = (state) => enabled && otherPeople(state).length > 0;

/** @param {ChatMessage} message */
export function onChat({ seat, phrase, text }) {
  const said = text ?? PHRASES[phrase ?? ""];
  if (!enabled || !said || !view.state) return;
  const state = shownState();
  const own = seat === state.seat;
  const muted =
    getSetting("muteChat", false) || mutedPlayers().includes(state.seats[seat]?.id ?? "");
  if (muted && !own) return;

  const speaker = labelOf(state, seat);
  log.append(el("p", {}, el("bdi", { class: "speaker" }, speaker), " ", el("bdi", {}, said)));
  if (log.childElementCount > LINES_KEPT) log.firstElementChild?.remove();
  log.scrollTop = log.scrollHeight;
  if (log.isConnected) return;

  const letters = [...said];
  const cut = letters.length > BUBBLE_LENGTH;
  showBubble(seat, cut ? `${letters.slice(0, BUBBLE_LENGTH).join("")}…` : said);
  if (own) return;
  if (text) byId("chat-button").classList.add("unread");
  announce(`${speaker}: ${said}`);
  sound("chat");
}

/** @param {number} seat @param {string} [text] none clears it */
function showBubble(seat, text) {
  clearTimeout(bubbleTimers[seat]);
  if (text) bubbleTimers[seat] = setTimeout(() => showBubble(seat), BUBBLE_MS);
  update({ bubbles: { ...view.bubbles, [seat]: text } });
}

/** @param {State} state */
export function showChat(state) {
  byId("chat-button").classList.remove("unread");
  const seated = state.seat !== null;
  const phrases = Object.entries(PHRASES).map(([phrase, label]) =>
    sheetButton(label, () => connection.chat({ phrase }) && closeSheet("chat")),
  );
  const status = el("p", { class: "bad", role: "status" });
  openSheet("chat", {
    title: t("Chat"),
    body: [
      log,
      seated && !format.public && textForm(),
      status,
      seated && el("div", { class: "sheet-grid" }, phrases),
      el("details", {}, el("summary", {}, t("Mute")), muteBoxes(state)),
    ],
    // The prompt is behind the sheet, and the game does not stop for a chat.
    draw({ legal }) {
      const news = view.online ? view.notice : t("Reconnecting…");
      const line = news ?? (legal.length > 0 ? t("Your turn") : "");
      renderIfChanged(status, line, () => [line]);
    },
  });
  log.scrollTop = log.scrollHeight;
}

function textForm() {
  const field = el("input", {
    maxlength: LONGEST_TEXT,
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-label": t("Your message"),
    placeholder: t("Your message"),
  });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const text = field.value.trim();
    if (text && connection.chat({ text })) field.value = "";
  };
  const send = el("button", { class: "button primary" }, t("Send"));
  return el("form", { class: "chat-form", onsubmit }, field, send);
}

/** @param {State} state */
function muteBoxes(state) {
  /** @param {string} label @param {boolean} checked @param {(on: boolean) => void} save */
  const box = (label, checked, save) => {
    const input = el("input", { type: "checkbox", checked });
    input.addEventListener("change", () => {
      save(input.checked);
      update();
    });
    return el("label", { class: "check" }, input, label);
  };
  const people = otherPeople(state).map((seat) => {
    const id = state.seats[seat]?.id ?? "";
    const label = t("Mute %(name)s", { name: nameOf(state, seat) });
    return box(label, mutedPlayers().includes(id), (on) => {
      const others = mutedPlayers().filter((other) => other !== id);
      setSetting("mutedPlayers", on ? [id, ...others].slice(0, MUTED_KEPT) : others);
    });
  });
  const all = box(t("Mute everyone"), getSetting("muteChat", false), (on) =>
    setSetting("muteChat", on),
  );
  return [...people, all];
}
