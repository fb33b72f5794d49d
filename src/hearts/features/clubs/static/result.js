/** After a game: the way back to its club, or one tap to become one. */

import { api } from "../../../web/static/js/lib/api.js";
import { el } from "../../../web/static/js/lib/dom.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { sheetButton } from "../../../web/static/js/table/sheet.js";

const ASK_EVERY_MS = 4000;
/** Two minutes' worth. Later than that, the button still leads to the same club. */
const MOST_ASKS = 30;

/** @param {{id: string}} state */
export async function resultPart({ id }) {
  const route = `/api/tables/${id}/club`;
  const ask = () => api("GET", route, undefined, { guest: false });
  const { club, member, may_join } = await ask();
  if (member) return el("a", { class: "button", href: club.url }, t("Back to the club"));
  if (!may_join) return null;
  const enter = async () => location.assign(sitePath((await api("POST", route)).url));
  const button = sheetButton(club ? joining(club) : t("Make a club with these players"), enter);

  /** Another player may make it first. @param {number} asked */
  async function watch(asked) {
    if (!button.isConnected || asked > MOST_ASKS) return;
    const now = document.hidden ? null : await ask().catch(() => null);
    if (!now?.club) setTimeout(watch, ASK_EVERY_MS, asked + 1);
    else if (now.member) button.textContent = t("Go to “%(name)s”", { name: now.club.name });
    else button.textContent = joining(now.club);
  }
  if (!club) setTimeout(watch, ASK_EVERY_MS, 1);
  return button;
}

/** @param {{name: string}} club */
const joining = ({ name }) => t("Join “%(name)s”", { name });
