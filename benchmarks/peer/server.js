// Hearts on boardgame.io with its in-memory store: the same moves, checked and hidden the same way.

const { ActivePlayers, INVALID_MOVE } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const RANKS = "23456789TJQKA";
const DECK = [..."CDHS"].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const SEATS = [0, 1, 2, 3];
const PASS_OFFSETS = [1, 3, 2, 0];
const TARGET = 500;

const points = (card) => (card === "QS" ? 13 : card[1] === "H" ? 1 : 0);
const offset = (G) => PASS_OFFSETS[G.scores.length % 4];
const totals = (G) => SEATS.map((seat) => G.scores.reduce((sum, row) => sum + row[seat], 0));
const firstLeader = (G) => G.hands.findIndex((hand) => hand.includes("2C"));

function deal(G, random) {
  const deck = random.Shuffle(DECK);
  G.hands = SEATS.map((seat) => deck.slice(13 * seat, 13 * seat + 13));
  G.passed = [[], [], [], []];
  G.plays = [];
  G.points = [0, 0, 0, 0];
  G.turn = offset(G) ? null : firstLeader(G);
  return G;
}

function legal(G, seat) {
  const hand = G.hands[seat];
  if (G.turn === null) return G.passed[seat].length ? [] : hand;
  if (G.turn !== seat) return [];
  const count = G.plays.length;
  if (!count) return ["2C"];
  const orAny = (cards) => (cards.length ? cards : hand);
  if (count % 4 === 0) {
    const broken = G.plays.some(({ card }) => card[1] === "H");
    return broken ? hand : orAny(hand.filter((card) => card[1] !== "H"));
  }
  const led = G.plays[count - (count % 4)].card[1];
  const following = hand.filter((card) => card[1] === led);
  if (following.length) return following;
  return count < 4 ? orAny(hand.filter((card) => !points(card))) : hand;
}

function pass(G, seat, cards) {
  G.passed[seat] = cards;
  if (G.passed.some((passed) => !passed.length)) return;
  for (const giver of SEATS) G.hands[(giver + offset(G)) % 4].push(...G.passed[giver]);
  G.turn = firstLeader(G);
}

function play(G, seat, card, random) {
  G.plays.push({ seat, card });
  G.turn = (seat + 1) % 4;
  if (G.plays.length % 4) return;
  const trick = G.plays.slice(-4);
  const strength = (it) => (it.card[1] === trick[0].card[1] ? RANKS.indexOf(it.card[0]) : -1);
  G.turn = trick.reduce((best, it) => (strength(it) > strength(best) ? it : best)).seat;
  G.points[G.turn] += trick.reduce((sum, it) => sum + points(it.card), 0);
  if (G.plays.length < 52) return;
  G.scores.push(G.points.map((taken) => (G.points.includes(26) ? 26 - taken : taken)));
  deal(G, random);
}

function move({ G, playerID, random }, cards) {
  const seat = Number(playerID);
  const allowed = legal(G, seat);
  const wanted = G.turn === null ? 3 : 1;
  const isWhole = cards.length === wanted && new Set(cards).size === wanted;
  if (!isWhole || !cards.every((card) => allowed.includes(card))) return INVALID_MOVE;
  G.hands[seat] = G.hands[seat].filter((card) => !cards.includes(card));
  if (G.turn === null) pass(G, seat, cards);
  else play(G, seat, cards[0], random);
}

const hearts = {
  name: "hearts",
  setup: ({ random }) => deal({ scores: [] }, random),
  moves: { move: { move, client: false, redact: true } },
  // One long turn and no undo stack: the cheapest way to run the game here.
  turn: { activePlayers: ActivePlayers.ALL },
  disableUndo: true,
  endIf: ({ G }) => Math.max(...totals(G)) >= TARGET,
  playerView({ G, playerID }) {
    const { hands, passed, ...shown } = G;
    if (playerID === null || playerID === undefined) return shown;
    const seat = Number(playerID);
    return { ...shown, hand: hands[seat], passed: passed[seat], legal: legal(G, seat) };
  },
};

Server({ games: [hearts], origins: false })
  .run({ port: { host: "127.0.0.1", port: 0 } })
  .then(({ appServer }) => console.log(`port ${appServer.address().port}`));
