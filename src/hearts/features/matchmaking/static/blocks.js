/** The profile's list of blocks. A row stays until a reload, so that a slip can be undone. */

import { setBlocked } from "../../../web/static/js/company/blocks.js";
import { showRefusal } from "../../../web/static/js/lib/api.js";
import { byId } from "../../../web/static/js/lib/dom.js";

for (const button of byId("blocks").querySelectorAll("button")) {
  const labels = [button.dataset.otherLabel ?? "", button.textContent];
  let isBlocked = true;
  button.addEventListener("click", async () => {
    const wanted = !isBlocked;
    try {
      await setBlocked(button.dataset.player ?? "", wanted);
      isBlocked = wanted;
      button.textContent = labels[Number(wanted)];
    } catch (error) {
      showRefusal(error);
    }
  });
}
