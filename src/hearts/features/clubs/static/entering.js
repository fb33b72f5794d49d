/** The form that makes a club or joins one, and then goes there. */

import { api, Refusal } from "../../../web/static/js/lib/api.js";
import { byId } from "../../../web/static/js/lib/dom.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { nameField } from "../../../web/static/js/options/player.js";
import { listRules } from "./shared.js";

const form = /** @type {HTMLFormElement} */ (byId("enter"));
const button = /** @type {HTMLButtonElement} */ (form.querySelector("button"));
const problem = /** @type {HTMLElement} */ (form.querySelector("[role=alert]"));
const name = nameField();

problem.before(name.element);
listRules(document);
button.disabled = false;
// Back restores the page as it was left, with its button busy.
addEventListener("pageshow", (event) => event.persisted && location.reload());

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  button.disabled = true;
  const own = /** @type {NodeListOf<HTMLInputElement>} */ (
    form.querySelectorAll("#club-name, [name=invite]")
  );
  const body = Object.fromEntries([...own].map((input) => [input.name, input.value]));
  try {
    await name.save();
    location.assign(sitePath((await api("POST", form.dataset.path ?? "", body)).url));
  } catch (error) {
    button.disabled = false;
    if (!(error instanceof Refusal)) throw error;
    problem.textContent = error.message;
    problem.hidden = false;
  }
});
