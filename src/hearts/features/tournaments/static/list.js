/** For a club's page, which replaces its list of tournaments as that changes. */

import { sitePath } from "../../../web/static/js/lib/paths.js";
import { getForTab, setForTab } from "../../../web/static/js/lib/tab.js";
import { showLocalTimes } from "./times.js";

/** Like the tournament's own page, it takes an entrant to each live table once. */
function drawn() {
  showLocalTimes(document);
  const link = document.querySelector("a[data-tournament]");
  if (!(link instanceof HTMLElement)) return;
  const { tournament, table } = link.dataset;
  if (getForTab(`table of ${tournament}`) === table) return;
  setForTab(`table of ${tournament}`, table);
  location.assign(sitePath(`/tables/${table}`));
}

drawn();
addEventListener("replaced", drawn);
