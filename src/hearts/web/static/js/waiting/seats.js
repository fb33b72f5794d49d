/** The seats, and what the host and a visitor can do with each. */

import { goneText } from "../company/presence.js";
import { arrange, el, icon, svg } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { botLevel, isBot, seatNames } from "../lib/players.js";
import { LEVELS } from "../lib/words.js";
import { ask } from "../options/dialog.js";
import { playsForStakes } from "../options/fields.js";
import { isolated, setText, showText } from "./text.js";

/** @import { Room, RoomView } from "./room.js" */

const FACES = new URL("../../table.svg", import.meta.url).pathname;
const SWAP = "M8 19V5M4 9l4-4 4 4M16 5v14M12 15l4 4 4-4";
const CROSS = "M6 6l12 12M18 6L6 18";

/** @param {Room} room */
export function seatsPart(room) {
  /** @type {RoomView} */
  let view;
  /** The seat that the host has picked up, to swap with the next one picked. @type {number | null} */
  let lifted = null;
  /** @type {ReturnType<typeof seatRow>[]} */
  let rows = [];
  const list = el("ol", { class: "waiting-list" });
  const title = el("h2", { tabindex: -1 }, t("Seats"));
  const guide = el("p", { class: "hint", "aria-live": "polite" });

  /** @param {number} number */
  function pick(number) {
    if (lifted !== null && lifted !== number)
      room.send("POST", "/swaps", { seats: [lifted, number] });
    lifted = lifted === null ? number : null;
    update(view);
  }

  /** @param {RoomView} next */
  function update(next) {
    view = next;
    const { seats, pairs } = view.state;
    if (!view.hosting || (lifted ?? 0) >= seats.length) lifted = null;
    rows = seats.map((_, number) => rows[number] ?? seatRow(room, number, () => pick(number)));
    arrange(
      list,
      rows.map((row) => row.element),
    );
    const order = pairs
      ? t("The first and third seats play against the second and fourth.")
      : t("Play goes clockwise, in this order.");
    for (const row of rows) row.update(view, lifted);
    setText(guide, lifted === null ? order : t("Now pick the seat to swap with."));
  }

  return {
    element: el("section", {}, title, guide, list),
    update,
    /** Moves the focus on from a control that has just gone. @param {Element} gone */
    focusNear(gone) {
      const neighbour = gone.closest("li")?.querySelector(":is(select, button):not([hidden])");
      (neighbour instanceof HTMLElement ? neighbour : title).focus({ preventScroll: true });
    },
  };
}

/** @param {Room} room @param {number} number @param {() => void} pick */
function seatRow(room, number, pick) {
  /** @type {RoomView} */
  let view;
  const path = `/seats/${number}`;
  const place = { number: number + 1 };
  const face = el("span", { class: "waiting-face", "aria-hidden": true });
  const name = el("strong");
  const role = el("span", { class: "hint" });
  const setLevel = (/** @type {string} */ level) => room.send("PUT", path, { level });
  const levels = el(
    "select",
    {
      "aria-label": t("Level of the bot in seat %(number)s", place),
      onchange: () => setLevel(levels.value),
    },
    Object.entries(LEVELS).map(([value, label]) => el("option", { value }, label)),
  );
  const addBot = el(
    "button",
    { class: "button", onclick: () => setLevel(view.state.options.level) },
    t("Add a bot"),
  );
  const sit = el("button", { class: "button", onclick: () => room.sit(number) }, t("Sit here"));
  const swap = iconButton(SWAP, t("Swap seat %(number)s", place), pick);
  const remove = iconButton(CROSS, t("Clear seat %(number)s", place), confirmRemoval);
  const tools = el("span", { class: "waiting-tools" }, levels, addBot, sit, remove, swap);
  const element = el("li", {}, face, el("span", { class: "waiting-who" }, name, " ", role), tools);

  function confirmRemoval() {
    const seat = view.state.seats[number];
    if (!seat?.id) return room.send("DELETE", path);
    const title = t("Remove %(name)s?", { name: isolated(seatNames(view.state.seats)[number]) });
    const warning = el("p", {}, t("They won't be able to sit at this table again."));
    return ask(title, warning, t("Remove"), async () => {
      // The seats may have changed while the question was open.
      const now = view.state.seats.findIndex((other) => other?.id === seat.id);
      if (now >= 0) await room.send("DELETE", `/seats/${now}`);
    });
  }

  return {
    element,
    /** @param {RoomView} next @param {number | null} lifted */
    update(next, lifted) {
      view = next;
      const { state, hosting } = view;
      const seat = state.seats[number];
      const holder = isBot(seat) ? "bot" : seat?.held ? "held" : "person";
      element.dataset.holder = seat ? holder : "nobody";
      element.classList.toggle("lifted", lifted === number);
      face.replaceChildren(isBot(seat) ? robot(number) : initial(seat?.name ?? ""));
      setText(name, seat ? isolated(seatNames(state.seats)[number]) : t("Empty seat"));
      showText(role, roleOf(view, number));

      levels.hidden = !(hosting && seat?.bot);
      if (seat?.bot && !view.sending) levels.value = seat.bot;
      for (const option of levels.options) {
        option.disabled = state.options.stake > 0 && !playsForStakes(option.value);
      }
      // A bot in the last seat would start the game, which has a button of its own.
      const lastToFill = state.seats.filter((other) => !other || other.held).length === 1;
      addBot.hidden = !hosting || seat !== null || lastToFill;
      sit.hidden = seat !== null || state.seat !== null || view.heldSeat !== null || state.removed;
      remove.hidden = !hosting || !seat || number === state.seat || number === state.absent_host;
      swap.hidden = !hosting;
      swap.setAttribute("aria-pressed", String(lifted === number));
    },
  };
}

/** @param {RoomView} view @param {number} number */
function roleOf({ state, format, hosting, heldSeat, gone }, number) {
  const seat = state.seats[number];
  const partner = partnerNote(state, number);
  if (seat?.bot)
    return [(!hosting && botLevel(seat)) || t("Bot"), partner].filter(Boolean).join(" · ");
  if (seat?.held && format.matched) return t("Sitting down…");
  if (seat?.held) return number === heldSeat ? t("Kept for you") : t("Has yet to accept");
  const roles = [
    botLevel(seat),
    partner,
    number === state.seat && t("You"),
    number === (state.absent_host ?? state.host) && t("Host"),
    number === state.host && state.absent_host !== null && t("Acting as host"),
    gone[number] > 0 && goneText(gone[number]),
  ];
  return roles.filter(Boolean).join(" · ");
}

/**
 * An empty seat says whose partner it is, so that a couple can choose before the game starts.
 * @param {RoomView["state"]} state @param {number} number
 */
function partnerNote({ pairs, seats, seat: own }, number) {
  const other = pairs?.find((pair) => pair.includes(number))?.find((each) => each !== number);
  if (other === undefined) return "";
  if (other === own) return t("Your partner");
  if (seats[number] || !seats[other]) return "";
  return t("%(name)s's partner", { name: isolated(seatNames(seats)[other]) });
}

/** @param {number} seat */
const robot = (seat) =>
  svg("svg", { viewBox: "0 0 64 64" }, svg("use", { href: `${FACES}#bot-${seat}` }));

/** @param {string} name */
const initial = (name) => ([...name][0] ?? "").toLocaleUpperCase();

/** @param {string} drawing @param {string} label @param {() => unknown} onclick */
const iconButton = (drawing, label, onclick) =>
  el(
    "button",
    { class: "button square", "aria-label": label, title: label, onclick },
    icon(drawing),
  );
