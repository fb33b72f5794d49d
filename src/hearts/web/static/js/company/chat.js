/** Talk at the table: set phrases for everyone, free text among friends, and mute. */

import { Refusal } from "../lib/api.js";
import { byId, el, renderIfChanged } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { spriteIcon } from "../lib/icons.js";
import { labelledNames } from "../lib/players.js";
import { getSetting, setSetting } from "../lib/settings.js";
import { announce } from "../table/notices.js";
import { call, format, queue } from "../table/page.js";
import { closeSheet, openSheet } from "../table/sheet.js";
import { sound } from "../table/sound.js";
import { otherPeople } from "../table/state.js";
import { update, view, watch } from "../table/view.js";
import { labelOf, nameOf } from "../table/wording.js";
import { blocked, blocking, loadBlocks } from "./blocks.js";
import { addLine, keep, talk } from "./chat-log.js";
import { lineMenuButton, peopleMenus } from "./people.js";

/** @import { ChatMessage, State } from "../table/types.js" */
/** @import { Line } from "./chat-log.js" */

const LONGEST_TEXT = 200;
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

export const enabled = "chat" in byId("table").dataset;
/** @type {number[]} */
const bubbleTimers = [];

const mutedPlayers = () => getSetting("mutedPlayers", /** @type {string[]} */ ([]));

/** @param {ChatMessage} message */
const wordsOf = ({ text, phrase }) => text ?? PHRASES[phrase ?? ""];

/** Seats change hands, so a line belongs to a player. @param {State} state @param {ChatMessage} line */
const seatOf = (state, line) => state.seats.findIndex((holder) => holder?.id === line.player);

/** @param {State} state */
export const chatAllowed = (state) =>
  enabled && (otherPeople(state).length > 0 || talk.lines.length > 0);

watch(() => byId("chat-button").classList.toggle("unread", talk.unread));

blocking.addEventListener("change", () => {
  keep({ lines: talk.lines.filter((line) => !blocked.has(line.player ?? "")) });
  update({ bubbles: {} });
});

/** @param {ChatMessage} message @param {boolean} missed It was said while this page was away. */
export async function onChat(message, missed) {
  await loadBlocks();
  if (blocked.has(message.player ?? "")) return;
  const said = wordsOf(message);
  const state = queue.latest;
  if (!enabled || !said || !state) return;
  const seat = seatOf(state, message);
  const own = seat === state.seat;
  const muted = getSetting("muteChat", false) || mutedPlayers().includes(message.player ?? "");
  const name = seat < 0 ? t("Former player") : nameOf(state, seat);
  if ((muted && !own) || !addLine({ ...message, name })) return;

  const inSheet = Boolean(document.getElementById("chat-sheet"));
  const inSight = inSheet || state.phase === "waiting";
  if (!inSight && !own && message.text) keep({ unread: true });
  update();
  if (missed || inSheet) return;
  if (!own) sound("chat");
  if (inSight) return;
  const letters = [...said];
  const cut = letters.length > BUBBLE_LENGTH;
  showBubble(seat, cut ? `${letters.slice(0, BUBBLE_LENGTH).join("")}…` : said);
  if (!own) announce(`${name}: ${said}`);
}

/** @param {number} seat @param {string} [text] none clears it */
function showBubble(seat, text) {
  clearTimeout(bubbleTimers[seat]);
  if (text) bubbleTimers[seat] = setTimeout(() => showBubble(seat), BUBBLE_MS);
  update({ bubbles: { ...view.bubbles, [seat]: text } });
}

/** @param {State} state @param {Line} line */
function lineElement(state, line) {
  const seat = seatOf(state, line);
  const name = seat === state.seat ? labelOf(state, seat) : labelledNames(state.seats)[seat];
  const speaker = el("bdi", { class: "speaker" }, seat < 0 ? line.name : name);
  const person = { id: line.player ?? "", name: speaker.textContent ?? "" };
  const menu = seat !== state.seat && lineMenuButton(person, line, wordsOf(line));
  return el("p", {}, el("span", {}, speaker, " ", el("bdi", {}, wordsOf(line))), menu);
}

/** It only ever adds lines, as a screen reader reads whatever is added. @param {number} [most] */
function logPart(most = Infinity) {
  const element = el("div", {
    class: "chat-log",
    role: "log",
    tabindex: 0,
    "aria-label": t("Messages"),
  });
  /** @type {Line | undefined} */
  let last;
  let blocks = blocked.size;
  const scrollDown = () => element.scrollTo(0, element.scrollHeight);
  // It has no height to scroll until it is on screen.
  new ResizeObserver(scrollDown).observe(element);
  return {
    element,
    /** @param {State} state */
    draw(state) {
      if (blocks !== blocked.size) {
        [blocks, last] = [blocked.size, undefined];
        element.replaceChildren();
      }
      const added = talk.lines.slice(last ? talk.lines.indexOf(last) + 1 : 0);
      element.hidden = talk.lines.length === 0;
      if (added.length === 0) return;
      last = added.at(-1);
      element.append(...added.map((line) => lineElement(state, line)));
      const kept = Math.min(most, talk.lines.length);
      while (element.childElementCount > kept) element.firstElementChild?.remove();
      scrollDown();
    },
  };
}

/** The lines, and the ways to add one. @param {() => void} [saidPhrase] */
export function chatPanel(saidPhrase) {
  const log = logPart();
  const problem = el("p", { class: "bad", role: "alert", hidden: true });

  /** Over HTTP, which answers each line. @param {{phrase: string} | {text: string}} words */
  async function say(words) {
    problem.hidden = true;
    try {
      await call("POST", "/chat", words);
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem.hidden = false;
      problem.textContent = error.message;
      return false;
    }
  }

  const buttons = Object.entries(PHRASES).map(([phrase, label]) => {
    const onclick = async () => (await say({ phrase })) && saidPhrase?.();
    return el("button", { class: "button", type: "button", onclick }, label);
  });
  const form = textForm((text) => say({ text }));
  const phrases = el("div", { class: "sheet-grid" }, buttons);
  const seatless = el("p", { class: "hint" }, t("You can write once you have a seat."));
  const boxes = el("div");
  const mute = el("details", {}, el("summary", {}, t("Mute")), boxes);
  const menus = el("div");
  return {
    elements: [log.element, !format.public && form, problem, phrases, seatless, mute, menus],
    /** @param {State} state */
    draw(state) {
      log.draw(state);
      seatless.hidden = state.seat !== null;
      form.hidden = state.seat === null || format.public;
      // Before the game there is time to type, and the room has enough buttons.
      phrases.hidden = state.seat === null || (state.phase === "waiting" && !form.hidden);
      const people = otherPeople(state).map((seat) => [state.seats[seat]?.id, nameOf(state, seat)]);
      mute.hidden = people.length === 0;
      renderIfChanged(boxes, people, () => muteBoxes(state));
      menus.hidden = mute.hidden;
      renderIfChanged(menus, people, () => [peopleMenus(state)]);
    },
  };
}

/** The text stays until the server has taken it. @param {(text: string) => Promise<boolean>} say */
function textForm(say) {
  const field = el("input", {
    value: talk.draft,
    maxlength: LONGEST_TEXT,
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-label": t("Your message"),
    placeholder: t("Your message"),
    oninput: () => keep({ draft: field.value }),
  });
  let sending = "";
  /** @param {SubmitEvent} event */
  async function onsubmit(event) {
    event.preventDefault();
    const typed = field.value;
    if (!typed.trim() || typed === sending) return;
    sending = typed;
    const taken = await say(typed.trim());
    if (sending === typed) sending = "";
    if (!taken || !field.value.startsWith(typed)) return;
    field.value = field.value.slice(typed.length);
    keep({ draft: field.value });
  }
  const send = el("button", { class: "button primary" }, t("Send"));
  return el("form", { class: "chat-form", onsubmit }, field, send);
}

export function showChat() {
  keep({ unread: false });
  const panel = chatPanel(() => closeSheet("chat"));
  const status = el("p", { class: "bad", role: "status" });
  const [log, ...controls] = panel.elements;
  openSheet("chat", {
    title: t("Chat"),
    body: [log, status, ...controls],
    // The prompt is behind the sheet, and the game does not stop for a chat.
    draw(state) {
      panel.draw(state);
      const news = view.online ? view.notice : t("Reconnecting…");
      const line = news ?? (state.legal.length > 0 ? t("Your turn") : "");
      renderIfChanged(status, line, () => [line]);
    },
  });
  update();
}

/** The result sheet covers the table's own button and bubbles, so it has the last line. */
export function afterGameChat() {
  const log = logPart(1);
  const open = el("button", { class: "button", onclick: showChat }, spriteIcon("chat"), t("Chat"));
  const element = el("div", { class: "stack" }, log.element, open);
  return {
    element,
    /** @param {State} state */
    draw(state) {
      element.hidden = !chatAllowed(state);
      log.draw(state);
    },
  };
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
