/** Joins the club whose tournament this is, and enters, in one tap. */

import { api, Refusal } from "../../../web/static/js/lib/api.js";
import { byId } from "../../../web/static/js/lib/dom.js";
import { entrantName, whileBusy } from "./forms.js";
import { showLocalTimes } from "./times.js";

const form = byId("join");
const { club, invite, enters } = form.dataset;
const name = entrantName();

async function join() {
  await name.save();
  await api("POST", `/api/clubs/${club}/members`, { invite });
  try {
    if (enters) await api("POST", `/api/tournaments/${enters}/entries`);
  } catch (error) {
    // The tournament's own page offers to enter again, or says why it cannot.
    if (!(error instanceof Refusal)) throw error;
  }
  location.reload();
}

showLocalTimes(document);
byId("name-field").replaceWith(name.element);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  whileBusy(form.querySelector("button"), join);
});
