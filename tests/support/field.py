"""A field of programs in a live duplicate tournament, while servers are killed under it."""

import asyncio
import random
import time
from collections import Counter

import httpx

from hearts import Record
from support.clients import NO_CERTIFICATES, PATIENCE
from support.swarm import Person
from support.tournaments import totals_afresh

RETRY_SECONDS = 0.2


async def until(check):
    while not check():  # noqa: ASYNC110
        await asyncio.sleep(0.05)


class Field:
    """In each round one of `servers` is killed, `comings` drop out, and as many more come late."""

    def __init__(self, servers, programs, rounds, deals, comings, think=0.0, poll=0.5, seed=0):
        self.servers, self.urls = servers, [server.url for server in servers]
        self.programs, self.rounds, self.deals, self.comings = programs, rounds, deals, comings
        self.think, self.poll, self.rng = think, poll, random.Random(seed)
        self.entrants, self.leaving = {}, {}
        self.seated = {number: {} for number in range(1, rounds + 1)}
        """By round and player: their `Person`."""
        self.seen_at = {number: {} for number in range(1, rounds + 1)}
        """By round and player: when they first saw their hand."""
        self.resumed_at = {}
        self.kills = 0

    async def run(self):
        limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
        options = {"timeout": PATIENCE, "verify": NO_CERTIFICATES, "trust_env": False}
        async with httpx.AsyncClient(limits=limits, **options) as self.http:
            self.organiser = (await self.ask("POST", "/api/guests"))["token"]
            asked = {"rounds": self.rounds, "deals": self.deals, "pace": "instant", "clock": 15}
            made = await self.ask(
                "POST", "/api/tournaments", self.organiser, name="Field", duplicate=True, **asked
            )
            self.path = f"/api/tournaments/{made['id']}"
            async with asyncio.TaskGroup() as self.tasks:
                for _ in range(self.programs - self.comings * (self.rounds - 1)):
                    await self._enter()
                await self.ask("POST", f"{self.path}/start", self.organiser)
                for number in range(1, self.rounds + 1):
                    await self._upset(number)
            await self._check()
        return self

    async def ask(self, method, path, token=None, **body):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        while True:
            try:
                url = self.rng.choice(self.urls) + path
                response = await self.http.request(method, url, headers=headers, json=body or None)
                if response.status_code != 503:
                    assert response.status_code == 200, response.text
                    return response.json()
            except httpx.TransportError:
                pass
            await asyncio.sleep(RETRY_SECONDS)

    async def _enter(self):
        guest = await self.ask("POST", "/api/guests")
        await self.ask("POST", f"{self.path}/entries", guest["token"], program=True)
        self.entrants[guest["id"]] = guest["token"]
        self.tasks.create_task(self._take_part(guest["id"], guest["token"]))

    async def _take_part(self, player, token):
        while (status := await self.ask("GET", f"{self.path}/status", token))["phase"] != "over":
            number, table = status["round"], status["table"]
            if not table or player in self.seated[number]:
                await asyncio.sleep(self.poll)
                continue
            urls = self.rng.sample(self.urls, len(self.urls))
            person = Person(urls, token, table, self.think, silence=PATIENCE)
            self.seated[number][player] = person
            playing = self.tasks.create_task(person.play())
            await until(lambda person=person: person.state["seq"])
            self.seen_at[number][player] = time.time()
            self.leaving[player] = playing
            await asyncio.wait([playing])
            if playing.cancelled():
                return

    async def _upset(self, number):
        """Once everyone has sat down: some go, some come, and a server dies."""
        await until(lambda: self.seated[number])
        found = await self.ask("GET", self.path)
        drawn = {seat["id"] for table in found["tables"] for seat in table["seats"]} - {None}
        await until(lambda: drawn <= self.seen_at[number].keys())
        if number < self.rounds:  # Or a quick round could end before its latecomers have come.
            await self.ask("POST", f"{self.path}/pause", self.organiser)
        server = self.servers[number % len(self.servers)]
        server.kill()
        self.kills += 1
        assert any(each.state["phase"] != "over" for each in self.seated[number].values())
        await asyncio.to_thread(server.start)
        if number < self.rounds:
            for count, player in enumerate(self.rng.sample(sorted(drawn), self.comings)):
                await self._drop_out(player, in_silence=count % 2)
                await self._enter()
            self.resumed_at[number] = time.time()
            await self.ask("POST", f"{self.path}/resume", self.organiser)

    async def _drop_out(self, player, in_silence):
        """One who goes in silence is timed out, drawn once more, and then left out."""
        self.leaving[player].cancel()
        if in_silence:
            for number in range(1, self.rounds + 1):
                self.seen_at[number].setdefault(player, None)
        else:
            await self.ask("DELETE", f"{self.path}/entries/{player}", self.entrants[player])

    async def _check(self):
        over = await self.ask("GET", self.path)
        assert (over["phase"], over["round"]) == ("over", self.rounds)
        self.tables = {}
        rounds = [await self._from_records(number) for number in range(1, self.rounds + 1)]
        expected = totals_afresh(rounds, self.entrants, duplicate=True)
        shown = {each["id"]: each["score"] for each in over["standings"]}
        assert shown.keys() == expected.keys()
        assert all(abs(shown[player] - expected[player]) < 0.0051 for player in shown)
        for each in over["standings"]:
            assert each["place"] == 1 + sum(score > each["score"] for score in shown.values())

    async def _from_records(self, number):
        tables, dealt = [], set()
        self.tables[number] = (await self.ask("GET", f"{self.path}/rounds/{number}"))["tables"]
        for table in self.tables[number]:
            game = Record.from_dict(await self.ask("GET", f"/api/tables/{table['id']}/record")).game
            assert len(game.scores) == self.deals
            tables.append(([seat["id"] for seat in table["seats"]], game.scores))
            dealt.add(tuple(deal.dealt for deal in game.deals))
        seats = Counter(player for players, _ in tables for player in players if player)
        assert (len(dealt), set(seats.values())) == (1, {1})
        assert seats.keys() >= self.seated[number].keys()
        unseen = {}
        for deal in range(1, self.deals + 1):
            compared = await self.ask("GET", f"{self.path}/rounds/{number}/deals/{deal}")
            for play in (play for play in compared["plays"] if play["unseen"]):
                unseen.setdefault(play["number"], []).append(play["scores"])
        assert len(unseen) == max(4 - len(tables), 0)
        return tables + [([], scores) for scores in unseen.values()]
