/** The people whom this player has blocked. */

import { api, hasPlayer } from "../lib/api.js";

/** Empty until `loadBlocks` is done. @type {Set<string>} */
export const blocked = new Set();
/** Sends "change" when someone is blocked or unblocked. */
export const blocking = new EventTarget();

/** @type {Promise<void> | null} */
let loading = null;

/** Asks once, or again after a failure. */
export function loadBlocks() {
  if (!hasPlayer()) return Promise.resolve();
  loading ??= api("GET", "/api/me/blocks", undefined, { guest: false }).then(
    ({ blocks }) => {
      for (const { id } of blocks) blocked.add(id);
    },
    () => {
      loading = null;
    },
  );
  return loading;
}

/** @param {string} id a player's @param {boolean} wanted */
export async function setBlocked(id, wanted) {
  await api(wanted ? "PUT" : "DELETE", `/api/me/blocks/${id}`);
  if (wanted) blocked.add(id);
  else blocked.delete(id);
  blocking.dispatchEvent(new Event("change"));
}
