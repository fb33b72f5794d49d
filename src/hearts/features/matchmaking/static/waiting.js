/** The page that waits for people, for as long as it takes. */

import { showRefusal } from "../../../web/static/js/lib/api.js";
import { keepAwake } from "../../../web/static/js/lib/awake.js";
import { byId } from "../../../web/static/js/lib/dom.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { showPeople } from "./people.js";
import { createSeeker, playBotsMeanwhile } from "./seeker.js";

const seeker = createSeeker({
  onAnswer: (answer) => showPeople(byId("people"), answer),
  onDeclined: () => showLooking(false),
});

/** @param {boolean} looking */
function showLooking(looking) {
  byId("looking").hidden = !looking;
  byId("stopped").hidden = looking;
  keepAwake(looking);
  if (looking) seeker.start();
}

const bots = byId("bots");
bots.addEventListener("click", async () => {
  if (bots.hasAttribute("aria-disabled")) return;
  bots.setAttribute("aria-disabled", "true");
  try {
    location.replace(sitePath(await playBotsMeanwhile()));
  } catch (error) {
    bots.removeAttribute("aria-disabled");
    showRefusal(error);
  }
});
byId("stop").addEventListener("click", () => {
  seeker.decline();
  byId("again").focus();
});
byId("again").addEventListener("click", () => {
  showLooking(true);
  bots.focus();
});
showLooking(true);
