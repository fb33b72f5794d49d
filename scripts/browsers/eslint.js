/** Holds the scripts to the browserslist in package.json. Biome does all other linting. */

import compat from "eslint-plugin-compat";

/** The plugin sees only globals, and tsconfig.json's `lib` only the language's own methods. */
const NEWER_MEMBERS = [
  "checkVisibility",
  "getHTML",
  "hidePopover",
  "inert",
  "moveBefore",
  "requestClose",
  "requestFullscreen",
  "requestSubmit",
  "setHTMLUnsafe",
  "showPicker",
  "showPopover",
  "startViewTransition",
  "togglePopover",
  "toReversed",
  "toSorted",
  "toSpliced",
  "userActivation",
];
const NEWER_STATICS = [
  "AbortSignal.any",
  "AbortSignal.timeout",
  "Array.fromAsync",
  "Map.groupBy",
  "Object.groupBy",
  "Promise.withResolvers",
  "Response.json",
  "URL.canParse",
  "URL.parse",
];
const message = "The oldest browsers in the browserslist lack it.";

export default [
  {
    ...compat.configs["flat/recommended"],
    settings: { lintAllEsApis: true },
  },
  {
    languageOptions: { ecmaVersion: 2022 },
    rules: {
      "no-restricted-properties": [
        "error",
        ...NEWER_MEMBERS.map((property) => ({ property, message })),
        ...NEWER_STATICS.map((name) => name.split(".")).map(([object, property]) => ({
          object,
          property,
          message,
        })),
        {
          object: "crypto",
          property: "randomUUID",
          message: "A site on plain http does not have it.",
        },
      ],
      "no-restricted-syntax": [
        "error",
        { selector: "StaticBlock", message },
        { selector: "Literal[regex.pattern=/\\(\\?<[=!]/]", message: `Lookbehind. ${message}` },
      ],
    },
  },
  {
    files: ["**/old-browser.js"],
    languageOptions: { ecmaVersion: 3, sourceType: "script" },
  },
];
