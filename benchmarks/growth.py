"""Memory over many finished games, and whether ten times the stored games slows anything down."""

import argparse
import asyncio
import random
import tempfile
import time
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path
from statistics import median

import orjson
import psutil
import uvloop
from rig.wire import Http, Socket

from hearts.store.copying import copy_database
from support.clients import Player
from support.server import Server

AT_ONCE = 50
LISTED = 20
STARTS = 5
REQUESTS = 200
LONGEST_RUN_SECONDS = 3600


async def play_seat(port, table, token):
    over = asyncio.Event()

    def receive(text):
        state = orjson.loads(text)
        if state["phase"] == "over":
            over.set()
        elif state["legal"] and (turn := (state["deal"], state["trick"])) not in answered:
            answered.add(turn)
            cards = random.sample(state["legal"], 1 if state["trick"] else 3)
            move = {"type": "move", "deal": state["deal"], "trick": state["trick"], "cards": cards}
            socket.send(orjson.dumps(move))

    socket, answered = Socket(receive), set()
    await socket.open(port, f"/api/tables/{table}/socket", token)
    await over.wait()
    socket.close()


async def play_games(port, count, regular, target):
    """Each is a new guest's. One in ten has four people, the regular among them; the rest, bots."""
    numbers = iter(range(count))

    async def play_some():
        async with Http(port) as http:
            for number in numbers:
                guests = 1 if number % 10 else 3
                tokens = [(await http.post("/api/guests"))["token"] for _ in range(guests)]
                tokens += [] if number % 10 else [regular.token]
                options = {"level": "random", "pace": "instant", "rules": {"target": target}}
                made = await http.post("/api/tables", tokens[0], bots=4 - len(tokens), **options)
                for token in tokens[1:]:
                    await http.post(f"/api/tables/{made['id']}/seats", token)
                await asyncio.gather(*(play_seat(port, made["id"], token) for token in tokens))

    async with asyncio.timeout(LONGEST_RUN_SECONDS):
        await asyncio.gather(*(play_some() for _ in range(AT_ONCE)))


def grow(folder, games, target):
    """Play the games, keeping the database as it is after a tenth of them and after all."""
    memory = []
    with Server(folder) as server:
        regular = Player(server.url)
        for tenth in range(1, 11):
            uvloop.run(play_games(server.settings["port"], games // 10, regular, target))
            memory.append(psutil.Process(server.process.pid).memory_info().rss / 1e6)
            grown = f"{memory[-1]:.1f} MB ({memory[-1] / memory[0] - 1:+.1%})"
            print(f"memory after {tenth * games // 10:,} games: {grown}", flush=True)
            if name := {1: "small", 10: "large"}.get(tenth):
                copy_database(str(server.database), str(folder / name / "hearts.db"))
    print(f"stored: {(folder / 'large' / 'hearts.db').stat().st_size / games / 1e3:.1f} kB a game")
    return regular


def compare(folder, regular):
    """The two sizes take turns, so that whatever else the machine does slows both alike."""
    seconds = defaultdict(list)

    def timed(what, server, call, *arguments):
        began = time.perf_counter()
        answer = call(*arguments)
        seconds[what, server].append(time.perf_counter() - began)
        return answer

    servers = [Server(folder / name) for name in ("small", "large")]
    for server in servers * STARTS:
        timed("start-up", server, server.start).stop()
    with ExitStack() as running:
        visitors = {server: Player(running.enter_context(server).url) for server in servers}
        for server in servers * LISTED:
            Player(server.url).open(public=True)
        for what, path in {"lobby": "/api/tables", "profile": f"/players/{regular.id}"}.items():
            for server in servers * REQUESTS:
                timed(what, server, visitors[server].http.get, path).raise_for_status()
    for what in ("start-up", "lobby", "profile"):
        small, large = (1000 * median(seconds[what, server]) for server in servers)
        print(f"{what}: {small:.1f} ms, then {large:.1f} ms ({large / small:.2f} times)")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--target", type=int, default=1, help="1 for one deal, 100 for whole games")
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        compare(Path(folder), grow(Path(folder), asked.games, asked.target))


if __name__ == "__main__":
    main()
