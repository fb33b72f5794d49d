import assert from "node:assert/strict";
import { test } from "node:test";
import { rowCapacity, upperRow } from "../../src/hearts/web/static/js/board/rows.js";

const handOf = (lengths) =>
  lengths.flatMap((length, suit) => Array(length).fill(`2${"CDSH"[suit]}`));

function* everyShape(cards, suits = 4) {
  if (suits === 1) return yield [cards];
  for (let first = 0; first <= cards; first++) {
    for (const rest of everyShape(cards - first, suits - 1)) yield [first, ...rest];
  }
}

test("a hand breaks at the most even place between suits", () => {
  assert.equal(upperRow(handOf([3, 3, 3, 4]), 9), 6);
  assert.equal(upperRow(handOf([5, 4, 2, 2]), 9), 5);
  assert.equal(upperRow(handOf([4, 5, 2, 2]), 9), 4);
});

test("a suit is cut only where no row could hold it", () => {
  assert.equal(upperRow(handOf([4, 5, 2, 2]), 8), 6);
  assert.equal(upperRow(handOf([0, 0, 0, 8]), 8), 0);
  assert.equal(upperRow(handOf([0, 0, 0, 13]), 9), 6);
});

test("a short hand takes one row", () => {
  assert.equal(upperRow(handOf([2, 2, 2, 1]), 9), 0);
  assert.equal(upperRow([], 9), 0);
});

test("every hand on every phone leaves each card 32 px, and keeps its suits whole if it can", () => {
  for (const [width, cardWidth] of [
    [307, 60],
    [307, 66],
    [346, 74],
    [374, 80],
    [414, 88],
  ]) {
    const strip = (inRow) => (width - cardWidth - 8) / Math.max(inRow - 1, 1);
    for (let count = 8; count <= 13; count++) {
      for (const shape of everyShape(count)) {
        const hand = handOf(shape);
        const upper = upperRow(hand, rowCapacity(width, cardWidth));
        const stripAt = (cut) => strip(Math.max(cut, count - cut));
        const cutsSuit = (cut) => hand[cut - 1] === hand[cut];
        assert.ok(stripAt(upper) >= 32, `${shape} at ${width}`);
        const couldBeWhole = hand.some((_, cut) => !cutsSuit(cut) && stripAt(cut) >= 33);
        assert.equal(cutsSuit(upper), !couldBeWhole, `${shape} at ${width}`);
      }
    }
  }
});

test("a zoomed page holds as many cards as the smallest phone, and a hidden one seven", () => {
  assert.equal(rowCapacity(187, 34), rowCapacity(307, 60));
  assert.equal(rowCapacity(0, 0), 7);
});
