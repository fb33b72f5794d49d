import assert from "node:assert/strict";
import { afterEach, beforeEach, mock, test } from "node:test";
import { exchange } from "../../src/hearts/web/static/js/lib/http.js";
import { Connection } from "../../src/hearts/web/static/js/table/connection.js";
import { aState, blankPage } from "./support.js";

const MOVE = { deal: 1, trick: 2, cards: ["QS"] };
const SENT_MOVE = { type: "move", ...MOVE };
const BOT = { bot: "casual" };
const alone = (changes) => aState({ seats: [BOT, BOT, {}, BOT], options: {}, ...changes });
const WAITING = aState({ phase: "waiting", legal: [] });

let page, connection, sockets, requests, told, random;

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

function fakeFetch(path, { body, signal }) {
  return new Promise((resolve, reject) => {
    signal.onabort = reject;
    const answer = (json, status = 200) => {
      const headers = new Map([["Retry-After", "5"]]);
      resolve({ ok: status < 400, status, headers, json: async () => json });
      return settled();
    };
    const fail = () => reject(new TypeError()) ?? settled();
    requests.push({ path, body: body && JSON.parse(body), signal, answer, fail });
  });
}

const settled = () => new Promise(setImmediate);
const polls = () => requests.filter(({ body }) => !body);
const posts = () => requests.filter(({ body }) => body);
const answerPoll = (...messages) =>
  polls()
    .at(-1)
    .answer({ messages: [...messages, { type: "pong", now: Date.now() }] });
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

function timeToPoll() {
  const before = polls().length;
  return timeUntil(() => polls().length > before);
}

async function fallBack(state = aState()) {
  socket().end();
  timeToPoll();
  await answerPoll(state);
}

function greet(state = aState(), roundTrip = 0) {
  socket().receive(state);
  wait(roundTrip);
  pong();
}

beforeEach(() => {
  mock.timers.enable({ apis: ["setTimeout", "setInterval", "Date"] });
  random = 1;
  mock.method(Math, "random", () => random);
  mock.method(performance, "now", () => Date.now());
  mock.method(globalThis, "fetch", fakeFetch);
  globalThis.WebSocket = FakeSocket;
  requests = [];
  page = blankPage();
  sockets = [];
  told = { state: [], refusal: [], chat: [], presence: [], online: [], shutOut: [] };
  const listener = Object.entries(told).map(([name, calls]) => [name, (...a) => calls.push(a)]);
  connection = new Connection("/api/tables/t");
  connection.open(Object.fromEntries(listener));
});

afterEach(() => {
  connection.close();
  mock.reset();
});

test("it is online from the first state, and passes on what it hears", () => {
  assert.equal(socket().url, "wss://hearts.example/api/tables/t/socket?chat_after=0");
  assert.deepEqual(told.online, []);
  greet();
  assert.deepEqual(told.online, [[true]]);
  assert.deepEqual(told.state, [[aState()]]);
  assert.equal(told.presence.length, 1);

  socket().receive({ type: "chat", text: "hi", seat: 2 });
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

test("each failure doubles the wait, up to 30 s, until a socket has lasted that long", () => {
  const fail = () => {
    socket().end();
    return timeToReconnect();
  };
  const waits = Array.from({ length: 9 }, fail);
  assert.deepEqual(waits, [250, 500, 1000, 2000, 4000, 8000, 16_000, 30_000, 30_000]);
  greet(WAITING);
  assert.equal(fail(), 30_000);
  greet(WAITING);
  for (let second = 0; second <= 30; second++) pong(wait(1000));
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

for (const code of [4403, 4404]) {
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
  ["waiting for a bot", alone({ legal: [] }), false, 1500],
  ["thinking, alone with bots", alone(), false, 15_000],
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

test("a server that fell silent gets twice the patience, as it may only be busy", () => {
  const waits = Array.from({ length: 4 }, () => {
    greet();
    connection.move(MOVE);
    const patience = timeToGiveUp();
    timeToReconnect();
    return patience;
  });
  assert.deepEqual(waits, [2000, 4000, 8000, 8000]);
});

test("a call that a full server refused is not sent again until the time that it asks", async () => {
  const ask = () => exchange("POST", "/api/tables").catch((refusal) => refusal.code);
  const first = ask();
  await posts()[0].answer({ type: "error", code: "server_full" }, 503);
  wait(9999);
  assert.deepEqual([await first, await ask(), posts().length], ["server_full", "server_full", 1]);
  wait(1);
  void ask();
  assert.equal(posts().length, 2);
});

test("the server's time allows for half of the round trip", () => {
  socket().receive(aState());
  wait(200);
  pong(1_000_000);
  assert.equal(connection.serverNow(), 1_000_100);
});

test("a state with a clock waits for the server's time, as the device's may be a day out", () => {
  const timed = aState({ clock: { starts: 1, ends: 2 } });
  socket().receive(timed);
  socket().receive({ type: "chat", at: 1 });
  assert.deepEqual([told.state, told.chat], [[], []]);
  pong();
  assert.deepEqual([told.state, told.chat.length], [[[timed]], 1]);
});

test("a socket that was logged out comes back as a spectator's, with no word of tokens", () => {
  greet();
  refuse("unauthorized");
  socket().end(4401);
  assert.equal(timeToReconnect(), 250);
  assert.deepEqual([told.refusal, told.shutOut], [[], []]);
});

test("while a socket works, nothing is polled", () => {
  greet();
  for (let second = 0; second < 20; second++) pong(wait(1000));
  assert.deepEqual(requests, []);
});

for (const [fault, happen, within] of [
  ["is refused", () => socket().end(), 250],
  ["hangs", () => {}, 1750],
  ["opens and says nothing more", () => socket().receive(aState()), 2250],
  ["works and then falls silent", greet, 3750],
]) {
  test(`when the socket ${fault}, play goes on over HTTP`, async () => {
    happen();
    assert.equal(timeToPoll(), within);
    await answerPoll(aState());
    assert.deepEqual(told.online.at(-1), [true]);
    connection.move(MOVE);
    assert.deepEqual(
      posts().map(({ path, body }) => [path, body]),
      [["/api/tables/t/moves", MOVE]],
    );
  });
}

test("a poll asks for what follows, and passes on only what is new", async () => {
  const line = { type: "chat", text: "hi", at: 70 };
  await fallBack();
  await answerPoll(aState({ seq: 11, events: [{ type: "played" }] }), line);
  assert.equal(polls().at(-1).path, "/api/tables/t/messages?after=11&chat_after=70");
  await answerPoll(aState({ seq: 11 }));
  timeToPoll();
  await answerPoll(aState({ seq: 11, host: 2 }));
  assert.deepEqual([told.state.length, told.chat.length, told.presence.length], [3, 1, 4]);
});

test("polling stops once a socket has answered a ping, and nothing is heard twice", async () => {
  const line = { type: "chat", text: "hi", at: 70 };
  await fallBack();
  socket().receive(aState({ seq: 12 }));
  socket().receive(line);
  await answerPoll(aState({ seq: 11 }), line);
  connection.move(MOVE);
  assert.deepEqual([posts().length, sent("move").length], [1, 0]);
  pong();
  await settled();
  assert.ok(polls().at(-1).signal.aborted);
  assert.deepEqual(sent("move"), [SENT_MOVE]);
  const seqs = told.state.map(([{ seq }]) => seq);
  assert.deepEqual([seqs, told.chat.length], [[10, 12], 1]);
  assert.deepEqual(told.online, [[false, null], [true]]);
});

test("however long the server is down, a poll finds it within 2.5 s", async () => {
  await fallBack();
  connection.move(MOVE);
  const waits = [];
  for (let failure = 0; failure < 40; failure++) {
    socket().end();
    await polls().at(-1).answer("Bad Gateway", 502);
    waits.push(timeToPoll());
  }
  assert.deepEqual([...new Set(waits)], [500, 1000, 2000, 2500]);
  assert.equal(told.online.at(-1)[0], false);
  socket().end();
  await answerPoll(aState());
  assert.deepEqual([told.online.at(-1), posts().length], [[true], 2]);
  assert.ok(timeToReconnect() <= 4000);
});

test("over HTTP a lost move is sent again, and a refused one is undone", async () => {
  await fallBack();
  connection.move(MOVE);
  await posts()[0].fail();
  wait(1000);
  await posts()[1].answer({ type: "error", code: "must_follow_suit" }, 409);
  assert.deepEqual(
    told.refusal.map(([{ code }, undoesMove]) => [code, undoesMove]),
    [["must_follow_suit", true]],
  );
});

test("a poll of a table that is gone is the last", async () => {
  await fallBack();
  await polls().at(-1).answer({ type: "error", code: "unknown_table" }, 404);
  wait(40_000);
  assert.deepEqual([told.shutOut.length, polls().length], [1, 2]);
});
