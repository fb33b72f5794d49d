"""What the pages of a small club and of a large one cost the server, in processor time."""

import random
import re
import tempfile
from pathlib import Path

from rig.site import Site

from hearts.engine.rules import STANDARD
from hearts.features import clubs
from hearts.features.clubs import members
from support.bank import Bank
from support.clients import http_client

SIZES = ((10, 100), (500, 5000))
"""Members, and games in the season."""
REQUESTS = 50


def fill(db, people, games):
    club = members.found_club(db, people[0], "Club", STANDARD, 0, company=people)
    chance = random.Random(1)
    for number in range(games):
        seated = chance.sample(people, STANDARD.players)
        places = {player: place for place, player in enumerate(seated, start=1)}
        clubs.count_event(db, club.id, f"g{number}", name="Game", url="/", places=places, at=number)
    return club


def milliseconds(site, http, path):
    before, _ = site.cpu_seconds()
    for _ in range(REQUESTS):
        http.get(path).raise_for_status()
    return 1000 * (site.cpu_seconds()[0] - before) / REQUESTS


def measure(folder, size, games):
    with Bank(folder / "hearts.db") as bank:
        people = bank.guests(size)
        club = bank.write(fill, people, games)
    with Site(folder, rate_limits=False, compile_at_start=False) as site:
        http = http_client(site.url, headers={"Authorization": f"Bearer {bank.tokens[people[0]]}"})
        revision, seconds = re.search(
            r'data-revision="(\w+)" data-seconds="(\d+)"', http.get(club.url).text
        ).groups()
        page = milliseconds(site, http, club.url)
        poll = milliseconds(site, http, f"{club.url}/parts?revision={revision}")
    print(f"{size} members, {games} games: page {page:.0f} ms; poll {poll:.1f} ms each {seconds} s")


if __name__ == "__main__":
    for each in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(folder), *each)
