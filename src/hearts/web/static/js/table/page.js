/** This page's line to the server: the socket, the states it has brought, and the table's routes. */

import { api } from "../lib/api.js";
import { byId } from "../lib/dom.js";
import { Connection } from "./connection.js";
import { StateQueue } from "./queue.js";

export const tableId = byId("table").dataset.table ?? "";
export const tablePath = `/api/tables/${tableId}`;
export const connection = new Connection(`${tablePath}/socket`);
export const queue = new StateQueue();

/** @param {string} method @param {string} route under the table's path @param {object} [body] */
export const call = (method, route, body) => api(method, tablePath + route, body);
