"""What the readers of a small tournament and of a full one cost the server, in processor time."""

import random
import tempfile
import time
from pathlib import Path

from clubs import milliseconds
from rig.site import Site

from hearts.engine.rules import STANDARD
from hearts.features.tournaments import organising, storage
from hearts.features.tournaments.models import NewTournament
from support.bank import Bank
from support.clients import http_client

SIZES = (8, 500)
ROUNDS_PLAYED = 5


def fill(db, people):
    """A duplicate tournament, paused before its last round."""
    now, chance, seats = time.time(), random.Random(1), STANDARD.players
    asked = NewTournament(name="Cup", rounds=ROUNDS_PLAYED + 1, duplicate=True)
    event = organising.create(db, people[0], asked, now)
    for player in people:
        event = organising.enter(db, event.id, player, False, now)
    for round in range(1, ROUNDS_PLAYED + 1):
        drawn = chance.sample(people, len(people))
        for number, start in enumerate(range(0, len(drawn), seats), start=1):
            scores = [chance.sample([0, 3, 7, 16], seats) for _ in range(event.deals)]
            game = (f"t{round}x{number}", event.id, round, number, drawn[start : start + seats])
            storage.add_games(db, [storage.StoredGame(*game, now, "over", scores)])
    changes = {"phase": "playing", "round": ROUNDS_PLAYED, "paused_at": now, "due_at": None}
    return storage.update(db, event, **changes)


def measure(folder, size):
    with Bank(folder / "hearts.db") as bank:
        people = bank.guests(size)
        event = bank.write(fill, people)
    with Site(folder, rate_limits=False, compile_at_start=False) as site:
        http = http_client(site.url, headers={"Authorization": f"Bearer {bank.tokens[people[1]]}"})
        sent = http.get(event.url).num_bytes_downloaded
        page = milliseconds(site, http, event.url)
        poll = milliseconds(site, http, f"/api{event.url}/status")
    print(f"{size} entrants: page {page:.1f} ms and {sent / 1000:.1f} kB; poll {poll:.1f} ms")


if __name__ == "__main__":
    for each in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), each)
