"""Whatever people do, in whatever order, a game never stalls and its log tells the truth."""

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from hearts import Record, Rules
from hearts.engine.cards import DECK
from hearts.table import commands as cmd
from hearts.table.refusal import Refusal
from hearts.table.schedule import next_task
from hearts.web.refusals import REFUSALS
from support.deals import every_rule
from support.simulation import NAMES, PEOPLE, Simulation

people, seats = st.sampled_from(PEOPLE), st.integers(0, 4)
options = st.one_of(
    st.fixed_dictionaries({"rules": every_rule, "clock": st.sampled_from([None, 15, 15])}),
    st.sampled_from([{"kind": "quick"}, {"kind": "public"}, {"stake": 10}]),
)


def whole(table):
    deals = [(deal.dealt, deal.passes, deal.plays) for deal in table.game.deals]
    assert not deals or table.deal is table.game.deals[-1]
    return {**vars(table), "game": (table.game.rules, table.game.totals, deals), "deal": None}


class AnyOrder(RuleBasedStateMachine):
    sim = None

    @initialize(options=options, bots=st.integers(0, 4), friends=st.integers(0, 4))
    def open(self, options, bots, friends):
        players = options.get("rules", Rules()).players
        bots %= players
        self.sim = Simulation(min(1 + friends, players - bots), bots, **options)
        self.moves = []

    def attempt(self, command):
        before, code = whole(self.sim.table), None
        try:
            self.sim.do(command)
        except Refusal as refusal:
            code = refusal.code
        assert code is None or (code in REFUSALS and whole(self.sim.table) == before)

    @rule(person=people, seat=st.none() | seats, program=st.sampled_from([False, False, True]))
    def join(self, person, seat, program):
        self.attempt(cmd.Sit(person, seat, program=program))

    @invariant()
    def no_program_hosts_or_plays_for_anything(self):
        if self.sim and (table := self.sim.table).programs:
            assert table.host not in table.programs
            assert not table.must_finish

    @rule(party=st.lists(people, unique=True), commitment=st.sampled_from([None, "another"]))
    def gather(self, party, commitment):
        if self.sim.table.format.matched:
            self.attempt(cmd.Gather([cmd.Sit(person, None, "", commitment) for person in party]))

    @rule(person=people, seat=seats)
    def leave_or_remove(self, person, seat):
        self.attempt(cmd.Vacate(person, seat))

    @rule(seat=seats)
    def leave(self, seat):
        seat %= len(self.sim.table.seats)
        self.attempt(cmd.Vacate(self.sim.table.seats[seat].player or "fay", seat))

    @rule(person=people)
    def ask_for_an_extra_seat(self, person):
        self.attempt(cmd.AskExtra(person))

    @rule(person=people)
    def come_back(self, person):
        self.attempt(cmd.ComeBack(person))

    @rule(choice=st.integers(0, 7), one=seats, other=seats)
    def host(self, choice, one, other):
        host = self.sim.table.host or "fay"
        commands = [
            cmd.Start(host),
            cmd.Swap(host, (one, other)),
            cmd.SeatBot(host, one, "easy"),
            cmd.Configure(host, {"rules": Rules(target=1 + 10 * one), "level": "random"}),
            cmd.Configure(host, {"pace": "fast"}),
            cmd.Configure(host, {"rules": Rules(target=20, players=3 + one % 3)}),
            cmd.GrantExtra(host, self.sim.table.extra_asker or "fay"),
            cmd.DropExtra(host),
        ]
        self.attempt(commands[choice])

    @rule(times=st.integers(1, 30))
    def let_time_pass(self, times):
        for _ in range(times if self.sim.table.stage == "started" else times // 30):
            self.sim.wait()

    @rule(times=st.integers(1, 30))
    def play(self, times):
        for _ in range(times):
            if self.sim.table.stage == "started":
                self.sim.step()

    @rule(person=people)
    def move_and_remember(self, person):
        if self.sim.state(person)["legal"]:
            self.moves.append(self.sim.move(person))
            assert self.sim.do(self.moves[-1])

    @rule(which=st.integers(0, 50))
    def repeat_a_move(self, which):
        if self.moves:
            assert self.sim.do(self.moves[which % len(self.moves)]) == []

    @rule(seat=seats, late=st.integers(-1, 1), cards=st.lists(st.sampled_from(DECK), max_size=4))
    def move_at_random(self, seat, late, cards):
        table = self.sim.table
        if seat < len(table.seats) and table.seats[seat].player:
            self.attempt(cmd.Move(seat, table.deal_number, table.trick_number - late, cards))

    @invariant()
    def somebody_or_something_will_act(self):
        table = self.sim.table
        if not table.is_finished and next_task(table) is None:
            assert table.options.clock is None
            assert any(self.sim.state(player)["legal"] for player in table.people)

    @invariant()
    def each_person_has_one_seat_and_someone_is_host(self):
        table = self.sim.table
        assert len(set(table.named)) == len(table.named)
        assert table.people == [seat.player for seat in table.seats if seat.player]
        assert len(table.seats) == table.options.rules.players
        if table.stage == "waiting" and table.options.kind != "quick":
            assert table.host in table.people

    def teardown(self):
        if self.sim:
            table = self.sim.finish().table
            assert whole(self.sim.replayed()) == whole(table)
            if table.stage == "over":
                assert Record.from_json(table.record(NAMES).to_json()).game.is_over


TestAnyOrder = AnyOrder.TestCase
TestAnyOrder.settings = settings(max_examples=60, stateful_step_count=40)
