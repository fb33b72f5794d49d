import assert from "node:assert/strict";
import { test } from "node:test";
import { duration, goneFor, holdUp } from "../../src/hearts/web/static/js/company/presence.js";
import { seatNames } from "../../src/hearts/web/static/js/lib/players.js";
import { aState } from "./support.js";

const BOT = { bot: "easy" };
const plain = (text) => text.replaceAll("\u00a0", " ");
const named = (...holders) =>
  seatNames(holders.map((each) => (typeof each === "string" ? { name: each } : each))).map(plain);

test("names that look alike get their seat's number, and no other does", () => {
  assert.deepEqual(named("Ana", "Ben", "ana", BOT), ["Ana (1)", "Ben", "ana (3)", "Sparky"]);
  assert.deepEqual(named("Sparky", "You", null, BOT), ["Sparky (1)", "You (2)", "", "Sparky"]);
  assert.deepEqual(named("José", "Jose.", "🐱", "🐶"), ["José (1)", "Jose. (2)", "🐱", "🐶"]);
});

test("long names differ before they could be cut off", () => {
  const names = named("María Guadalupe Paz", "María Guadalupe Gil");
  assert.deepEqual(names, ["1. María Guadalupe Paz", "2. María Guadalupe Gil"]);
});

test("no choice of names makes two seats alike", () => {
  const names = ["Ana", "Ana (1)", "Ana (2)", "Ana (1) (2)", "Bolt", "1. Former player", null];
  const holders = [BOT, ...names.map((name) => ({ name }))];
  for (const one of holders) {
    for (const two of holders) {
      for (const three of holders) assert.equal(new Set(named(one, two, three)).size, 3);
    }
  }
});

const SEATS = [{ id: "ben" }, BOT, { id: "ana" }, { id: "cat" }];
const table = (changes) =>
  aState({ seats: SEATS, turn: 0, choosing: [], legal: [], options: { clock: null }, ...changes });
const rollCall = (changes) => ({
  state: table(),
  now: 100_000,
  missing: [],
  waiting_since: 99_000,
  stand_in: [],
  ...changes,
});

test("a reload is not an absence, and an absence follows its person to another seat", () => {
  assert.equal(goneFor(rollCall({ missing: [{ seat: 0, since: 95_000 }] }), table(), 0), 0);
  const roll = rollCall({ missing: [{ seat: 0, since: 75_000 }] });
  const swapped = table({ seats: [SEATS[3], BOT, SEATS[2], SEATS[0]] });
  assert.deepEqual([goneFor(roll, swapped, 0), goneFor(roll, swapped, 3)], [0, 25]);
});

test("someone slow holds the table up only until they move", () => {
  const roll = rollCall({ waiting_since: 30_000, stand_in: [0] });
  assert.deepEqual(holdUp(roll, table()), { seat: 0, gone: 0, idle: 70, mayStandIn: true });
  assert.equal(holdUp(roll, table({ turn: 3, plays: [] })), null);
  assert.equal(holdUp(rollCall(), table()), null);
});

test("of several who are choosing, the one for whom a bot may play comes first", () => {
  const state = table({ phase: "passing", turn: null, choosing: [0, 3] });
  const missing = [{ seat: 3, since: 60_000 }];
  const roll = rollCall({ state, waiting_since: 60_000, missing, stand_in: [3] });
  assert.equal(holdUp(roll, state).seat, 3);
});

test("a wait is told in coarse steps", () => {
  const told = [27, 59, 60, 179, 3600].map(duration).map(plain);
  assert.deepEqual(told, ["20 sec", "50 sec", "1 min", "2 min", "> 60 min"]);
});
