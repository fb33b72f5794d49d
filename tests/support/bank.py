"""Games and chips put into a database by the real table, books and store code, with no server."""

import asyncio
import random
import time
from concurrent.futures import ThreadPoolExecutor

from hearts.accounts import chips, players
from hearts.accounts.audit import audit
from hearts.features.players.game_results import GameResults
from hearts.live.ids import new_table_id
from hearts.store import log
from hearts.store.database import Database
from hearts.store.log import Change
from hearts.table import commands as cmd
from hearts.table.decide import decide
from hearts.table.options import Options
from hearts.table.schedule import stand_in_for
from hearts.table.table import Table
from support.deals import CHANCE

NEAR_THE_END = (99, 99, 99, 99)
"""Totals from which one deal ends the game."""


class Bank:
    def __init__(self, url):
        self.database = Database(str(url))
        self.tokens = {}
        # A thread of its own, as a browser test already runs a loop in the main one.
        self._thread = ThreadPoolExecutor(1)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._thread.shutdown()
        self.database.close()

    def run(self, coroutine):
        return self._thread.submit(asyncio.run, coroutine).result()

    def read(self, query, *args):
        return self.run(self.database.read(query, *args))

    def write(self, change, *args):
        return self.run(self.database.write(change, *args))

    def sql(self, *statements):
        self.write(lambda db: [db.exec_driver_sql(statement) for statement in statements])

    def guest(self, name="Ana"):
        player, token = self.run(players.add_guest(self.database, name))
        self.tokens[player.id] = token
        return player.id

    def guests(self, count):
        return [self.guest(f"Player {number}") for number in range(count)]

    def balance(self, player):
        return self.read(chips.balance, player, time.time())[:2]

    def differences(self):
        return self.read(audit).differences

    def store(self, game):
        """Store what a game has not yet stored. A refusal undoes all of that."""
        changes, game.changes = game.changes, []
        self.write(lambda db: [store_change(db, change) for change in changes])
        return game

    def finish(self, people, **options):
        """A stored game of one deal, with bots in the other seats."""
        options = {"totals": NEAR_THE_END, **options}
        return self.store(Game(people, bots=4 - len(people), **options).play())

    def lose(self, player, stake):
        """Come last, against bots."""
        return self.store(game_ending([player], (100, 50, 60, 70), stake=stake))


def store_change(db, change):
    return log.append_with(db, change, GameResults().store_with(change))


class Game:
    """A table in memory at which everyone, bots too, plays random legal cards."""

    def __init__(self, people, bots=0, totals=None, seed=None, randomness="", **options):
        self.table, self.changes = Table(new_table_id()), []
        seed = CHANCE.getrandbits(64) if seed is None else seed
        self._rng, secret = random.Random(seed), f"seed {seed}"
        options = Options(**{"pace": "instant", **options})
        levels = dict.fromkeys(options.rules.seats[options.rules.players - bots :], options.level)
        maker = cmd.Sit(people[0], randomness=randomness)
        self.do(cmd.Open(options, secret, maker, levels, totals=totals))
        for person in people[1:]:
            self.do(cmd.Sit(person))

    @property
    def id(self):
        return self.table.id

    def attempt(self, command):
        now = time.time()
        if events := decide(self.table, command, now):
            self.changes.append(Change(self.table, self.table.apply(events, now), events, now))
            self.table = self.changes[-1].after
        return self

    def do(self, command):
        before = self.table
        assert self.attempt(command).table is not before, command
        return self

    def leave(self, player):
        return self.do(cmd.Vacate(player, self.table.own_seat(player)))

    def step(self):
        table = self.table
        if table.deal.is_over:
            return self.do(cmd.NextDeal(table.deal_number))
        seat, trick = table.deciding[0], table.trick_number
        cards = self._rng.sample(table.deal.legal_cards(seat), 1 if trick else 3)
        by = stand_in_for(table, seat) or "player"
        return self.do(cmd.Move(seat, table.deal_number, trick, cards, by))

    def play(self, until=lambda table: False):
        while not (self.table.is_finished or until(self.table)):
            self.step()
        return self

    def rewind(self, rows):
        """Forget the last few rows, which must not have been stored."""
        self.table = self.changes[-rows].before
        del self.changes[-rows:]
        return self


def game_ending(people, totals, leavers=(), **options):
    """A finished game of one deal with these final totals, of which the highest is 100 or more."""
    bots = 4 - len(people)
    while True:
        seed = CHANCE.getrandbits(64)
        scores = Game(people, bots, NEAR_THE_END, seed).play().table.deal.scores
        if all(total - score < 100 for total, score in zip(totals, scores, strict=True)):
            before = [total - score for total, score in zip(totals, scores, strict=True)]
            game = Game(people, bots, before, seed, **options)
            for player in leavers:
                game.leave(player)
            return game.play()
