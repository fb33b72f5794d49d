/** A log-in link's page. Only a press of its button uses the link up. */

import { confirmCookie, Refusal } from "../../../web/static/js/lib/api.js";
import { byId } from "../../../web/static/js/lib/dom.js";
import { t } from "../../../web/static/js/lib/i18n.js";
import { sitePath } from "../../../web/static/js/lib/paths.js";
import { secretInAddress } from "../../../web/static/js/lib/secret-link.js";
import { enter, onSubmit, post, showCode } from "./forms.js";

const link = secretInAddress();
const form = byId("use-link");

/** @param {string} why */
function offerNothing(why) {
  byId("no-link").hidden = false;
  byId("why").textContent = why;
}

async function offer() {
  const owner = await post("/api/login-links/check", { link });
  const isOwner = owner.id === form.dataset.visitor;
  // One who is logged in may still have forgotten the password.
  if (isOwner && !owner.needs_password) {
    return offerNothing(t("This device is logged in already. Open the link on the other one."));
  }
  if (isOwner) byId("switching").hidden = true;
  byId("title").textContent = t("Log in as %(name)s", { name: owner.name });
  byId(owner.by_operator ? "by-operator" : "by-player").hidden = false;
  for (const name of ["hidden", "disabled"]) {
    byId("new-password").toggleAttribute(name, !owner.needs_password);
  }
  byId("username").setAttribute("value", owner.username ?? "");
  form.hidden = false;
}

onSubmit("use-link", (values) =>
  enter("/api/login-links/use", { ...values, link }, async () => {
    await confirmCookie();
    if (!values.password) return location.replace(sitePath("/"));
    // The link has ended the old code, which was lost anyway.
    const answer = await post("/api/account/recovery-code", { password: values.password });
    document.getElementById("notices")?.remove(); // They were for the device as it was.
    showCode(t("Your password is changed"), answer.recovery_code, "/");
  }),
);

if (!link) location.replace(sitePath("/account#log-in"));
else {
  offer().catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    offerNothing(error.message);
  });
}
