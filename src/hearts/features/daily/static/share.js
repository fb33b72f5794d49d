/** Shares the result. The link is the same for everyone: a table's address would lead to its cards. */

import { applyDeckSetting } from "../../../web/static/js/lib/cards.js";
import { byId } from "../../../web/static/js/lib/dom.js";
import { copyLink, sharedUrl, shareLink } from "../../../web/static/js/lib/share.js";

const button = byId("share-result");
const text = byId("shared-text").textContent ?? "";
const url = sharedUrl("/daily").href;

button.addEventListener("click", () =>
  shareLink(url, text, () => copyLink(`${text}\n${url}`, button.dataset.copied)),
);
applyDeckSetting();
