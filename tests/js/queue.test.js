import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setImmediate as settled } from "node:timers/promises";
import { StateQueue } from "../../src/hearts/web/static/js/table/queue.js";
import { blankPage } from "./support.js";

let page, queue, shown, animation;

beforeEach(() => {
  page = blankPage();
  shown = [];
  queue = new StateQueue();
  queue.drainInto(({ seq, events }) => {
    shown.push(events.length ? `play ${seq}` : `draw ${seq}`);
    return new Promise((finish, fail) => {
      animation = { finish, fail };
    });
  });
});

function push(...numbers) {
  for (const seq of numbers) queue.push({ seq, events: [{ type: "played" }] });
}

async function showAll() {
  for (let before = 0; before < shown.length; await settled()) {
    before = shown.length;
    animation.finish();
  }
  return shown;
}

test("the first state is drawn, and each next one waits for the one before", async () => {
  push(5, 6, 7);
  await settled();
  assert.deepEqual(shown, ["draw 5"]);
  assert.equal(queue.latest.seq, 7);
  assert.equal(queue.cardsBehind, 2);
  assert.deepEqual(await showAll(), ["draw 5", "play 6", "play 7"]);
  assert.equal(queue.cardsBehind, 0);
});

test("an older state is dropped, and a repeated one plays nothing twice", async () => {
  push(5, 6, 4, 6);
  assert.deepEqual(await showAll(), ["draw 5", "play 6", "draw 6"]);
});

test("after a gap it skips to the newest, and plays on from there", async () => {
  push(1, 2, 4, 5);
  assert.deepEqual(await showAll(), ["draw 1", "draw 4", "play 5"]);
});

test("a long backlog is skipped", async () => {
  push(...Array(64).keys());
  assert.deepEqual(await showAll(), ["draw 0", "draw 62", "play 63"]);
});

test("nothing is played in the background", async () => {
  page.setHidden(true);
  push(1, 2, 3);
  assert.deepEqual(await showAll(), ["draw 1", "draw 3"]);
});

test("what was waiting when the page was hidden is skipped", async () => {
  push(1, 2, 3);
  page.setHidden(true);
  assert.deepEqual(await showAll(), ["draw 1", "draw 3"]);
});

test("a fault in an animation is reported, and the game goes on", async () => {
  const fault = new Error("no such card");
  push(1, 2);
  animation.fail(fault);
  await settled();
  assert.deepEqual(page.errors, [fault]);
  assert.deepEqual(shown, ["draw 1", "play 2"]);
});
