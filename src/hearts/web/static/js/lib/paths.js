/** A site may be under a path. Whatever the browser is to open goes through `sitePath`. */

export const BASE = /^http.*?\/\/[^/]+(.*)\/static\/\w+\/web\//.exec(import.meta.url)?.[1] ?? "";

/** `/rules` under the base. Any other address stays as it is. @param {string} path */
export const sitePath = (path) =>
  /^\/(?!\/)/.test(path) && !path.startsWith(`${BASE}/`) ? BASE + path : path;
