import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  check,
  commitmentOf,
  shuffledHands,
} from "../../src/hearts/web/static/js/shuffle/check.js";
import { python } from "./support.js";

// Every length around the ends of the first three blocks, and some text beyond ASCII.
const TEXTS = [
  ...Array.from({ length: 200 }, (_, n) => "0123456789abcdef:".repeat(12).slice(0, n)),
  "ñ♠🂡".repeat(9),
];

const record = () => JSON.parse(readFileSync(new URL("../engine/record-v1.json", import.meta.url)));

test("the hash is SHA-256", () => {
  const expected = TEXTS.map((text) => createHash("sha256").update(text).digest("hex"));
  assert.deepEqual(TEXTS.map(commitmentOf), expected);
});

test("the browser deals as the server does", () => {
  const keys = TEXTS.map((text, n) => {
    const players = 3 + (n % 3);
    return [text, [text.slice(0, 8), "", "Ab1", "", "z"].slice(0, players), 1 + (n % 11), players];
  });
  const program = `import json, sys
from hearts import Rules
from hearts.engine.shuffle import shuffled_hands
print(json.dumps([shuffled_hands(*key, Rules(players=n)) for *key, n in json.load(sys.stdin)]))`;
  const sorted = (hands) => hands.map((hand) => hand.sort());
  assert.deepEqual(
    keys.map((key) => sorted(shuffledHands(...key))),
    JSON.parse(python(program, JSON.stringify(keys))).map(sorted),
  );
});

test("an honest record passes, and each way of cheating shows", () => {
  const { commitment, randomness } = record().shuffle;
  const after = (cheat, kept = { commitment, randomness: [randomness[0]] }) => {
    const changed = record();
    cheat(changed);
    return check(changed, kept);
  };
  const honest = () => {};
  assert.deepEqual(after(honest), {
    secretMatches: true,
    onlyPeopleAdded: true,
    wrongDeal: 0,
    commitmentKept: true,
    randomnessKept: true,
    seat: 0,
  });
  assert.equal(after(({ deals }) => deals.at(-1).hands.reverse()).wrongDeal, record().deals.length);
  assert.equal(after(({ deals }) => deals.splice(0)).wrongDeal, 1);
  assert.equal(
    after(({ shuffle }) => Object.assign(shuffle, { secret: "0" })).secretMatches,
    false,
  );
  assert.equal(after(({ shuffle }) => shuffle.randomness.fill("bot", 3)).onlyPeopleAdded, false);
  assert.equal(after(({ shuffle }) => shuffle.randomness.push("")).onlyPeopleAdded, false);
  const elsewhere = after(honest, { commitment: "other", randomness: ["other"] });
  assert.deepEqual([elsewhere.commitmentKept, elsewhere.randomnessKept], [false, false]);
});
