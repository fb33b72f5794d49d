/** The projector's page. */

import { keepAwake } from "../../../web/static/js/lib/awake.js";
import { byId } from "../../../web/static/js/lib/dom.js";
import { fill } from "../../../web/static/js/lib/i18n.js";
import { follow } from "./follow.js";

const PAGE_MS = 8000;
const list = byId("list");
const label = byId("page");
let page = 0;
let timer = 0;
let stage = "";

/** The list's length and the screen's size decide how many pages there are. */
function showPage() {
  const { scrollWidth = 0, clientWidth = 1 } = list.firstElementChild ?? {};
  const pages = Math.ceil((scrollWidth - 1) / clientWidth);
  if (page >= pages) page = 0;
  list.style.setProperty("--page", `${page}`);
  label.textContent = pages > 1 ? fill(label.dataset.text ?? "", { page: page + 1, pages }) : "";
}

/** @param {number} wanted from 0 */
function turnTo(wanted) {
  page = wanted;
  showPage();
  clearTimeout(timer);
  timer = setTimeout(() => turnTo(page + 1), PAGE_MS);
}

new ResizeObserver(showPage).observe(list);

follow({
  isEager: true,
  // A club's invite, which stands in for being a member.
  query: location.search,
  drawn: showPage,
  status({ phase, paused, next_round_at }) {
    keepAwake(true);
    // When a round ends, the room wants to see who leads.
    const now = [phase, paused, next_round_at].join();
    if (now !== stage) turnTo(0);
    stage = now;
    return true;
  },
});
