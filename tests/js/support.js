import { execFileSync } from "node:child_process";
import { runInThisContext } from "node:vm";

/** What a Python program prints. `scripts/test` puts the project's Python first on the PATH. */
export const python = (program, input) =>
  execFileSync("python", ["-X", "utf8", "-c", program], { input, encoding: "utf8" });

/**
 * Runs the server's own messages script, as a page does, and then imports the modules that speak.
 * They translate as they load, so a test file has one language.
 */
export async function wordsIn(language) {
  const program = "from hearts.web.assets import messages_script as script";
  runInThisContext(python(`${program}; print(script("${language}").decode())`));
  return {
    ...(await import("../../src/hearts/web/static/js/lib/i18n.js")),
    ...(await import("../../src/hearts/web/static/js/lib/words.js")),
    ...(await import("../../src/hearts/web/static/js/table/wording.js")),
  };
}

/** A page with nothing on it. Its `document` can be hidden and shown, and its window told things. */
export function blankPage() {
  const window = new EventTarget();
  const document = Object.assign(new EventTarget(), { hidden: false });
  const errors = [];
  Object.assign(globalThis, {
    document,
    location: new URL("https://hearts.example/"),
    addEventListener: window.addEventListener.bind(window),
    reportError: (error) => errors.push(error),
  });
  return {
    errors,
    fire: (type) => window.dispatchEvent(new Event(type)),
    setHidden(hidden) {
      document.hidden = hidden;
      document.dispatchEvent(new Event("visibilitychange"));
    },
  };
}

/** Ana's turn, in the second trick. */
export const aState = (changes = {}) => ({
  type: "state",
  seq: 10,
  phase: "playing",
  seat: 2,
  deal: 1,
  trick: 2,
  seats: [{ name: "Ben" }, { bot: "casual" }, { name: "Ana" }, { name: null }],
  hand: ["TH", "QS", "2D"],
  legal: ["QS"],
  plays: [
    ...["2C", "AC", "3C", "4C"].map((card, seat) => ({ seat, card })),
    { seat: 1, card: "5S" },
  ],
  takers: [1],
  winning: 1,
  totals: [26, -10, 0, 10],
  points: [0, 0, 0, 0],
  events: [],
  ...changes,
});
