/** The door of a private site. Whoever gets in goes on to the page that they first wanted. */

import { confirmCookie, Refusal, setHasPlayer } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { exchange } from "../lib/http.js";
import { sitePath } from "../lib/paths.js";
import { secretInAddress } from "../lib/secret-link.js";
import { getSetting, setSetting } from "../lib/settings.js";

const form = /** @type {HTMLFormElement} */ (byId("door"));
const invitation = /** @type {HTMLInputElement} */ (byId("invitation"));
const isInvited = "invited" in form.dataset;
let isSending = false;

if (isInvited) invitation.value = secretInAddress();
else setSetting("wantedPage", location.href);
if (!invitation.value) byId("invitation-field").hidden = false;

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  try {
    await exchange("POST", "/api/guests", Object.fromEntries(new FormData(form)));
    setHasPlayer(true);
    await confirmCookie();
    const wanted = getSetting("wantedPage", "");
    setSetting("wantedPage", "");
    if (isInvited && wanted) location.replace(sitePath(wanted));
    else location.reload();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    isSending = false;
    if (error.code === "bad_invitation") byId("invitation-field").hidden = false;
    byId("problem").hidden = false;
    byId("problem").textContent = error.message;
  }
});
