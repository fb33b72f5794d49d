"""How soon `hearts serve` answers, and how soon a first game's bots move with nothing compiled."""

import os
import tempfile
import time
from pathlib import Path
from statistics import median

import rig  # noqa: F401

from support.clients import Player, http_client
from support.server import Server

STARTS = 5


def seconds_to_answer(folder):
    began = time.perf_counter()
    with Server(folder, compile_at_start=True) as server, http_client(server.url) as http:
        http.get("/healthz").raise_for_status()
        return time.perf_counter() - began


def first_games(folder, cache):
    with Server(folder, compile_at_start=True) as server:
        ana, began = Player(server.url), time.perf_counter()
        for level in ("strong", "master"):
            with ana.socket(ana.open(bots=3, level=level)) as socket:
                while socket.receive(timeout=600)["choosing"] != [0]:
                    pass
            waited = time.perf_counter() - began
            print(f"{cache} cache: {level} bots have passed {waited:.1f} s after the first answer")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["NUMBA_CACHE_DIR"] = str(folder / "compiled")
        first_games(folder, "cold")
        first_games(folder, "warm")
        for kind, folders in {
            "a new": [folder / str(number) for number in range(STARTS)],
            "an existing": [folder] * STARTS,
        }.items():
            seconds = median(map(seconds_to_answer, folders))
            print(f"first answer with {kind} database: {seconds:.2f} s")


if __name__ == "__main__":
    main()
