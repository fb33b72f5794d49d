/** The menu on a player or a line of chat, and reporting something to the site's operator. */

import { blocked, loadBlocks, setBlocked } from "../company/blocks.js";
import { api, showRefusal } from "../lib/api.js";
import { el, loadStyles, toast } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { ask } from "../options/dialog.js";

/**
 * @typedef {{id: string, name: string}} Person
 * @typedef {{words: string, table: string, at?: number, lines: object[]}} Said
 *   One of their lines, and those around it.
 */

const LONGEST_NOTE = 500;

const styled = () => loadStyles(new URL("../../css/site-dialogs.css", import.meta.url));

/** @param {string} words */
const quoted = (words) => el("blockquote", { class: "quoted", dir: "auto" }, words);

/** @param {Person} person @param {Said} [said] */
export async function openPlayerMenu({ id, name }, said) {
  await Promise.all([styled(), loadBlocks()]);
  if (document.getElementById("player-menu-title")) return;
  /** @param {string} label @param {() => unknown} [action] */
  const choice = (label, action) => {
    const onclick = () => {
      dialog.close();
      action?.();
    };
    return el("button", { class: action ? "button" : "button quiet", onclick }, label);
  };
  const isBlocked = blocked.has(id);
  const toggleBlock = () =>
    setBlocked(id, !isBlocked).then(() => {
      toast(
        isBlocked
          ? t("%(name)s is no longer blocked.", { name })
          : t("%(name)s is blocked.", { name }),
      );
    }, showRefusal);
  const dialog = el(
    "dialog",
    { "aria-labelledby": "player-menu-title", onclose: () => dialog.remove() },
    el(
      "div",
      { class: "stack" },
      el("h2", { id: "player-menu-title" }, el("bdi", {}, name)),
      said && quoted(said.words),
      said && choice(t("Report this message"), () => reportLine(id, said)),
      choice(t("Report their name"), () =>
        report(t("Report their name"), name, { kind: "name", player: id }),
      ),
      choice(isBlocked ? t("Unblock") : t("Block"), toggleBlock),
      el(
        "p",
        { class: "hint" },
        t("If you block someone, you are not matched with them again and do not see their chat."),
      ),
      choice(t("Cancel")),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {string} club @param {string} name */
export async function reportClub(club, name) {
  await styled();
  report(t("Report this club"), name, { kind: "club", club });
}

/** @param {string} tournament @param {string} name @param {string} title */
export async function reportTournament(tournament, name, title) {
  await styled();
  report(title, name, { kind: "tournament", tournament });
}

/** @param {string} player @param {Said} said */
function reportLine(player, { words, ...where }) {
  const also = t("The chat around it is sent too.");
  report(t("Report this message"), words, { kind: "chat", player, ...where }, also);
}

/** @param {string} title @param {string} words @param {object} about */
function report(title, words, about, also = "") {
  const note = el("textarea", { rows: 3, maxlength: LONGEST_NOTE, dir: "auto" });
  const content = el(
    "div",
    { class: "stack" },
    quoted(words),
    el("label", { class: "field" }, t("What is wrong? (optional)"), note),
    el("p", { class: "hint" }, t("Only the site's operators see your report."), " ", also),
  );
  ask(title, content, t("Send the report"), async () => {
    await api("POST", "/api/reports", { ...about, note: note.value });
    toast(t("Thank you. Your report was sent."));
  });
}
