/** A button with `data-opens` posts its `data-body` to that route, and goes to the table it gets. */

import { api, showRefusal } from "./lib/api.js";
import { savedPace } from "./site/go.js";

for (const button of document.querySelectorAll("button")) {
  const { opens, body = "{}" } = button.dataset;
  if (!opens) continue;
  button.addEventListener("click", async () => {
    if (button.hasAttribute("aria-disabled")) return;
    button.setAttribute("aria-disabled", "true");
    try {
      location.assign((await api("POST", opens, { ...JSON.parse(body), pace: savedPace() })).url);
    } catch (error) {
      button.removeAttribute("aria-disabled");
      showRefusal(error);
    }
  });
}
