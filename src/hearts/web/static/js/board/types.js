/**
 * The board's interface. This module holds types only and is never loaded.
 *
 *     const board = createBoard(element, { marks: { best: t("best") }, onTap: play });
 *     board.set({
 *       seats: [
 *         { name: "Ana", hand: ["2C", "QS"], tappable: true },
 *         { name: "Bea", hand: 1 },
 *         { name: "Cy", hand: ["4D"] },
 *       ],
 *       trick: [{ seat: 1, card: "AS" }, { seat: 2, card: "3S" }],
 *       winning: 1,
 *       marks: { best: ["QS"] },
 *     });
 *
 * The elements are always the same, and the page's style sheet lays them out. Load `cards.css`
 * and one of these:
 * - `board-open.css` shows every hand, face up or down, for three to five seats. It is sized by
 *   its element's width, and has no room for a `pass`, or for more on a plate than `name` and
 *   `taken`.
 * - `board-play.css` fans the bottom hand out, large, and shows the others only as backs. Its
 *   parts go in the parent's grid areas `west`, `north`, `east`, `south`, `centre` and `hand`.
 *   For three or five seats it needs `table-sizes.css` too.
 *   A finger can throw a card only inside an element of the class `still`: one that never scrolls.
 */

/**
 * @typedef {object} BoardConfig
 * @property {Record<string, string>} [marks] The marks that cards may bear. Each is a class, with
 *   the words that a screen reader adds to the card's name, or "". The board itself knows two:
 *   a `selected` card is pressed, and the up and down arrows skip a `darkened` one.
 * @property {(card: string, how: {touch: boolean}) => void} [onTap] A tappable card was clicked,
 *   touched, entered or thrown upwards. `touch` is a finger's tap, which may have missed its mark.
 * @property {() => number} [tempo] Multiplies the time that cards take to travel. With 0, or
 *   without it, they just appear.
 * @property {string} [handHelp] The id of an element that describes a tappable hand.
 * @property {boolean} [ids] Gives the parts ids, for a page with one board: each seat its place,
 *   and `hand` (the bottom one), `centre`, `trick`, `pass`, `pass-partner` and `pass-slots`.
 *
 * @typedef {object} BoardValue
 * @property {BoardSeat[]} seats Three to five, clockwise. A seat's number is its index.
 * @property {number} [bottom] The seat to draw at the bottom; 0 by default.
 * @property {number[][]} [pairs] The seats that are partners. The bottom seat's pair is marked.
 * @property {{seat: number, card: string}[]} [trick] In the order played.
 * @property {number | null} [winning] The seat whose card is winning the trick.
 * @property {Record<string, string[]>} [marks] The cards that bear each mark.
 * @property {BoardPass} [pass] Shown in place of the trick.
 *
 * @typedef {object} BoardSeat
 * @property {string} name
 * @property {string[] | number} hand Cards face up, in the order to draw, or how many are face down.
 * @property {boolean} [tappable] The cards are buttons.
 * @property {string} [label] What a screen reader calls the seat, if not by its name.
 * @property {string | null} [subtitle] Beside the name.
 * @property {"person" | "bot"} [avatar]
 * @property {number} [total]
 * @property {string[] | number} [taken] In this deal: the cards that score, or just their points.
 * @property {boolean} [passed] During the pass, in place of `taken`: whether the seat has chosen.
 * @property {boolean} [deciding]
 * @property {string | null} [absence] Why its player is not there.
 * @property {string} [says] In a speech bubble.
 *
 * @typedef {object} BoardPass
 * @property {number} size How many slots there are.
 * @property {string[]} cards
 * @property {string} caption
 * @property {number} to The seat that the arrow points at.
 * @property {number} [from] The seat that the cards arrive from, if not from a hand on show.
 * @property {boolean} [tappable] A card can be put back.
 *
 * @typedef {{seconds: number, share: number, urgent: boolean}} Countdown
 *   `share` is how much of the time is left, from 1 to 0.
 *
 * @typedef {object} Board
 * @property {(value: BoardValue) => void} set Draws a whole value. Focus stays where it is, and
 *   each card that has a new place travels there.
 * @property {(countdowns: (Countdown | null)[]) => void} setClocks One for each seat. They are
 *   apart from the value as they change several times a second.
 * @property {(seat: number) => Promise<void>} sweep Sends the trick, or the pass, off to a seat.
 *   The cards stay out of sight until a value leaves them out.
 * @property {(card: string) => void} shake Shows that a card in a hand is refused.
 * @property {(seat: number) => void} pulse Draws the eye to what a seat has taken.
 * @property {(card?: string) => void} focus Moves the focus to a card, or to the bottom hand.
 * @property {(key: string) => boolean} moveFocus Acts on an arrow, Home or End as if it were pressed
 *   in the bottom hand, and says whether the key was one of those. A focused hand needs no call.
 */

export {};
