/** Holds the style sheets to the browserslist in package.json. Biome does all other linting. */

/** A browser that ignores these loses only polish. */
const OPTIONAL = [
  "at-rules.media.forced-colors",
  "properties.-webkit-tap-highlight-color",
  "properties.forced-color-adjust",
  "properties.scrollbar-color",
  "properties.scrollbar-width",
  "properties.text-size-adjust",
  "properties.text-wrap",
  "selectors.-moz-progress-bar",
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
];

const NEWER_UNITS = "cqw cqh cqi cqb cqmin cqmax lh rlh cap rcap rch rex ric".split(" ");

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [true, { allow: { features: OPTIONAL, partialImplementation: true } }],
    // The plugin misses these.
    "unit-disallowed-list": NEWER_UNITS,
    "function-disallowed-list": ["color-mix", "light-dark", "linear", "mod", "rem", "round"],
    "declaration-property-value-disallowed-list": { "/^grid/": ["/subgrid/"] },
    "media-feature-range-notation": "prefix",
    "max-nesting-depth": 0,
  },
};
