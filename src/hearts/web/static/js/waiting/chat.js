/** Chat, before the game. */

import { chatAllowed, chatPanel, enabled } from "../company/chat.js";
import { el } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** @import { RoomView } from "./room.js" */

export function chatPart() {
  const chat = chatPanel();
  const title = el("h2", {}, t("Chat"));
  const element = el("section", { class: "panel stack waiting-chat" }, title, chat.elements);
  return {
    element,
    /** @param {RoomView} view */
    update({ state, format }) {
      // A friend who comes later reads what was left for them.
      element.hidden = state.seat === null || !(format.public ? chatAllowed(state) : enabled);
      if (!element.hidden) chat.draw(state);
    },
  };
}
