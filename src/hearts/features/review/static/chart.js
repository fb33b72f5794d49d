/** The chart of a seat's expected points through a deal. */

import { svg } from "../../../web/static/js/lib/dom.js";
import { number, t } from "../../../web/static/js/lib/i18n.js";
import { tenths, trickName, verdictOf } from "./words.js";

/** @import {Decision} from "./types.js" */

const WIDTH = 360;
const HEIGHT = 150;
const [LEFT, RIGHT, TOP, BOTTOM] = [44, 336, 12, 122];
const TICK_EVERY = 3;

/**
 * @param {Decision[]} decisions a deal's @param {number} score what the seat made of it
 * @param {number} tricks in a deal
 * @param {number} trick the one on the board @param {(decision: Decision) => void} onPick
 */
export function chart(decisions, score, tricks, trick, onPick) {
  const end = tricks + 1; // The score is drawn one place after the last trick.
  const points = [
    ...decisions.map((each) => ({ at: each.trick, value: each.expected })),
    { at: end, value: score },
  ];
  const values = points.map((point) => point.value);
  const grid = Math.max(...values) - Math.min(0, ...values) > 20 ? 13 : 5;
  const low = Math.floor(Math.min(0, ...values) / grid) * grid;
  const high = Math.ceil(Math.max(10, ...values) / grid) * grid;
  const x = (/** @type {number} */ at) => LEFT + ((RIGHT - LEFT) * at) / end;
  const y = (/** @type {number} */ value) =>
    BOTTOM - ((BOTTOM - TOP) * (value - low)) / (high - low);
  const course = points.map(({ at, value }) => `${x(at)} ${y(value)}`).join("L");
  const column = (/** @type {number} */ at) => ({
    x: x(at - 0.5),
    y: 2,
    width: x(1) - x(0),
    height: BOTTOM + 4,
    rx: 5,
  });

  const levels = Array.from({ length: (high - low) / grid + 1 }, (_, index) => low + index * grid);
  const rules = levels.flatMap((level) => [
    svg("path", { class: "rule", d: `M${LEFT - 12} ${y(level)}H${RIGHT + 12}` }),
    svg("text", { x: LEFT - 18, y: y(level) + 4, "text-anchor": "end" }, number(level)),
  ]);
  const numbered = Array.from(
    { length: Math.floor(tricks / TICK_EVERY) },
    (_, index) => (index + 1) * TICK_EVERY,
  );
  /** @type {[number, string][]} */
  const ticks = [
    [0, t("pass")],
    ...numbered.map((at) => /** @type {[number, string]} */ ([at, number(at)])),
    [end, t("end")],
  ];

  /** @param {Decision} decision */
  function mark(decision) {
    const [cx, cy] = [x(decision.trick), y(decision.expected)];
    const dot =
      verdictOf(decision) === "mistake"
        ? svg(
            "g",
            { class: "mistake" },
            svg("circle", { cx, cy, r: 9 }),
            svg("text", { x: cx, y: cy + 4.5 }, "?"),
          )
        : svg("circle", { cx, cy, r: 3.5 });
    return svg(
      "g",
      { class: "mark", onclick: () => onPick(decision) },
      svg("title", {}, `${trickName(decision.trick)}: ${tenths(decision.expected)}`),
      svg("rect", column(decision.trick)),
      dot,
    );
  }

  const label = t("Expected points, move by move: %(points)s. Final score: %(score)s.", {
    points: values.slice(0, -1).map(tenths).join("; "),
    score: number(score),
  });
  return svg(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    svg("rect", { class: "now", ...column(trick) }),
    rules,
    ticks.map(([at, text]) =>
      svg("text", { x: x(at), y: HEIGHT - 6, "text-anchor": "middle" }, text),
    ),
    svg("path", { class: "area", d: `M${x(points[0].at)} ${y(0)}L${course}V${y(0)}Z` }),
    svg("path", { class: "course", d: `M${course}` }),
    decisions.map(mark),
    svg("circle", { class: "score", cx: x(end), cy: y(score), r: 5 }),
  );
}
