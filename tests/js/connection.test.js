import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { Connection } from "../../src/hearts/web/static/js/table/connection.js";
import { aState, blankPage } from "./support.js";

const MOVE = { deal: 1, trick: 2, cards: ["QS"] };
const SENT_MOVE = { type: "move", ...MOVE };
const WAITING = aState({ phase: "waiting", legal: [] });

let page, connection, sockets, told, random;

class FakeSocket {
  static OPEN = 1;
  readyState = 0;
  sent = [];

  constructor(url) {
    this.url = url;
    sockets.push(this);
  }

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.readyState = 3;
  }

  receive(message) {
    this.readyState = FakeSocket.OPEN;
    this.onmessage?.({ data: JSON.stringify(message) });
  }

  end(code = 1006) {
    this.close();
    this.onclose?.({ code });
  }
}

const socket = () => sockets.at(-1);
const sent = (type) => socket().sent.filter((message) => message.type === type);
const pong = (now = Date.now()) => socket().receive({ type: "pong", now });
const refuse = (code, about = {}) => socket().receive({ type: "error", code, ...about });

/** A millisecond at a time, so that a timer set by a timer starts when it should. */
function wait(ms) {
  for (let passed = 0; passed < ms; passed++) mock.timers.tick(1);
}

function timeUntil(happened) {
  const start = Date.now();
  while (!happened()) {
    assert.ok(Date.now() - start < 60_000, "it never happened");
    wait(1);
  }
  return Date.now() - start;
}

function timeToReconnect() {
  const old = socket();
  return timeUntil(() => socket() !== old);
}

const timeToGiveUp = () => timeUntil(() => socket().readyState === 3);

function greet(state = aState(), roundTrip = 0) {
  socket().receive(state);
  wait(roundTrip);
  pong();
}

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"] });
  random = 1;
  mock.method(Math, "random", () => random);
  globalThis.WebSocket = FakeSocket;
  page = blankPage();
  sockets = [];
  told = { state: [], refusal: [], chat: [], presence: [], online: [], shutOut: [] };
  const listener = Object.entries(told).map(([name, calls]) => [name, (...a) => calls.push(a)]);
  connection = new Connection("/api/tables/t/socket");
  connection.open(Object.fromEntries(listener));
});

afterEach(() => {
  connection.close();
  mock.reset();
});

test("it is online from the first state, and passes on what it hears", () => {
  assert.equal(socket().url, "wss://hearts.example/api/tables/t/socket?chat_after=0");
  assert.equal(connection.chat({ text: "early" }), false);
  assert.deepEqual(told.online, []);
  greet();
  assert.deepEqual(told.online, [[true]]);
  assert.deepEqual(told.state, [[aState()]]);
  assert.equal(told.presence.length, 1);

  assert.equal(connection.chat({ text: "hi" }), true);
  socket().receive({ ...sent("chat")[0], seat: 2 });
  assert.deepEqual(told.chat, [[{ type: "chat", text: "hi", seat: 2 }]]);
});

test("a new socket asks only for the chat that was missed", () => {
  greet();
  socket().receive({ type: "chat", text: "hi", seat: 0, at: 70 });
  connection.reconnect();
  assert.match(socket().url, /chat_after=70$/);
});

test("the table is told at once when the page goes out of sight, and comes back", () => {
  greet();
  page.setHidden(true);
  page.setHidden(false);
  assert.deepEqual(sent("ping").slice(1), [{ type: "ping", hidden: true }, { type: "ping" }]);
});

test("each failure doubles the wait, up to 5 s, until a state arrives", () => {
  const fail = () => {
    socket().end();
    return timeToReconnect();
  };
  assert.deepEqual(Array.from({ length: 7 }, fail), [250, 500, 1000, 2000, 4000, 5000, 5000]);
  greet();
  assert.equal(fail(), 250);
  random = 0;
  assert.equal(fail(), 500 / 2);
});

test("a refusal at the door is the reason for being offline", () => {
  refuse("unavailable");
  socket().end(1013);
  assert.deepEqual(told.online, [[false, { type: "error", code: "unavailable" }]]);
  assert.deepEqual(told.refusal, []);
});

for (const code of [4401, 4403, 4404]) {
  test(`it never tries again after close code ${code}`, () => {
    refuse("removed");
    socket().end(code);
    page.fire("online");
    wait(20_000);
    assert.equal(sockets.length, 1);
    assert.deepEqual(told.shutOut, [[{ type: "error", code: "removed" }]]);
  });
}

test("the network or the player coming back cuts the wait short", () => {
  for (const comeBack of [() => page.fire("online"), () => page.setHidden(false)]) {
    socket().end();
    const before = sockets.length;
    comeBack();
    greet(WAITING);
    wait(1000);
    assert.equal(sockets.length, before + 1);
  }
});

test("going offline tries a fresh socket, and the old one is not heard again", () => {
  greet();
  page.fire("offline");
  assert.equal(sockets[0].readyState, 3);
  sockets[0].receive(aState({ seq: 11 }));
  sockets[0].end();
  assert.deepEqual([sockets.length, told.state.length, told.online.length], [2, 1, 1]);
});

test("a move is sent on each new socket until a state shows it made", () => {
  const reconnectTo = (state) => {
    socket().end();
    timeToReconnect();
    greet(state);
    return sent("move");
  };
  greet();
  connection.move(MOVE);
  assert.deepEqual(sent("move"), [SENT_MOVE]);
  assert.deepEqual(reconnectTo(aState()), [SENT_MOVE]);
  assert.deepEqual(reconnectTo(aState({ trick: 3 })), []);
});

test("a move made while offline is sent on return", () => {
  connection.move(MOVE);
  assert.deepEqual(sent("move"), []);
  greet();
  assert.deepEqual(sent("move"), [SENT_MOVE]);
});

for (const code of ["unavailable", "rate_limited"]) {
  test(`a move refused as ${code} is sent again in a second, unless it has shown`, () => {
    greet();
    connection.move(MOVE);
    refuse(code, MOVE);
    const untilResent = timeUntil(() => sent("move").length === 2);
    assert.equal(untilResent, 1000);
    assert.equal(told.refusal[0][1], false);

    refuse(code, MOVE);
    socket().receive(aState({ legal: [] }));
    wait(1000);
    assert.equal(sent("move").length, 2);
  });
}

test("only a refusal of the move itself undoes it", () => {
  greet();
  connection.move(MOVE);
  refuse("bad_text");
  refuse("too_late", { deal: 1, trick: 1 });
  refuse("must_follow_suit", MOVE);
  const undone = told.refusal.map(([, undoesMove]) => undoesMove);
  assert.deepEqual(undone, [false, false, true]);
  connection.reconnect();
  greet();
  assert.deepEqual(sent("move"), []);
});

for (const [where, state, hidden, quiet] of [
  ["in a game", aState(), false, 1500],
  ["in the background", aState(), true, 5000],
  ["in the waiting room", WAITING, false, 5000],
]) {
  test(`${where}, it pings after ${quiet} ms of quiet`, () => {
    page.setHidden(hidden);
    greet(state);
    const untilPing = timeUntil(() => sent("ping").length === 2);
    assert.equal(untilPing, quiet);
  });
}

for (const [roundTrip, patience] of [
  [50, 2000],
  [500, 3000],
  [1400, 8000],
]) {
  test(`with a round trip of ${roundTrip} ms, a silent server is left after ${patience}`, () => {
    greet(aState(), roundTrip);
    connection.move(MOVE);
    assert.equal(timeToGiveUp(), patience);
    assert.equal(told.online.at(-1)[0], false);
  });
}

test("each attempt that stays silent is given longer", () => {
  greet();
  socket().end();
  const attempt = () => {
    timeToReconnect();
    return timeToGiveUp();
  };
  assert.deepEqual(Array.from({ length: 5 }, attempt), [2000, 4000, 6000, 8000, 8000]);
});

test("the server's time allows for half of the round trip", () => {
  socket().receive(aState());
  wait(200);
  pong(1_000_000);
  assert.equal(connection.serverNow(), 1_000_100);
});
