/** What was said at this table, and what is being typed. The tab keeps both through a reload. */

import { getForTab, setForTab } from "../lib/tab.js";
import { tableId } from "../table/page.js";

/** @import { ChatMessage } from "../table/types.js" */
/** @typedef {ChatMessage & {name: string}} Line With its speaker's name then, in case they leave. */

const LINES_KEPT = 100;
const KEY = `chat.${tableId}`;

/** @type {{lines: Line[], draft: string, unread: boolean}} */
export const talk = { lines: [], draft: "", unread: false, ...getForTab(KEY) };

/** @param {Partial<typeof talk>} changes */
export function keep(changes) {
  setForTab(KEY, Object.assign(talk, changes));
}

/** @param {Line} line @returns {boolean} Whether it is new: the server repeats its last lines. */
export function addLine(line) {
  if (talk.lines.some(({ at, player }) => at === line.at && player === line.player)) return false;
  keep({ lines: [...talk.lines, line].slice(-LINES_KEPT) });
  return true;
}
