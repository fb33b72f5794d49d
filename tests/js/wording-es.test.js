import assert from "node:assert/strict";
import { test } from "node:test";
import { aState, wordsIn } from "./support.js";

const say = await wordsIn("es");

test("numbers and plurals", () => {
  assert.deepEqual([1234, -12345].map(say.signed), ["+1234", "−12.345"]);
  assert.deepEqual([0, 1, -1, 1e6].map(say.chips), [
    "0 fichas",
    "1 ficha",
    "−1 ficha",
    "1.000.000 fichas",
  ]);
});

test("a text with no translation stays English", () => {
  assert.equal(say.t("Untranslated"), "Untranslated");
  assert.equal(say.tn("one owl", "%(num)s owls", 2), "2 owls");
});

test("the house rules arrive translated", () => {
  assert.deepEqual(say.houseRules({ target: 50, passing: "left", jack_of_diamonds: true }), [
    "Partida a 50 puntos",
    "Pasar siempre a la izquierda",
    "La jota de diamantes vale −10",
  ]);
});

test("a list is joined as Spanish joins it", () => {
  assert.equal(say.listOf(["Ana", "Ben", "Inés"]), "Ana, Ben e Inés");
});

test("the game is told with Spanish cards and bots", () => {
  assert.equal(say.verdict(aState({ result: { places: [2, 1, 3, 4] } })), "Gana Tuerca");
  assert.equal(say.trickInWords(aState()), "Tuerca: 5 de picas. Va ganando: 5 de picas.");
  assert.equal(
    say.handInWords(aState({ legal: [] })),
    "Tus cartas: 2 de diamantes, dama de picas y 10 de corazones.",
  );
});
