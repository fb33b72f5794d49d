/** The coach's explanations, whose cards are written as on their faces. */

import { cardTag } from "./cards.js";
import { el } from "./dom.js";

const FACE = /((?:10|[2-9JQKA])[♣♦♥♠][,.:;]?)/;

/** The text, with each card as a tag. @param {string} text */
export const withCardTags = (text) =>
  text.split(FACE).map((part, index) => {
    if (index % 2 === 0) return part;
    const [rank, suit, mark] = part.replace("10", "T");
    const tag = cardTag(rank + "CDHS"["♣♦♥♠".indexOf(suit)]);
    // A line may break after a tag, and the next would then begin with the comma.
    return mark ? el("span", { class: "unbroken" }, tag, mark) : tag;
  });

/** @param {string[]} cards @param {string[]} [lit] those to light up */
export function cardRow(cards, lit = []) {
  const tags = cards.map(cardTag);
  tags.forEach((tag, index) => {
    tag.classList.toggle("mentioned", lit.includes(cards[index]));
  });
  return el("span", { class: "card-row" }, tags);
}
