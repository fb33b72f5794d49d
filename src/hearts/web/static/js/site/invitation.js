/** A button with `data-opens` posts its `data-body` to that route, and goes to the table it gets. */

import { openSetDeal } from "./open-table.js";

for (const button of document.querySelectorAll("button")) {
  const { opens, body = "{}" } = button.dataset;
  if (opens) button.addEventListener("click", () => openSetDeal(button, opens, JSON.parse(body)));
}
