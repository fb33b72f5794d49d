"""Visitors who send what a browser's pages send: tickets, pings, retries, hints and reviews.

Each has an address of its own, as a proxy would report it. Static files count as cached.
"""

import asyncio
import random
import secrets
import time
from collections import Counter, defaultdict
from itertools import count

import orjson

from rig.wire import Http, Refused, Socket

PACE, PACE_FACTOR = "fast", 0.55
THINKING_SECONDS = (0.3, 2.7)
HINT_CHANCE = 1 / 20
REQUEST_SECONDS = 20
SEATING_TRIES = 5
QUIET_SECONDS, PATIENCE_SECONDS, MOST_PATIENCE_SECONDS = 1.5, 2, 8
FAILURES = (OSError, EOFError, TimeoutError)

_numbers = count(1)


class Tally:
    def __init__(self):
        self.counts = Counter()
        self.seconds = defaultdict(list)
        self.bot_moves = []
        """The table, the row before, the pause after that row, and when the move was seen."""

    def clear(self):
        self.__init__()


class Visitor:
    def __init__(self, port, tally, first_release=False, round_trip=0):
        self.number = next(_numbers)
        self.port, self.tally = port, tally
        self.first_release = first_release
        """Whether to behave as the first release's page, which pings more."""
        self.random = random.Random(self.number)
        self.headers = {"X-Forwarded-For": f"10.0.{self.number // 256}.{self.number % 256}"}
        self.round_trip = round_trip
        self.page = None
        self._http = None

    async def ask(self, method, path, **body):
        began = time.perf_counter()
        try:
            async with asyncio.timeout(REQUEST_SECONDS):
                await asyncio.sleep(self.round_trip)
                if not self._http or self._http.is_closed:
                    self._http = await Http(self.port, self.headers).__aenter__()
                answer = await self._http.ask(method, path, body=body)
        except FAILURES:
            self.hang_up()
            self.tally.counts["no answer"] += 1
            raise Refused('{"code": "offline"}') from None
        finally:
            self.tally.seconds["answer"].append(time.perf_counter() - began)
        return orjson.loads(answer) if path.startswith("/api/") else answer

    async def open_home_page(self):
        await self.ask("GET", "/")
        self._ticket = await self.ask("POST", "/api/commitments")

    async def become_guest(self):
        if "Cookie" not in self.headers:
            token = (await self.ask("POST", "/api/guests"))["token"]
            self.headers["Cookie"] = f"hearts_token={token}"

    async def press_play_now(self, level="casual", **options):
        await self.become_guest()
        offer = self._ticket | {"randomness": secrets.token_hex(16)}
        options |= {"bots": 3, "level": level, "pace": PACE}
        await self.open_table(await self.ask("POST", "/api/tables", **offer, **options))

    async def press_quick_match(self):
        await self.become_guest()
        offer = self._ticket
        for tries_left in reversed(range(SEATING_TRIES)):
            try:
                seated = await self.ask(
                    "POST", "/api/quick-match", **offer, randomness=secrets.token_hex(16)
                )
                await self.open_table(seated)
                return
            except Refused as refusal:
                if refusal.code != "stale_commitment" or not tries_left:
                    raise
                offer = offer | {"commitment": refusal.body["commitment"]}

    async def open_table(self, seated):
        await self.ask("GET", seated["url"])
        await asyncio.sleep(2 * self.round_trip)  # A new connection, and its handshake.
        self.page = TablePage(self, seated["id"])
        await self.page.greeted.wait()

    async def read_review(self):
        path, done = f"/api/tables/{self.page.id}/review/0", 0
        began = time.perf_counter()
        while (review := await self.ask("GET", f"{path}?after={done}"))["done"] < review["total"]:
            done = review["done"]
            await asyncio.sleep(1)
        self.tally.seconds["review"].append(time.perf_counter() - began)

    def hang_up(self):
        if self._http:
            self._http.close()
        self._http = None

    def leave(self):
        self.hang_up()
        if self.page:
            self.page.close()


class TablePage:
    """As `js/table/socket.js`, with one timer for all its deadlines, to spare the processor."""

    def __init__(self, visitor, table_id):
        self.id, self.state = table_id, None
        self.greeted, self.in_play, self.over = asyncio.Event(), asyncio.Event(), asyncio.Event()
        self.offline_since = None
        self._visitor, self._tally = visitor, visitor.tally
        self._loop = asyncio.get_running_loop()
        self._failures, self._decision, self._move = 0, None, None
        self._heard_at = self._pinged_at = self._awaiting_since = 0
        self._turn = None
        self._running = asyncio.create_task(self._stay_connected())

    def close(self):
        for task in filter(None, (self._running, self._turn)):
            task.cancel()

    async def _stay_connected(self):
        visitor, path = self._visitor, f"/api/tables/{self.id}/socket"
        while True:
            self._socket, self._is_up = Socket(self._receive), False
            self._awaiting_since = self._loop.time()
            try:
                await self._socket.open(visitor.port, path, headers=visitor.headers)
                while self._socket.is_open:
                    if (wait := self._look_after_socket()) is None:
                        break
                    await asyncio.sleep(wait)
            except OSError:
                pass
            finally:
                self._socket.close()
            self._is_up = False
            self._tally.counts["sockets lost"] += 1
            if self.state:
                self.offline_since = self.offline_since or time.perf_counter()
            longest = 5 if visitor.first_release else 30
            wait = min(longest, 0.25 * 2**self._failures) * visitor.random.uniform(0.5, 1)
            self._failures += 1
            await asyncio.sleep(wait)

    def _look_after_socket(self):
        """Ping if it is time to. Gives the seconds until the next look, or None to give up."""
        now, first_release = self._loop.time(), self._visitor.first_release
        if self._awaiting_since:
            patience = PATIENCE_SECONDS * (1 if first_release else 2**self._failures)
            patience = patience if self._is_up else MOST_PATIENCE_SECONDS
            left = self._awaiting_since + min(patience, MOST_PATIENCE_SECONDS) - now
            return min(left, QUIET_SECONDS) + 0.001 if left > 0 else None
        is_alone = sum(bool(seat and seat["id"]) for seat in self.state["seats"]) == 1
        due = self._pinged_at + (15 if is_alone and not first_release else 5)
        if first_release or not (is_alone and self.state["legal"]):
            due = min(due, self._heard_at + QUIET_SECONDS)
        if due > now + 0.002:
            return min(due - now, QUIET_SECONDS)
        self._ping()
        return QUIET_SECONDS

    def _ping(self):
        self._pinged_at = self._loop.time()
        self._tally.counts["pings"] += 1
        self._send(b'{"type":"ping"}')

    def _send(self, message):
        if self._is_up and self._socket.is_open:
            self._socket.send(message)
            self._awaiting_since = self._awaiting_since or self._loop.time()

    def _receive(self, text):
        self._heard_at, self._awaiting_since = self._loop.time(), 0
        message = orjson.loads(text)
        if message["type"] == "error":
            self._tally.counts[f"error {message['code']}"] += 1
            self._loop.call_later(1, self._send_move)
        elif message["type"] == "state":
            self._show(message)
            if not self._is_up:
                self._greet()

    def _greet(self):
        self._is_up = True
        self.greeted.set()
        if self.offline_since:
            self._tally.seconds["offline"].append(time.perf_counter() - self.offline_since)
        self.offline_since = None
        self._ping()
        self._send_move()

    def _show(self, state):
        before, self.state = self.state, state
        events = state["events"]
        if events and events[0].get("by") == "bot" and before and before["plays"]:
            pause = (0.25 if len(before["plays"]) % 4 else 1.35) + 0.5
            self._tally.bot_moves.append((self.id, before["seq"], pause * PACE_FACTOR, time.time()))
        if state["plays"] and not state["preparing"]:
            self.in_play.set()
        if state["phase"] == "over":
            self.over.set()
        decision = (state["deal"], state["trick"]) if state["legal"] else None
        if decision != self._decision:
            self._decision, self._move = decision, None
            if decision:
                self._turn = asyncio.create_task(self._take_turn(state))

    async def _take_turn(self, state):
        visitor = self._visitor
        cards = visitor.random.sample(state["legal"], 1 if state["trick"] else 3)
        await asyncio.sleep(visitor.random.uniform(*THINKING_SECONDS))
        if "hint" in state["can"] and visitor.random.random() < HINT_CHANCE:
            began = time.perf_counter()
            try:
                cards = (await visitor.ask("GET", f"/api/tables/{self.id}/hint"))["cards"]
            except Refused as refusal:
                self._tally.counts[f"hint {refusal.code}"] += 1
            self._tally.seconds["hint"].append(time.perf_counter() - began)
        move = {"type": "move", "deal": state["deal"], "trick": state["trick"], "cards": cards}
        self._move = orjson.dumps(move)
        self._tally.counts["moves"] += 1
        self._send_move()

    def _send_move(self):
        if self._move:
            self._send(self._move)
