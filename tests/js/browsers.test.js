import assert from "node:assert/strict";
import { test } from "node:test";
import { ESLint } from "eslint";
import stylelint from "stylelint";
import config from "../../scripts/browsers/stylelint.js";

const eslint = new ESLint({ overrideConfigFile: "scripts/browsers/eslint.js" });
const scriptPasses = async (code, filePath = "src/sample.js") =>
  (await eslint.lintText(code, { filePath }))[0].errorCount === 0;
const stylePasses = async (code) =>
  !(await stylelint.lint({ code, config, codeFilename: "src/sample.css" })).errored;

test("the scripts' check refuses what Safari 15.4 lacks", async () => {
  assert.ok(await scriptPasses("class A { #b = [1].at(-1); c() { dialog.showModal(); } }"));
  for (const code of [
    "AbortSignal.timeout(1)",
    "cards.toSorted()",
    "Object.groupBy(cards, suit)",
    "form.requestSubmit()",
    "requestIdleCallback(draw)",
    "/(?<=a)b/",
    "/[a]/v",
    "class A { static {} }",
  ]) {
    assert.ok(!(await scriptPasses(code)), code);
  }
});

test("the notice for old browsers is held to the oldest syntax", async () => {
  assert.ok(await scriptPasses("var a = 1", "src/old-browser.js"));
  assert.ok(!(await scriptPasses("const a = 1", "src/old-browser.js")));
});

test("the styles' check refuses what Safari 15.4 lacks", async () => {
  assert.ok(await stylePasses("@media (max-width: 40rem) { a:has(b) { height: 1dvh } }"));
  const tooNew = [
    "a { width: 5cqw }",
    "a { --size: min(5cqmin, 1rem) }",
    "a { height: 1lh }",
    "a { container-type: size }",
    "@container (min-width: 1px) { a { top: 0 } }",
    "@media (width < 40rem) { a { top: 0 } }",
    "a { & b { top: 0 } }",
    "a { @media (hover) { top: 0 } }",
    "a { color: color-mix(in srgb, red, blue) }",
    "a { width: round(1.5px, 1px) }",
    "a { grid-template-columns: subgrid }",
  ];
  const passed = await Promise.all(tooNew.map(stylePasses));
  assert.deepEqual(
    tooNew.filter((_, n) => passed[n]),
    [],
  );
});
