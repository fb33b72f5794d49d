import assert from "node:assert/strict";
import { test } from "node:test";
import { aState, wordsIn } from "./support.js";

const say = await wordsIn("en");
const ending = (places, seat = 2) => say.verdict(aState({ seat, result: { places } }));

test("numbers and plurals", () => {
  assert.deepEqual([30, 0, -1234].map(say.signed), ["+30", "0", "−1,234"]);
  assert.deepEqual([0, 1, -1, -10].map(say.chips), ["0 chips", "1 chip", "−1 chip", "−10 chips"]);
});

test("a player's text is filled in once, as it is", () => {
  const name = "%(name)s $& 100%%";
  assert.equal(say.t("%(name)s: 5%%", { name }), `${name}: 5%`);
});

test("a rule that is standard, left out or unknown has no phrase", () => {
  const standard = Object.fromEntries(say.HOUSE_RULES.map((rule) => [rule.name, rule.standard]));
  for (const rules of [standard, {}, { later_rule: true }, { moon: "later_option" }]) {
    assert.deepEqual(say.houseRules(rules), []);
  }
});

test("each change to the rules has a phrase, with the switches last", () => {
  assert.deepEqual(say.houseRules({ target: 1, passing: "none" }), ["A single deal", "No passing"]);
  assert.deepEqual(say.houseRules({ queen_breaks_hearts: true, moon: "subtract", target: 50 }), [
    "Game to 50 points",
    "The moon takes 26 off the shooter",
    "The queen of spades breaks hearts",
  ]);
});

test("the verdict is told from the viewer's side", () => {
  assert.equal(ending([2, 3, 1, 4]), "You win!");
  assert.equal(ending([1, 3, 1, 4]), "You share first place!");
  assert.equal(ending([1, 1, 3, 4]), "A tie for first place");
  assert.equal(ending([1, 2, 3, 4], null), "Ben wins");
  assert.equal(ending([4, 2, 3, 1]), "Former player wins");
});

test("a seat that a bot mostly played is not said to win", () => {
  const result = { places: [1, 2, 3, 4], mostly_bot: [0] };
  assert.equal(say.verdict(aState({ seat: 2, result })), "A bot came first in Ben's seat");
  assert.equal(say.verdict(aState({ seat: 0, result })), "A bot came first in your seat");
});

test("partners win, shoot and score together", () => {
  const pairs = [
    [0, 2],
    [1, 3],
  ];
  const won = (places, seat = 2) => say.verdict(aState({ pairs, seat, result: { places } }));
  assert.equal(won([1, 2, 1, 2]), "You and Ben win!");
  assert.equal(won([2, 1, 2, 1]), "The other pair wins");
  assert.equal(won([1, 2, 1, 2], null), "Ben and Ana win");
  assert.equal(won([1, 1, 1, 1]), "You share first place!");
  const state = aState({ pairs });
  assert.equal(say.shotTheMoon(state, 0), "You and Ben shot the moon!");
  assert.equal(say.shotTheMoon(state, 1, true), "Former player and Bolt shot the sun!");
  assert.equal(
    say.figuresInWords(state, [7, 19, 7, 19]),
    "You and Ben: 7. Former player and Bolt: 19.",
  );
});

test("one line names the preset, if there is one, and each difference", () => {
  assert.equal(say.rulesLine({}), "");
  assert.equal(
    say.rulesLine({ jack_of_diamonds: true, players: 5 }),
    "Omnibus: 5 players, without the 2♣ and 2♦ · The jack of diamonds scores −10",
  );
  assert.equal(say.rulesLine({ passing: "no_hold" }), "A pass on every deal");
});

test("five open with the three of clubs", () => {
  assert.equal(
    say.barredBecause("must_lead_two_of_clubs", "3C"),
    "The 3 of clubs leads the first trick.",
  );
});

test("the hand is read in order, with the legal cards only if some are barred", () => {
  const held = "Your cards: 2 of diamonds, queen of spades, and 10 of hearts.";
  assert.equal(say.handInWords(aState()), `${held} You can play: queen of spades.`);
  assert.equal(say.handInWords(aState({ legal: [] })), held);
  assert.equal(say.handInWords(aState({ legal: aState().hand })), held);
  assert.equal(say.handInWords(aState({ hand: [] })), "You hold no cards.");
});

test("the open trick, and the scores clockwise from the viewer", () => {
  assert.equal(say.trickInWords(aState()), "Bolt: 5 of spades. Winning card: 5 of spades.");
  assert.equal(say.trickInWords(aState({ plays: [], takers: [] })), "No card is on the table.");
  assert.match(
    say.scoreInWords(aState()),
    /^Totals. You: 0. Former player: 10. Ben: 26. Bolt: −10./,
  );
});

test("a rule that the page does not know still gives a reason", () => {
  assert.equal(say.barredBecause("must_follow_suit"), "You must follow suit if you can.");
  assert.equal(say.barredBecause("later_rule"), "That card can't be played now.");
});
