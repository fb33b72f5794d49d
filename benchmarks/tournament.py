"""Runs programs through a live duplicate tournament, with a `kill -9` of its server in each round.

In each round but the last some drop out, half of them in silence, and as many come late. It checks
the standings against the records, and times the opening of each round.
"""

import argparse
import asyncio
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from support.field import Field
from support.server import Server

LONGEST_RUN_SECONDS = 1800
TARGET_SECONDS = 3

# A round is due at the last card of the one before, or when the organiser starts or resumes.
_ROUNDS = """
    SELECT round, count(DISTINCT number), max(at) FILTER (WHERE seq = 1), max(at)
    FROM tournament_games JOIN table_log USING (table_id) GROUP BY round ORDER BY round
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--programs", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--deals", type=int, default=4)
    parser.add_argument("--comings", type=int, default=4, help="who drop out, and come, a round")
    parser.add_argument("--think", type=float, default=0.1, help="a program's mean seconds a move")
    parser.add_argument("--poll", type=float, default=1, help="seconds between asking for a table")
    parser.add_argument("--seed", type=int, default=0)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        field = Field([server], **vars(parser.parse_args()))
        asyncio.run(asyncio.wait_for(field.run(), LONGEST_RUN_SECONDS))
        with closing(sqlite3.connect(server.database)) as db:
            rounds = db.execute(_ROUNDS).fetchall()
            (began,) = db.execute("SELECT starts_at FROM tournaments").fetchone()
    print("round  tables  all open after  every program has its cards after")
    longest = 0
    for number, tables, opened, ended in rounds:
        began = max(began, field.resumed_at.get(number - 1, 0))
        seen = max(filter(None, field.seen_at[number].values()))
        print(f"{number:5}  {tables:6}  {opened - began:12.2f} s  {seen - began:.2f} s")
        longest, began = max(longest, opened - began), ended
    print(f"{len(field.entrants)} programs, {field.kills} kills. The standings equal the records'.")
    if longest > TARGET_SECONDS:
        sys.exit(f"A round took over {TARGET_SECONDS} s to open.")


if __name__ == "__main__":
    main()
