/** The projector's page. */

import { keepAwake } from "../../../web/static/js/lib/awake.js";
import { byId } from "../../../web/static/js/lib/dom.js";
import { follow } from "./follow.js";

const PAGE_MS = 8000;
const list = byId("list");

// The list runs on in columns to the right, so each step shows whole ones.
setInterval(() => {
  const isLast = list.scrollLeft + list.clientWidth >= list.scrollWidth - 1;
  list.scrollLeft = isLast ? 0 : list.scrollLeft + list.clientWidth;
}, PAGE_MS);

follow({
  isEager: true,
  // A club's invite, which stands in for being a member.
  query: location.search,
  status() {
    keepAwake(true);
    return true;
  },
});
