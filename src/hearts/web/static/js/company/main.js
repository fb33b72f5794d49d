/** Other people at the table: all that the rest of the page asks about them. */

import { watch } from "../table/view.js";
import { afterGameChat } from "./chat.js";
import { holdUpPrompt } from "./hold-ups.js";
import { tellNews } from "./news.js";
import { rematchNews } from "./rematch.js";
import { takeOverOnReturn } from "./returning.js";
import { requestPrompt, spectatorPrompt } from "./seats.js";

/** @import { Prompt } from "../table/prompt.js" */
/** @import { State } from "../table/types.js" */

export { chatAllowed, onChat, showChat } from "./chat.js";
export { aboutPeople, absenceOf, offersClock } from "./hold-ups.js";
export { followRematch, showWaysOn } from "./rematch.js";

/** @param {State} state @param {Prompt} usual @returns {Prompt} */
export function prompt(state, usual) {
  if (state.seat === null) return spectatorPrompt(state, usual);
  return requestPrompt(state, usual) ?? holdUpPrompt(state, usual) ?? usual;
}

/** What the result sheet shows of the others. */
export function afterGame() {
  const parts = [rematchNews(), afterGameChat()];
  return {
    elements: parts.map((part) => part.element),
    /** @param {State} state */
    draw(state) {
      for (const part of parts) part.draw(state);
    },
  };
}

watch(tellNews);
takeOverOnReturn();
