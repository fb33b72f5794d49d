"""A table's state, and how events change it."""

import operator
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hearts.engine.deal import Deal
from hearts.engine.game import Game
from hearts.engine.record import Player, Record, Shuffle
from hearts.engine.rules import STANDARD
from hearts.engine.shuffle import commitment
from hearts.engine.tricks import Scores, pooled, scoring_card_count
from hearts.table import events as ev
from hearts.table.formats import Format
from hearts.table.options import Options
from hearts.table.refusal import Refusal

Stage = Literal["waiting", "started", "over", "closed"]
Phase = Literal["waiting", "passing", "playing", "scoring", "over", "closed"]

_CHANGES_WHO_IS_PRESENT = (ev.Sat, ev.Labelled, ev.Vacated, ev.WentAway, ev.CameBack)


class Seat(NamedTuple):
    """Free when it has neither a player nor a bot."""

    player: str | None = None
    bot: str | None = None
    randomness: str = ""
    held_for: str | None = None
    claimed_by: str | None = None
    asked_by: str | None = None
    kept_for: str | None = None
    """Whose seat it was until it was given away in their absence. They may claim it back."""
    away: bool = False
    left: bool = False
    timeouts: int = 0
    """In a row."""
    decisions: int = 0
    own_decisions: int = 0
    promised: bool = False
    """Whether it is held for someone who has already chosen to play."""

    @property
    def is_taken(self) -> bool:
        return bool(self.player or self.bot)

    @property
    def is_open(self) -> bool:
        return not (self.is_taken or self.held_for)

    @property
    def mostly_bot(self) -> bool:
        """Whether a stand-in or the clock made most of its person's decisions."""
        return 2 * self.own_decisions < self.decisions

    @property
    def named(self) -> list[str]:
        """Everyone whom the seat shows."""
        return [
            each for each in (self.player, self.held_for, self.claimed_by, self.asked_by) if each
        ]


@dataclass
class Table:
    """Treat a table as a value: `apply` returns the next one."""

    id: str
    seq: int = 0
    stage: Stage = "waiting"
    options: Options = field(default_factory=Options)
    secret: str = ""
    commitment: str = ""
    randomness: tuple[str, ...] = ()
    code: str | None = None
    seats: tuple[Seat, ...] = (Seat(),) * STANDARD.players
    host: str | None = None
    displaced_host: str | None = None
    """A host whose seat was given away in their absence. Back in a seat, they are host again."""
    removed: frozenset[str] = frozenset()
    programs: frozenset[str] = frozenset()
    """The players who have said that they are programs."""
    extra_asker: str | None = None
    """Who has found no free seat, and asked the host to add one."""
    rated: bool = False
    game: Game = field(default_factory=Game)
    stood_in: tuple[tuple[int, ...], ...] = ()
    """For each deal, the people's seats for which a bot has made a move."""
    next: str | None = None
    opened_at: float = 0
    held_at: float = 0
    """When a seat was last held for someone."""
    moved_at: float = 0
    """When the decision now awaited came up."""

    # These follow from the rest. They are read dozens of times a move, so `apply` works them out.
    deal: Deal = field(init=False, repr=False, compare=False)
    """The latest; there is none before the start."""
    people: Sequence[str] = ()
    deal_number: int = 0
    trick_number: int = 0
    phase: Phase = "waiting"
    deciding: Sequence[int] = ()
    """The seats whose move is awaited."""
    is_playing_out: bool = False
    """Whether the deal's scores are settled, so that no choice matters."""
    _scoring_cards: int = 0

    @property
    def format(self) -> Format:
        return self.options.format

    @property
    def is_finished(self) -> bool:
        return self.stage in ("over", "closed")

    @property
    def own_totals(self) -> Scores:
        """What decides the places. A replay's bots know its game's totals, but it stands alone."""
        game = self.game
        if self.options.to_beat is None:
            return game.totals
        return tuple(map(operator.sub, game.totals, game.starting_totals))

    @property
    def staying(self) -> list[str]:
        """The people who have not left, in seat order."""
        return [seat.player for seat in self.seats if seat.player and not seat.left]

    @property
    def named(self) -> list[str]:
        """Everyone whom the table shows."""
        in_seats = [each for seat in self.seats for each in seat.named]
        return [*in_seats, self.extra_asker] if self.extra_asker else in_seats

    @property
    def possible_hosts(self) -> list[str]:
        return [each for each in self.staying if each not in self.programs]

    @property
    def must_finish(self) -> bool:
        """Whether chips, ratings or others hang on the game, so that it goes on unattended."""
        is_awaited = self.rated or self.options.stake > 0 or self.format.directed
        return self.stage == "started" and is_awaited

    def seat_of(self, player: str | None) -> int | None:
        if player:
            for number, seat in enumerate(self.seats):
                if seat.player == player:
                    return number
        return None

    def seat_claimed(self, player: str | None) -> int | None:
        return next(
            (n for n, s in enumerate(self.seats) if player and s.claimed_by == player), None
        )

    def seat_held(self, player: str) -> int | None:
        return next((n for n, s in enumerate(self.seats) if s.held_for == player), None)

    def seat_asked(self, player: str | None) -> int | None:
        return next((n for n, s in enumerate(self.seats) if player and s.asked_by == player), None)

    def own_seat(self, player: str | None) -> int:
        seat = self.seat_of(player)
        if seat is None:
            raise Refusal("not_seated")
        return seat

    def next_deal(self) -> ev.Dealt:
        number, rules = self.deal_number + 1, self.options.rules
        hands = self.format.hands(self.secret, self.randomness, number, rules)
        return ev.Dealt(hands, rules.direction(number))

    def finished_deals(self) -> tuple[Deal, ...]:
        """Every deal with all its cards, which is for anyone to see once the game is over."""
        if self.stage != "over":
            raise Refusal("table_closed" if self.stage == "closed" else "not_over")
        return self.game.deals

    def players(self, names: Mapping[str, str]) -> tuple[Player, ...]:
        return tuple(
            Player(names.get(seat.player or ""), seat.bot, seat.player in self.programs)
            for seat in self.seats
        )

    def record(self, names: Mapping[str, str]) -> Record:
        players = self.players(names)
        if not self.format.shuffled:
            return Record(self.game, players, set_deals=True)
        secret = self.secret if self.stage == "over" else None
        return Record(self.game, players, Shuffle(self.commitment, self.randomness, secret))

    def apply(self, events: Iterable[ev.Event], at: float) -> "Table":
        """The table after one row of the log."""
        after = object.__new__(Table)
        after.__dict__ = self.__dict__.copy()
        after.seq, after.game = self.seq + 1, self.game.__copy__()
        if self.deal_number:
            after.deal = after.game.deals[-1]
        for event in events:
            after._apply(event, at)
        after._sum_up()
        return after

    def _sum_up(self) -> None:
        self.phase, self.deciding = "playing" if self.stage == "started" else self.stage, []
        if not self.deal_number:
            return
        deal, rules = self.deal, self.options.rules
        turn, plays = deal.turn, len(deal.plays)
        is_passing = turn is None and not plays
        self.trick_number = 0 if is_passing else plays // rules.players + (turn is not None)
        self.is_playing_out = sum(map(len, deal.scoring_cards)) == self._scoring_cards
        if self.is_playing_out and rules.shoot_the_sun and turn is not None:
            self.is_playing_out = not _has_one_taker(deal)
        if self.stage != "started":
            return
        if turn is not None:
            self.deciding = [turn]
        elif is_passing:
            self.phase = "passing"
            self.deciding = [seat for seat, cards in enumerate(deal.passes) if not cards]
        else:
            self.phase = "scoring"

    def _apply(self, event: ev.Event, at: float) -> None:
        match event:
            case ev.Played(seat, card, by):
                self.deal.play(seat, card)
                self._count_decision(seat, by)
                self.moved_at = at
            case ev.Passed(seat, cards, by):
                self.deal.pass_cards(seat, cards)
                self._count_decision(seat, by)
                if not self.deal.is_passing:
                    self.moved_at = at
            case ev.Dealt(hands, direction):
                self.deal = self.game.next_deal(hands, direction)
                self.deal_number += 1
                self._scoring_cards = scoring_card_count(self.options.rules)
                self.stood_in += ((),)
                self.moved_at = at
            case ev.Opened(options, secret, code, totals):
                self.options, self.code, self.opened_at = options, code, at
                self.secret, self.commitment = secret, commitment(secret)
                self.game = Game(options.rules, totals=totals)
                self._fit_seats()
            case ev.Configured(options):
                if options.rules != self.options.rules:
                    self.game = Game(options.rules)
                if options.clock != self.options.clock and self.game.deals:
                    self.moved_at = at  # A new clock does not count the time before it.
                self.options = options
                self._fit_seats()
            case ev.Sat(seat, player, randomness):
                self._seat_person(seat, Seat(player, randomness=randomness))
            case ev.Labelled(player):
                self.programs |= {player}
            case ev.BotSat(seat, level):
                self._put(seat, Seat(bot=level))
            case ev.Held(seat, player, promised):
                self._put(seat, Seat(held_for=player, promised=promised))
                self.held_at = at
            case ev.Claimed(seat, player):
                self._put(seat, self.seats[seat]._replace(claimed_by=player))
            case ev.Asked(seat, player):
                self._put(seat, self.seats[seat]._replace(asked_by=player))
            case ev.AskedExtra(player):
                self.extra_asker = player
            case ev.Vacated(seat, removed):
                if removed and (player := self.seats[seat].player or self.seats[seat].held_for):
                    self.removed |= {player}
                self._put(seat, Seat())
            case ev.Swapped((one, other)):
                first, second = self.seats[one], self.seats[other]
                self._put(one, second)
                self._put(other, first)
            case ev.Started(rated):
                self.stage, self.rated = "started", rated
                self.randomness = tuple(seat.randomness for seat in self.seats)
            case ev.WentAway(seat, left):
                self._put(seat, self.seats[seat]._replace(away=True, left=left))
            case ev.CameBack(seat):
                self._put(seat, self.seats[seat]._replace(away=False, left=False, timeouts=0))
            case ev.Ended():
                self.stage = "over"
            case ev.Closed():
                self.stage = "closed"
            case ev.Continued(following):
                self.next = following
        if isinstance(event, _CHANGES_WHO_IS_PRESENT):
            self._keep_a_host()

    def _fit_seats(self) -> None:
        players = self.options.rules.players
        self.seats = (self.seats + (Seat(),) * players)[:players]

    def _put(self, number: int, seat: Seat) -> None:
        if self.extra_asker and self.extra_asker in seat.named:
            self.extra_asker = None
        is_new = seat.player != self.seats[number].player
        self.seats = (*self.seats[:number], seat, *self.seats[number + 1 :])
        if is_new:
            self.people = [each.player for each in self.seats if each.player]

    def _seat_person(self, number: int, new: Seat) -> None:
        old = self.seats[number]
        kept_for = old.kept_for or (None if old.left else old.player)
        if kept_for and kept_for != new.player:
            new = new._replace(kept_for=kept_for)
            if kept_for == self.host:
                self.displaced_host = kept_for
        if new.player == self.displaced_host:
            self.host, self.displaced_host = new.player, None
        self._put(number, new)

    def _count_decision(self, number: int, by: ev.By) -> None:
        seat = self.seats[number]
        # Whoever makes a move that the table would have made, it is no decision.
        if seat.player and not self.is_playing_out:
            own = by == "player"
            counted = seat._replace(
                decisions=seat.decisions + 1,
                own_decisions=seat.own_decisions + own,
                timeouts=0 if own else seat.timeouts + (by == "clock"),
            )
            self._put(number, counted)
            if by in ("clock", "stand_in") and number not in self.stood_in[-1]:
                self.stood_in = (*self.stood_in[:-1], (*self.stood_in[-1], number))

    def _keep_a_host(self) -> None:
        is_hosted = not (self.format.matched or self.format.directed)
        if is_hosted and self.host not in self.possible_hosts:
            self.host = next(iter(self.possible_hosts), None)


def _has_one_taker(deal: Deal) -> bool:
    """Whether one side has taken every trick so far, and so may yet shoot the sun."""
    return sum(map(len, deal.taken)) in map(len, pooled(deal.taken, deal.rules))
