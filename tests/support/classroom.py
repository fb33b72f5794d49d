"""A class behind one address, all doing the same thing at the same moment."""

import asyncio
import time
from contextlib import AsyncExitStack

from support.swarm import Person, async_http

PUPILS = 40
PASSWORD = "correct horse battery"


class Pupil:
    def __init__(self, http, url, number):
        self.http, self.url = http, url
        self.login = {"username": f"pupil{number}", "password": PASSWORD}

    async def call(self, method, path, **body):
        """Any refusal fails the lesson."""
        response = await self.http.request(method, self.url + path, json=body or None)
        assert response.is_success, response.text
        return response

    async def sign_up(self):
        await self.call("POST", "/api/guests")
        await self.call("POST", "/api/account", **self.login)

    async def log_in(self):
        await self.call("POST", "/api/logout")
        self.token = (await self.call("POST", "/api/login", **self.login)).json()["token"]

    async def play(self, target):
        options = {"bots": 3, "level": "random", "pace": "instant", "rules": {"target": target}}
        self.table = (await self.call("POST", "/api/tables", **options)).json()["id"]
        await self.call("GET", f"/tables/{self.table}")
        await Person([self.url], self.token, self.table).play()

    async def open_review(self, to_the_end):
        await self.call("GET", f"/tables/{self.table}/review")
        path, done = f"/api/tables/{self.table}/review/0", 0
        while True:
            review = (await self.call("GET", f"{path}?after={done}")).json()
            if (done := review["done"]) == review["total"] or not to_the_end:
                return
            await asyncio.sleep(0.6)  # As the page does.


async def lesson(url, target=1, whole_reviews=False):
    """The seconds that each step took the slowest pupil."""
    steps = {
        "signing up": Pupil.sign_up,
        **{f"log-in {number}": Pupil.log_in for number in (1, 2, 3)},
        "playing": lambda pupil: pupil.play(target),
        "the reviews": lambda pupil: pupil.open_review(whole_reviews),
    }
    seconds = {}
    async with AsyncExitStack() as open_clients:
        pupils = [
            Pupil(await open_clients.enter_async_context(async_http()), url, number)
            for number in range(PUPILS)
        ]
        for name, step in steps.items():
            began = time.monotonic()
            await asyncio.gather(*map(step, pupils))
            seconds[name] = time.monotonic() - began
    return seconds
