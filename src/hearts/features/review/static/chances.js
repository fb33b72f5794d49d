/** The chart of each side's chance of winning, deal by deal. */

import { el, svg } from "../../../web/static/js/lib/dom.js";
import { language, number, t } from "../../../web/static/js/lib/i18n.js";
import { sideName } from "./words.js";

/** @import {Game} from "./types.js" */

const WIDTH = 360;
const HEIGHT = 150;
const [LEFT, RIGHT, TOP, BOTTOM] = [52, 336, 12, 122];
const MOST_TICKS = 10;
const { format: percent } = new Intl.NumberFormat(language, { style: "percent" });

/**
 * @param {Game} game @param {string[]} names
 * @param {number} seat the one under review @param {number} deal the one on the board
 * @param {(deal: number) => void} onPick
 */
export function chancesChart({ chances, sides }, names, seat, deal, onPick) {
  const own = sides.findIndex((side) => side.includes(seat));
  const deals = chances.length - 1;
  const x = (/** @type {number} */ at) => LEFT + ((RIGHT - LEFT) * at) / deals;
  const y = (/** @type {number} */ chance) => BOTTOM - (BOTTOM - TOP) * chance;
  const look = (/** @type {number} */ each) =>
    `seat-line seat-line-${(each - own + sides.length) % sides.length}`;
  const lines = sides.map(([first], each) =>
    svg("path", {
      class: look(each),
      d: `M${chances.map((row, at) => `${x(at)} ${y(row[first])}`).join("L")}`,
    }),
  );
  const rules = [0, 0.5, 1].flatMap((level) => [
    svg("path", { class: "rule", d: `M${LEFT - 4} ${y(level)}H${RIGHT + 4}` }),
    svg("text", { x: LEFT - 10, y: y(level) + 4, "text-anchor": "end" }, percent(level)),
  ]);
  const column = (/** @type {number} */ at) => ({
    x: x(at - 1),
    y: 2,
    width: x(1) - x(0),
    height: BOTTOM + 4,
    rx: 5,
  });
  const columns = chances
    .slice(1)
    .map((_, index) =>
      svg(
        "g",
        { class: "pick", onclick: () => onPick(index + 1) },
        svg("rect", column(index + 1)),
        index % Math.ceil(deals / MOST_TICKS) === 0 &&
          svg(
            "text",
            { x: x(index + 0.5), y: HEIGHT - 6, "text-anchor": "middle" },
            number(index + 1),
          ),
      ),
    );
  const label = `${sideName(sides[own], names)}: ${chances.map((row) => percent(row[seat])).join("; ")}`;
  const key = sides.map((side, each) =>
    el(
      "li",
      {},
      svg(
        "svg",
        { viewBox: "0 0 28 8", "aria-hidden": true },
        svg("path", { class: look(each), d: "M0 4H28" }),
      ),
      el("bdi", {}, sideName(side, names)),
      el("span", {}, `${percent(chances[deal - 1][side[0]])} → ${percent(chances[deal][side[0]])}`),
    ),
  );
  return [
    svg(
      "svg",
      { class: "chances", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
      svg("rect", { class: "now", ...column(deal) }),
      columns,
      rules,
      lines.filter((_, each) => each !== own),
      lines[own],
    ),
    el("p", { class: "hint" }, t("Before and after deal %(deal)s:", { deal })),
    el("ul", { class: "chances-key" }, key),
  ];
}
