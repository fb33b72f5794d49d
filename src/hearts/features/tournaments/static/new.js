/** The form that makes a tournament, and the button that challenges a friend. */

import { api, Refusal } from "../../../web/static/js/lib/api.js";
import { byId } from "../../../web/static/js/lib/dom.js";
import { fill, language } from "../../../web/static/js/lib/i18n.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { houseRulesField } from "../../../web/static/js/options/house-rules.js";
import { savedPace } from "../../../web/static/js/site/open-table.js";
import { whileBusy } from "./forms.js";
import { forInput, showLocalTimes } from "./times.js";

const HOUR_MS = 3_600_000;

const form = /** @type {HTMLFormElement} */ (byId("new"));
const problem = byId("problem");
// A round ends after its deals, whatever the totals.
const rules = houseRulesField(["target", "play_off_ties"]);

/** The fields on show. @returns {Record<string, string>} */
const values = () => Object.fromEntries([...new FormData(form)].map(([k, v]) => [k, `${v}`]));

function showChosen() {
  const chosen = [...form.querySelectorAll("input")].filter((each) => each.checked);
  for (const part of form.querySelectorAll("[data-only]")) {
    const needed = part.getAttribute("data-only")?.split(" ") ?? [];
    const isOff = !needed.every((value) => chosen.some((each) => each.value === value));
    part.toggleAttribute("hidden", isOff);
    // Or a hidden field would be sent, and a required one would stop the form.
    for (const input of part.querySelectorAll("input")) input.disabled = isOff;
  }
  const { rounds = 1, deals } = values();
  const inAll = Number(rounds) * Number(deals);
  const length = byId("length");
  const time = duration(inAll * Number(form.dataset.minutes));
  length.textContent = inAll > 0 ? fill(length.dataset.text ?? "", { deals: inAll, time }) : "";
}

/** @param {number} minutes */
function duration(minutes) {
  const [value, unit] = minutes < 90 ? [minutes, "minute"] : [Math.round(minutes / 30) / 2, "hour"];
  return value.toLocaleString(language, { style: "unit", unit, unitDisplay: "long" });
}

function tournament() {
  const { name, format, rounds, deals, duplicate, clock, level, pace, weekly, ...when } = values();
  const typed = when.starts || when.opens;
  const starts = typed ? new Date(typed) : weekly ? new Date() : undefined;
  const own = { rounds: Number(rounds), clock: Number(clock) };
  const ends = new Date((starts?.getTime() ?? Date.now()) + HOUR_MS * Number(when.hours));
  return {
    name,
    format,
    ...(format === "live" ? own : { ends }),
    deals: Number(deals),
    duplicate: Boolean(duplicate),
    level,
    pace,
    rules: rules.get(),
    club: form.dataset.club,
    starts,
    weekly: Boolean(weekly),
    zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}

/** @param {string} path @param {object} body */
async function open(path, body) {
  location.assign(sitePath((await api("POST", path, body)).url));
  await new Promise((resolve) => setTimeout(resolve, 5000)); // A second tap would make another.
}

/** @param {unknown} error */
function showProblem(error) {
  if (!(error instanceof Refusal)) throw error;
  problem.hidden = false;
  problem.textContent = error.message;
}

rules.set(JSON.parse(form.dataset.rules ?? "{}"));
byId("folds").append(rules.element);
for (const input of form.querySelectorAll("input")) {
  if (input.type !== "datetime-local") continue;
  input.min = forInput(Date.now());
  if (input.required) input.value ||= `${forInput(Date.now() + 1.5 * HOUR_MS).slice(0, -2)}00`;
}
showLocalTimes(document);
showChosen();
// The browser puts back what was chosen only after this has run.
addEventListener("pageshow", showChosen);
form.addEventListener("input", showChosen);
// A field that is folded away cannot show what is wrong with it.
form.addEventListener(
  "invalid",
  ({ target }) => /** @type {Element} */ (target).closest("details")?.setAttribute("open", ""),
  { capture: true },
);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  problem.hidden = true;
  rules.remember();
  whileBusy(byId("make"), () => open("/api/tournaments", tournament()), showProblem);
});
const challenge = document.getElementById("challenge");
challenge?.addEventListener("click", () =>
  whileBusy(challenge, () => open("/api/challenges", { pace: savedPace() })),
);
