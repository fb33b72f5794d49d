"""Four seats that play random legal cards when told to, on this server or on the peer."""

import asyncio
import random
import time
from collections import deque
from functools import partial

import orjson

from rig.wire import Http, Socket

_CONNECTIONS = 8


class Table:
    def __init__(self):
        self.sockets = [Socket(partial(self._receive, seat)) for seat in range(4)]
        self.latencies = []
        """From each move's scheduled time until all four seats had it."""
        self.owed = deque()
        """When each unfinished move was scheduled. One that is held up keeps its time."""
        self.seated = asyncio.Event()
        self._states = [None] * 4
        self._numbers = [-1] * 4
        self._awaited = None

    def schedule(self, when):
        self.owed.append(when)
        self._go_on()

    def close(self):
        for socket in self.sockets:
            socket.close()

    def _note(self, seat, number, state):
        self._numbers[seat], self._states[seat] = number, state
        if min(self._numbers) >= 0:
            self.seated.set()
        if self._awaited and min(self._numbers) >= self._awaited:
            self.latencies.append(time.perf_counter() - self.owed.popleft())
            self._awaited = None
        self._go_on()

    def _go_on(self):
        if self._awaited or not self.owed or min(self._numbers) < max(self._numbers):
            return
        for seat, state in enumerate(self._states):
            if state["legal"]:
                cards = random.sample(state["legal"], 3 if state["turn"] is None else 1)
                self._awaited = self._numbers[seat] + 1
                self.sockets[seat].send(self._move(seat, state, cards))
                return


class HeartsTable(Table):
    @staticmethod
    async def guests(http):
        return [(await http.post("/api/guests"))["token"] for _ in range(4)]

    async def open(self, http, tokens=None):
        tokens = tokens or await self.guests(http)
        made = await http.post("/api/tables", tokens[0], pace="instant", rules={"target": 500})
        path = f"/api/tables/{made['id']}"
        for token in tokens[1:]:
            await http.post(f"{path}/seats", token)
        for socket, token in zip(self.sockets, tokens, strict=True):
            await socket.open(http.port, f"{path}/socket", token)
        await self.seated.wait()
        return self

    def _receive(self, seat, text):
        message = orjson.loads(text)
        assert message["type"] != "error", message
        if message["type"] == "state":
            self._note(seat, message["seq"], message)

    def _move(self, _seat, state, cards):
        decision = {"deal": state["deal"], "trick": state["trick"]}
        return orjson.dumps({"type": "move", **decision, "cards": cards})


class PeerTable(Table):
    """Speaks what boardgame.io's own client does: its actions, over Socket.IO."""

    _EVENT = b"42/hearts,"

    async def open(self, http):
        self._id = (await http.post("/games/hearts/create", numPlayers=4))["matchID"]
        self._credentials = []
        for seat, socket in enumerate(self.sockets):
            path = f"/games/hearts/{self._id}/join"
            joined = await http.post(path, playerID=str(seat), playerName=f"Guest {seat}")
            self._credentials.append(joined["playerCredentials"])
            await socket.open(http.port, "/socket.io/?EIO=4&transport=websocket")
        await self.seated.wait()
        return self

    def _receive(self, seat, text):
        send = self.sockets[seat].send
        if text.startswith(self._EVENT):
            event, _, content, *_ = orjson.loads(text[len(self._EVENT) :])
            if event in ("sync", "update"):
                state = content["state"] if event == "sync" else content
                self._note(seat, state["_stateID"], state["G"])
        elif text.startswith(b"40"):
            sync = ["sync", self._id, str(seat), self._credentials[seat], 4]
            send(self._EVENT + orjson.dumps(sync))
        else:
            send(b"3" if text == b"2" else b"40/hearts,")

    def _move(self, seat, _state, cards):
        who = {"playerID": str(seat), "credentials": self._credentials[seat]}
        action = {"type": "MAKE_MOVE", "payload": {"type": "move", "args": [cards], **who}}
        update = ["update", action, self._numbers[seat], self._id, str(seat)]
        return self._EVENT + orjson.dumps(update)


async def open_tables(kind, port, count):
    numbers, tables = iter(range(count)), []

    async def open_some():
        async with Http(port) as http:
            for _ in numbers:
                tables.append(await kind().open(http))

    await asyncio.gather(*(open_some() for _ in range(_CONNECTIONS)))
    return tables


async def on_schedule(rate, seconds, act):
    """Call `act(number, when)` at even intervals, never slowing down for the server."""
    began = time.perf_counter()
    for number in range(int(rate * seconds)):
        when = began + number / rate
        if (early := when - time.perf_counter()) > 0:
            await asyncio.sleep(max(early, 0.001))
        act(number, when)


def percentiles(tables):
    """Median, 99th percentile and worst in milliseconds. A move that never arrived is the worst."""
    waits = sorted(wait for table in tables for wait in table.latencies)
    waits += [float("inf")] * sum(len(table.owed) for table in tables)
    return [1000 * waits[int(share * (len(waits) - 1))] for share in (0.5, 0.99, 1)]
