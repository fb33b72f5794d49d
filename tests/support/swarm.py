"""Many people at once, on sockets that reconnect and resend as the browser does."""

import asyncio
import json
import random
from dataclasses import dataclass, field

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from hearts import Record
from support.clients import NO_CERTIFICATES, PATIENCE

RETRY_SECONDS = 0.3
SILENCE_SECONDS = 20


@dataclass
class Person:
    """Plays random legal cards, and remembers each move that a state has confirmed."""

    urls: list[str]
    """The servers to try in turn."""
    token: str
    table: str = ""
    think: float = 0
    silence: float = SILENCE_SECONDS
    rng: random.Random = field(default_factory=random.Random)
    state: dict = field(default_factory=lambda: {"seq": 0, "phase": "waiting"})
    unconfirmed: dict | None = None
    confirmed: dict = field(default_factory=dict)
    reconnections: int = 0
    resent: int = 0

    @property
    def headers(self):
        return {"Authorization": f"Bearer {self.token}"}

    async def play(self):
        while self.state["phase"] != "over":
            url = self.urls[self.reconnections % len(self.urls)].replace("http", "ws")
            try:
                async with connect(
                    f"{url}/api/tables/{self.table}/socket",
                    additional_headers=self.headers,
                    proxy=None,
                    compression=None,
                    ping_interval=None,
                    open_timeout=self.silence,
                    close_timeout=0.1,
                ) as socket:
                    await self._attend(socket)
            except (OSError, EOFError, WebSocketException):
                self.reconnections += 1
                await asyncio.sleep(RETRY_SECONDS)

    async def _attend(self, socket):
        if self.unconfirmed:
            # Sent before seeing any state, so that the server meets true repeats.
            self.resent += 1
            await socket.send(json.dumps(self.unconfirmed))
        while self.state["phase"] != "over":
            message = json.loads(await self._receive(socket))
            if message["type"] == "error":
                assert message["code"] == "unavailable", message
                raise ConnectionError
            if message["type"] == "state" and (move := self._take(message)):
                await self._answer(socket, json.dumps(move), self.think * 2 * self.rng.random())

    async def _receive(self, socket):
        async with asyncio.timeout(self.silence):
            return await socket.recv()

    async def _answer(self, socket, move, after):
        await asyncio.sleep(after)
        await socket.send(move)

    def _take(self, state):
        assert state["seq"] >= self.state["seq"], "the table went back"
        self.state = state
        asked = (state["deal"], state["trick"]) if state["legal"] else None
        assert asked not in self.confirmed, "a confirmed move was lost"
        if move := self.unconfirmed:
            if asked == (move["deal"], move["trick"]):
                return None
            self.confirmed[move["deal"], move["trick"]] = move["cards"]
            self.unconfirmed = None
        if asked:
            cards = self.rng.sample(state["legal"], 1 if state["trick"] else 3)
            self.unconfirmed = {"type": "move", "deal": asked[0], "trick": asked[1], "cards": cards}
        return self.unconfirmed


def async_http():
    return httpx.AsyncClient(timeout=PATIENCE, verify=NO_CERTIFICATES, trust_env=False)


async def seat_table(http, urls, people=4, think=0.0, seed=0, **options):
    """Fill one table, with the people spread over `urls` and bots in the other seats."""

    async def post(url, path, headers=None, **body):
        response = await http.post(url + path, json=body, headers=headers)
        assert response.status_code == 200, response.text
        return response.json()

    seated = []
    for seat in range(people):
        first = (seed + seat) % len(urls)
        own = [*urls[first:], *urls[:first]]
        token = (await post(own[0], "/api/guests"))["token"]
        person = Person(own, token, think=think, rng=random.Random(4 * seed + seat))
        if seated:
            person.table = seated[0].table
            await post(own[0], f"/api/tables/{person.table}/seats", person.headers)
        else:
            body = {"bots": 4 - people, "pace": "instant", **options}
            person.table = (await post(own[0], "/api/tables", person.headers, **body))["id"]
        seated.append(person)
    return seated


async def check_record(http, url, people):
    """Every confirmed move is in the finished game's record, which replays by the rules."""
    response = await http.get(f"{url}/api/tables/{people[0].table}/record")
    game = Record.from_json(response.content).game
    assert game.is_over
    for person in people:
        seat = person.state["seat"]
        assert tuple(person.state["totals"]) == game.totals
        for (number, trick), cards in person.confirmed.items():
            deal = game.deals[number - 1]
            own = [(play.card,) for play in deal.plays if play.seat == seat]
            assert set(cards) == set(own[trick - 1] if trick else deal.passes[seat])
    return game
