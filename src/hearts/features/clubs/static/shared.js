/** What a club's page and its invitation both have: the house rules, and Report. */

import { el } from "../../../web/static/js/lib/dom.js";
import { houseRules } from "../../../web/static/js/lib/words.js";

/** @param {ParentNode} within */
export function listRules(within) {
  const list = within.querySelector("[data-rules]");
  const phrases = houseRules(JSON.parse(list?.getAttribute("data-rules") ?? "{}"));
  if (phrases.length) list?.replaceChildren(...phrases.map((phrase) => el("li", {}, phrase)));
}

export const reporting = () => import("../../../web/static/js/site/report.js");

const report = document.getElementById("report-club");
report?.addEventListener("click", async () =>
  (await reporting()).reportClub(report.dataset.club ?? "", report.dataset.name ?? ""),
);
