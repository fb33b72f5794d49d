/** The daily deal's hooks at the table: the result sheet compares the score with par. */

import { number, t } from "../../../web/static/js/lib/i18n.js";
import { call } from "../../../web/static/js/table/page.js";
import { loadingLine } from "../../../web/static/js/table/sheet.js";

/** @import { State } from "../../../web/static/js/table/types.js" */

const PAR_POLL_MS = 1000;

/** @param {State} state */
export const result = ({ seat }) => (seat === null ? {} : { line: loadingLine(againstPar) });

/** Par may take the server a few seconds. @returns {Promise<string>} */
async function againstPar() {
  const { score, par } = await call("GET", "/daily");
  if (par === null) {
    await new Promise((resolve) => setTimeout(resolve, PAR_POLL_MS));
    return againstPar();
  }
  const figures = t("You scored %(score)s. Par is %(par)s.", {
    score: number(score),
    par: number(par),
  });
  if (score === par) return `${figures} ${t("You matched the master bot.")}`;
  return `${figures} ${score < par ? t("You beat the master bot!") : t("Try again tomorrow.")}`;
}
