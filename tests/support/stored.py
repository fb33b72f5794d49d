"""Simulated games written through the real store, and reading a database back whole."""

import asyncio
import subprocess
import sys

import sqlalchemy as sa

from hearts.accounts import players
from hearts.features.players.game_results import GameResults
from hearts.live.ids import new_table_id
from hearts.store import log
from hearts.store.connections import connect
from hearts.store.urls import database_url
from hearts.table.table import Table
from support.deals import CHANCE
from support.simulation import PEOPLE, Simulation


def simulated(**options):
    return Simulation(secret=CHANCE.randbytes(32).hex(), **options)


def changes_of(simulation, table_id=None):
    table, changes = Table(table_id or new_table_id()), []
    for seq, (at, stored) in enumerate(simulation.log, start=1):
        changes.append(log.follow(table, log.Row(seq, at, stored)))
        table = changes[-1].after
    return changes


def add_people(db):
    for person in PEOPLE:
        players.add(db, players.Identity(person, person.title()), f"hash of {person}", 1000)


def store(database, simulation, *listeners):
    """Write a simulated table with its chips and history, and return its id."""

    def write(db):
        for change in changes:
            extras = [
                work for each in (*listeners, GameResults()) for work in each.store_with(change)
            ]
            assert log.append_with(db, change, extras)

    changes = changes_of(simulation)
    asyncio.run(database.write(write))
    return changes[0].after.id


def sql(url, statement, **values):
    engine = connect(database_url(url), "upkeep")
    try:
        with engine.begin() as db:
            result = db.execute(sa.text(statement), values)
            return result.all() if result.returns_rows else None
    finally:
        engine.dispose()


def contents(url):
    engine, found = connect(database_url(url), "read"), sa.MetaData()
    try:
        with engine.begin() as db:
            found.reflect(db)
            return {
                name: set(map(tuple, db.execute(sa.select(t)))) for name, t in found.tables.items()
            }
    finally:
        engine.dispose()


def hearts(*arguments, answer=""):
    command = [sys.executable, "-m", "hearts", *map(str, arguments)]
    run = subprocess.run(command, input=answer, capture_output=True, text=True, timeout=120)
    assert "Traceback" not in run.stderr, run.stderr
    return run
