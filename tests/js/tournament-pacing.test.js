import assert from "node:assert/strict";
import { test } from "node:test";
import { isStale, nextPollIn } from "../../src/hearts/features/tournaments/static/pacing.js";

const PLAYING = {
  version: 1,
  now: 0,
  phase: "playing",
  round: 1,
  paused: false,
  next_round_at: null,
  status: "in",
  table: null,
  live: true,
  entrants: 5,
  starts: 0,
};
const wait = (changes, { hidden = false, chance = 0 } = {}) =>
  nextPollIn({ ...PLAYING, ...changes }, 0, hidden, chance);

test("a crowd, a distant start and a spectator's hidden tab are asked about less often", () => {
  assert.equal(wait({}), 2000);
  assert.equal(wait({}, { hidden: true }), 2000);
  assert.equal(wait({ entrants: 500 }), 4000);
  assert.equal(wait({ status: null }, { hidden: true }), 15_000);
  assert.equal(wait({ phase: "waiting", starts: 86_400_000 }), 15_000);
  assert.equal(wait({ phase: "waiting", starts: null }), 2000);
  assert.equal(wait({ phase: "waiting", starts: 5_400_000 }), 2000);
  assert.equal(wait({ live: false }), 15_000);
});

test("a round is asked for just after its time, by a crowd over two seconds", () => {
  const due = { entrants: 500, next_round_at: 100 };
  assert.deepEqual([wait(due), wait(due, { chance: 1 })], [400, 2400]);
  assert.equal(wait({ ...due, next_round_at: -1 }), 4000);
});

test("new scores wait longer in a larger field, and the reader's next step never does", () => {
  const crowd = { ...PLAYING, entrants: 500 };
  assert.equal(isStale(PLAYING, { ...PLAYING, now: 60_000 }), false);
  assert.equal(isStale(PLAYING, { ...PLAYING, version: 2, now: 1500 }), true);
  assert.equal(isStale(crowd, { ...crowd, version: 2, now: 49_000 }), false);
  assert.equal(isStale(crowd, { ...crowd, version: 2, now: 50_000 }), true);
  for (const step of [{ status: "absent" }, { paused: true }, { phase: "over" }])
    assert.equal(isStale(crowd, { ...crowd, ...step }), true);
});
