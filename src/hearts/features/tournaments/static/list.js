/** For a club's page, which replaces its list of tournaments as that changes. */

import { showLocalTimes } from "./times.js";

showLocalTimes(document);
addEventListener("replaced", () => showLocalTimes(document));
