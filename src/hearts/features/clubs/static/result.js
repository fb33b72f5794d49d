/** After a game: the way back to its club, or one tap to become one. */

import { api } from "../../../web/static/js/lib/api.js";
import { el } from "../../../web/static/js/lib/dom.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { sheetButton } from "../../../web/static/js/table/sheet.js";

/** @param {{id: string}} state */
export async function resultPart({ id }) {
  const route = `/api/tables/${id}/club`;
  const { club, member, may_join } = await api("GET", route, undefined, { guest: false });
  if (member) return el("a", { class: "button", href: club.url }, t("Back to the club"));
  const enter = async () => location.assign(sitePath((await api("POST", route)).url));
  const label = club
    ? t("Join “%(name)s”", { name: club.name })
    : t("Make a club with these players");
  return may_join ? sheetButton(label, enter) : null;
}
