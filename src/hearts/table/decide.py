"""The one way into a table: a command gives events, no events for a repeat, or a refusal."""

from typing import Final, assert_never

from hearts.engine.cards import TWO_OF_CLUBS, Cards, parse_cards
from hearts.engine.legality import IllegalMove
from hearts.table import commands as cmd
from hearts.table import events as ev
from hearts.table import seating, sizing
from hearts.table.absence import NOBODY_ABSENT, Absence
from hearts.table.refusal import Refusal
from hearts.table.schedule import clock, stand_in_for
from hearts.table.table import Table

TIMEOUTS_BEFORE_AWAY: Final = 2
# A log is replayed whenever its table wakes, so only playing may make it long.
_SPARE_ROWS: Final = 500
_ROWS_A_DEAL: Final = 100
_REPEATABLE: Final = (cmd.Configure, cmd.SeatBot, cmd.Swap, cmd.Sit, cmd.ComeBack, cmd.AskExtra)


def decide(
    table: Table, command: cmd.Command, now: float, absence: Absence = NOBODY_ABSENT
) -> list[ev.Event]:
    match command:
        case cmd.PlayerMove(player, deal, trick, cards):
            return _move(table, cmd.Move(table.own_seat(player), deal, trick, cards), now)
        case cmd.Move():
            return _move(table, command, now)
        case cmd.NextDeal():
            return _next_deal(table, command)
        case _ if isinstance(command, _REPEATABLE) and _is_too_long(table):
            raise Refusal("too_many_changes")
        case cmd.Sit() | cmd.SeatBot() | cmd.Vacate() | cmd.StandIn() | cmd.Answer() if (
            command.seat not in (None, *table.options.rules.seats)
        ):
            raise Refusal("bad_request", field="seat")
        case cmd.AskExtra():
            return sizing.ask_extra(table, command)
        case cmd.DropExtra():
            return sizing.drop_extra(table, command, absence)
        case cmd.GrantExtra():
            return sizing.grant_extra(table, command, absence)
        case cmd.ComeBack():
            return seating.come_back(table, table.own_seat(command.player))
        case cmd.StandIn():
            return seating.stand_in(table, command, absence)
        case cmd.Answer():
            return seating.answer(table, command, absence)
        case cmd.Open():
            return seating.open_table(table, command)
        case cmd.Sit():
            return seating.sit(table, command, absence)
        case cmd.Gather():
            return seating.gather(table, command)
        case cmd.Configure():
            return seating.configure(table, command, absence)
        case cmd.SeatBot():
            return seating.seat_bot(table, command, absence)
        case cmd.Swap():
            return seating.swap(table, command, absence)
        case cmd.Vacate():
            return seating.vacate(table, command, absence)
        case cmd.Start():
            return seating.start(table, command, absence, now)
        case cmd.Expire():
            return [ev.Closed()] if table.stage == "waiting" else []
        case cmd.Close(operator):
            if operator and any(operator in (*seat.named, seat.kept_for) for seat in table.seats):
                raise Refusal("own_table")
            return [] if table.is_finished else [ev.Closed()]
        case cmd.Dismiss(player):
            return seating.dismiss(table, player)
        case cmd.Continue(following):
            if table.next == following:
                return []
            return [*([] if table.is_finished else [ev.Closed()]), ev.Continued(following)]
    assert_never(command)


def _is_too_long(table: Table) -> bool:
    return table.seq > _SPARE_ROWS + _ROWS_A_DEAL * table.deal_number


def _move(table: Table, command: cmd.Move, now: float) -> list[ev.Event]:
    if command.by != "player" and not _is_still_called_for(table, command, now):
        return []
    try:
        cards = parse_cards(command.cards)
    except ValueError:
        raise Refusal("bad_card") from None
    if made := _decision_made(table, command):
        if made != cards:
            raise Refusal("already_decided")
        return []
    if table.stage == "closed":
        raise Refusal("table_closed")
    if not _is_awaited(table, command):
        raise Refusal("not_your_turn")

    events: list[ev.Event] = [_checked(table, command, cards)]
    seat = table.seats[command.seat]
    if command.by == "player" and (seat.away or seat.asked_by):
        events[:0] = seating.come_back(table, command.seat)
    if command.by == "clock" and seat.timeouts + 1 >= TIMEOUTS_BEFORE_AWAY:
        events.append(ev.WentAway(command.seat))
    if len(table.deal.plays) == len(table.deal.rules.deck) - 1 and (
        table.deal_number == table.options.last_deal or table.apply(events, now).game.is_over
    ):
        events.append(ev.Ended())
    return events


def _next_deal(table: Table, command: cmd.NextDeal) -> list[ev.Event]:
    if table.phase != "scoring" or table.deal_number != command.after:
        return []
    latecomers = [
        ev.Sat(number, seat.claimed_by)
        for number, seat in enumerate(table.seats)
        if seat.claimed_by
    ]
    return [*latecomers, table.next_deal()]


def _is_awaited(table: Table, command: cmd.Move) -> bool:
    decision = (table.deal_number, table.trick_number)
    return (command.deal, command.trick) == decision and command.seat in table.deciding


def _is_still_called_for(table: Table, command: cmd.Move, now: float) -> bool:
    """A bot's or a timer's move lapses if the player moved or came back while it was on its way."""
    if not _is_awaited(table, command):
        return False
    if command.by == "clock":
        running = clock(table)
        return not stand_in_for(table, command.seat) and bool(running and now >= running.ends)
    return command.by == stand_in_for(table, command.seat)


def _decision_made(table: Table, command: cmd.Move) -> Cards:
    if not 1 <= command.deal <= table.deal_number or command.trick < 0:
        return ()
    deal = table.game.deals[command.deal - 1]
    if command.trick == 0:
        return deal.passes[command.seat]
    players = deal.rules.players
    trick = deal.plays[players * (command.trick - 1) : players * command.trick]
    return tuple(play.card for play in trick if play.seat == command.seat)


def _checked(table: Table, command: cmd.Move, cards: Cards) -> ev.Passed | ev.Played:
    try:
        if command.trick == 0:
            return ev.Passed(command.seat, table.deal.check_pass(command.seat, cards), command.by)
        if len(cards) != 1:
            raise Refusal("play_one_card")
        return ev.Played(command.seat, table.deal.check_play(command.seat, cards[0]), command.by)
    except IllegalMove as illegal:
        opens_otherwise = table.deal.rules.opening_card != TWO_OF_CLUBS
        if illegal.code == "must_lead_two_of_clubs" and opens_otherwise:
            raise Refusal(illegal.code, cause="lowest_club") from None
        raise Refusal(illegal.code) from None
