/** What the parts of the table's page share: which table it is, its format, connection and routes. */

import { api, noticeLogOut, showRefusal } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { sitePath } from "../lib/paths.js";
import { forgetShuffle } from "../lib/seating.js";
import { Connection } from "./connection.js";
import { StateQueue } from "./queue.js";

/** @import { Prompt } from "./prompt.js" */
/** @import { State } from "./types.js" */

/**
 * @typedef {object} Format
 * @property {string | null} name
 * @property {boolean} shuffled
 * @property {boolean} single_deal
 * @property {boolean} counted In its players' figures.
 * @property {boolean} public Strangers may sit.
 * @property {boolean} matched It has no host, and starts by itself.
 * @property {string | null} seeking The module that looks for people, on a site that has them meet.
 * @property {boolean} latecomers Seats can be taken, or added, after the start.
 * @property {string | null} script A feature's module, which exports any of the `Hooks`.
 *
 * @typedef {object} Hooks
 * @property {() => Promise<unknown>} [load] Awaited before anything is shown.
 * @property {(state: State) => State} [toShow] Changes a state before it is shown.
 * @property {(state: State) => unknown} [onShown]
 * @property {(state: State) => boolean} [isGuided] If so, there are no hints or automatic plays.
 * @property {(state: State) => string[]} [advisedCards]
 * @property {(state: State, usual: Prompt) => Prompt | undefined} [prompt]
 * @property {() => string} [leaving] What is lost by leaving.
 * @property {(state: State) => Verdict | undefined} [verdict] In place of who came first.
 * @property {(state: State) => {line?: Node, nextLevel?: string, actions?: Node[]}} [result]
 *   Its `actions` replace the review, the record and the next game.
 * @property {(state: State) => Node | undefined} [afterDeal] For the sheet between two deals.
 * @property {() => {url: string, label: string} | undefined} [home] The page that seated everyone
 *   here. The menu and leaving lead to it, and nobody is invited to the table itself.
 * @property {() => unknown} [onClosed]
 *
 * @typedef {{title: string, won: boolean}} Verdict
 */

const { dataset } = byId("table");

export const tableId = dataset.table ?? "";
/** @type {Format} */
export const format = JSON.parse(dataset.format ?? "");
/** @type {Hooks} */
export const hooks = {};

export async function loadHooks() {
  if (format.script) Object.assign(hooks, await import(format.script));
  await hooks.load?.();
}

export const tablePath = `/api/tables/${tableId}`;
export const connection = new Connection(tablePath);
export const queue = new StateQueue();

/** @param {string} method @param {string} route under the table's path @param {object} [body] */
export const call = (method, route, body) => api(method, tablePath + route, body);

/** On a new site, the coach's first answer waits for the bots to compile. @param {string} route */
export const askCoach = (route) => api("GET", tablePath + route, undefined, { ms: 180_000 });

/**
 * Whoever turns out to be a spectator may have been logged out, or have given up a seat.
 * @param {State} state which has yet to enter the queue
 */
export function noticeLostSeat(state) {
  if (state.seat !== null || queue.latest?.seat === null) return;
  if (queue.latest && state.phase === "waiting") forgetShuffle(tableId);
  noticeLogOut().then((isNewGuest) => isNewGuest && connection.reconnect(), showRefusal);
}

let movingTo = "";

/** An answer and a state may both name the next table, and a second try would abort the first.
 * @param {string} path */
export function moveTo(path) {
  if (movingTo === sitePath(path)) return;
  movingTo = sitePath(path);
  location.replace(sitePath(path));
  setTimeout(() => {
    movingTo = "";
  }, 10_000);
}
