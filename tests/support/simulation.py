"""A table with a simulated clock and a log in memory."""

import json

from hearts import bots
from hearts.table import commands as cmd
from hearts.table.absence import Absence
from hearts.table.decide import decide
from hearts.table.events import decode, encode
from hearts.table.options import Options
from hearts.table.schedule import BotTurn, next_task
from hearts.table.state import moving_state, private_states, steady_state
from hearts.table.table import Table

PEOPLE = ("ana", "ben", "cai", "dee", "eli", "fay")
NAMES = {person: person.title() for person in PEOPLE}


class Simulation:
    def __init__(self, people=1, bots=0, secret="secret", history=(), opening=None, **options):
        self.table, self.now, self.log, self.events = Table("t"), 1000.0, [], []
        self.gone_since = {}
        players = Options(**options).rules.players
        levels = dict.fromkeys(range(players - bots, players), "casual")
        maker = cmd.Sit(PEOPLE[0])
        self.do(opening or cmd.Open(Options(**options), secret, maker, levels, history=history))
        for person in PEOPLE[1:people]:
            self.do(cmd.Sit(person))

    @property
    def absence(self):
        gone_for = {player: self.now - since for player, since in self.gone_since.items()}
        return Absence(gone_for, self.now - self.table.moved_at)

    def do(self, command):
        events = decide(self.table, command, self.now, self.absence)
        if events:
            self.log.append((self.now, json.dumps([encode(event) for event in events])))
            self.table, self.events = self.table.apply(events, self.now), events
        return events

    def wait(self):
        """Let time pass until the table acts by itself. False if it never would."""
        task = next_task(self.table)
        if task is None:
            return False
        self.now, job = max(self.now, task.due), task.job
        if isinstance(job, BotTurn):
            bot, view = bots.load("random", 0), self.table.deal.view(job.seat)
            job = job.move(bot.choose_pass(view) if view.is_passing else [bot.choose_card(view)])
        assert self.do(job), "a task that does nothing would stall the table"
        return True

    def state(self, player=PEOPLE[0]):
        public = steady_state(self.table, NAMES) | moving_state(self.table, self.events)
        whole = public | private_states(self.table, [player])[0]
        return json.loads(json.dumps(whole))

    def move(self, player=PEOPLE[0], cards=None):
        """The player's move now, the first legal one unless given."""
        state = self.state(player)
        cards = cards or state["legal"][: 1 if state["trick"] else 3]
        return cmd.Move(state["seat"], state["deal"], state["trick"], cards)

    def step(self):
        """Have a person move if one can; otherwise wait."""
        for seat in self.table.deciding:
            player = self.table.seats[seat].player
            if player and not self.table.seats[seat].away and not self.table.is_playing_out:
                self.do(self.move(player))
                return
        assert self.wait(), "the table is stalled"

    def play_until(self, wanted):
        while not wanted(self.table):
            self.step()
        return self

    def finish(self):
        return self.play_until(lambda table: table.is_finished)

    def replayed(self):
        table = Table("t")
        for at, row in self.log:
            table = table.apply([decode(event) for event in json.loads(row)], at)
        return table
