"""Whoever drops, returns, asks or leaves, those still there can finish or reach a new game."""

import contextlib

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from hearts import Rules
from hearts.table import commands as cmd
from hearts.table import openings
from hearts.table.absence import HOST_GONE_SECONDS, acting_host
from hearts.table.refusal import Refusal
from support.deals import SHAPES
from support.simulation import PEOPLE, Simulation

people, seats = st.sampled_from(PEOPLE), st.integers(0, 4)
FRIENDS = [{"rules": Rules(target=30, **shape)} for shape in SHAPES.values()]
tables = st.sampled_from(
    [
        *FRIENDS * 3,
        *({**each, "clock": 15} for each in FRIENDS[::2]),
        {"kind": "quick"},
        {"stake": 10},
    ]
)


class NeverStuck(RuleBasedStateMachine):
    sim = None

    @initialize(options=tables, bots=st.integers(0, 2), absentees=st.sampled_from([0, 0, 0, 1]))
    def open(self, options, bots, absentees):
        players = options.get("rules", Rules()).players
        self.sim = Simulation(max(players - bots - absentees, 1), bots, **options)
        self.holders = {}

    @property
    def table(self):
        return self.sim.table

    def there(self):
        return [each for each in self.table.staying if each not in self.sim.gone_since]

    def attempt(self, command):
        self.sim.gone_since.pop(command.player, None)
        with contextlib.suppress(Refusal):
            self.sim.do(command)

    @rule(seat=seats, seconds=st.sampled_from([0, 5, 25, 130]))
    def drop(self, seat, seconds):
        if player := self.table.seats[seat % len(self.table.seats)].player:
            self.sim.gone_since.setdefault(player, self.sim.now)
        self.sim.now += seconds

    @rule(person=people)
    def come_back(self, person):
        self.attempt(cmd.ComeBack(person))

    @rule(person=people, seat=st.none() | seats)
    def sit_claim_or_ask(self, person, seat):
        self.attempt(cmd.Sit(person, seat))

    @rule(seat=st.integers(0, 1), leaves=st.booleans(), agree=st.sampled_from([True, True, None]))
    def someone_goes_and_another_asks(self, seat, leaves, agree):
        """In one step, as chance alone seldom lines these up."""
        holder = self.table.seats[seat].player
        if holder and leaves:
            self.attempt(cmd.Vacate(holder, seat))
        self.drop(seat, HOST_GONE_SECONDS)
        for person in reversed(PEOPLE):
            if person not in self.table.people:
                self.attempt(cmd.Sit(person, seat))
        if agree:
            self.answer(agree)
            self.play(30)

    @rule(agree=st.sampled_from([True, True, False]))
    def answer(self, agree):
        host = acting_host(self.table, self.sim.absence)
        for number, seat in enumerate(self.table.seats):
            if seat.asked_by and host in self.there():
                self.attempt(cmd.Answer(host, number, seat.asked_by, agree))

    @rule(person=people, seat=seats)
    def leave_withdraw_or_remove(self, person, seat):
        host = self.table.host
        self.attempt(cmd.Vacate(person, seat))
        assert host not in self.table.removed

    @rule(person=people, seat=seats)
    def stand_in(self, person, seat):
        self.attempt(cmd.StandIn(person, seat))

    @rule(times=st.integers(1, 70))
    def play(self, times):
        for _ in range(times):
            if self.there() and not self.table.is_finished:
                self.go_on()

    @precondition(lambda self: self.there())
    @rule(accept=st.sets(people))
    def finish_and_rematch(self, accept):
        maker = self.there()[0]
        old = self.finish()
        expected = {seat.claimed_by or seat.player for seat in old.seats if not seat.left} - {None}
        if old.stage == "over" and maker in expected:
            gone = self.sim.gone_since
            self.sim = Simulation(opening=openings.rematch(old, cmd.Sit(maker), "again"))
            self.sim.gone_since, self.holders = dict.fromkeys(gone, self.sim.now), {}
            assert expected <= {each for seat in self.table.seats for each in seat.named}
            for person in sorted(accept & expected):
                self.attempt(cmd.Sit(person))

    def go_on(self):
        """One step, by those who are there and nobody else. None of it may be refused."""
        sim, table, there = self.sim, self.table, self.there()
        if table.stage == "waiting" and not table.format.matched:
            sim.now += HOST_GONE_SECONDS
            host = acting_host(table, sim.absence)
            assert host in there
            sim.do(cmd.Start(host))
        elif movers := [n for n in table.deciding if table.seats[n].player in there]:
            cards = table.deal.legal_cards(movers[0])[: 1 if table.trick_number else 3]
            sim.do(cmd.Move(movers[0], table.deal_number, table.trick_number, cards))
        elif not sim.wait():
            sim.now += 20
            holding_up = [n for n in table.deciding if table.seats[n].player not in there]
            assert sim.do(cmd.StandIn(there[0], holding_up[0]))
        self.a_hand_is_only_ever_one_person_s()

    def finish(self):
        while self.there() and not self.table.is_finished:
            self.go_on()
        return self.table

    @invariant()
    def a_hand_is_only_ever_one_person_s(self):
        for number, seat in enumerate(self.table.seats if self.table.deal_number else ()):
            holder = self.holders.setdefault((self.table.deal_number, number), seat.player)
            assert seat.player == holder

    @invariant()
    def nobody_is_named_twice(self):
        named = [each for seat in self.table.seats for each in seat.named]
        assert len(named) == len(set(named))

    def teardown(self):
        if self.sim:
            table = self.finish()
            assert table.is_finished or not self.there()
            assert self.sim.replayed().seats == table.seats


TestNeverStuck = NeverStuck.TestCase
TestNeverStuck.settings = settings(max_examples=60, stateful_step_count=12)
