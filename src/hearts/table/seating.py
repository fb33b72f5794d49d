"""Decides who sits where, and when the game starts."""

from collections.abc import Sequence
from dataclasses import replace

from hearts.table import commands as cmd
from hearts.table import events as ev
from hearts.table.permissions import takes_latecomers
from hearts.table.refusal import Refusal
from hearts.table.table import Table


def open_table(table: Table, command: cmd.Open) -> list[ev.Event]:
    if table.seq:
        return []
    options, maker = command.options.settled(), command.maker
    events: list[ev.Event] = [
        ev.Opened(options, command.secret, command.code, command.totals),
        ev.Sat(maker.seat or 0, maker.player, maker.randomness),
        *(ev.BotSat(seat, options.bot_level(level)) for seat, level in command.bots.items()),
        *(ev.Held(seat, player) for seat, player in command.held),
    ]
    return _starting_if_full(table, events, command.history)


def sit(table: Table, command: cmd.Sit) -> list[ev.Event]:
    if command.player in table.people or seat_claimed(table, command.player) is not None:
        return []
    if command.player in table.removed:
        raise Refusal("removed")
    if table.is_finished:
        raise Refusal("table_closed")
    if table.stage == "started":
        return [_claim(table, command)]
    seat = _seat_for(table, command)
    if command.commitment not in (None, table.commitment):
        raise Refusal("stale_commitment", commitment=table.commitment)
    return _starting_if_full(table, [ev.Sat(seat, command.player, command.randomness)])


def seat_claimed(table: Table, player: str | None) -> int | None:
    claims = (n for n, seat in enumerate(table.seats) if player and seat.claimed_by == player)
    return next(claims, None)


def configure(table: Table, command: cmd.Configure) -> list[ev.Event]:
    only_pace = set(command.changes) <= {"pace"} and not table.format.public
    _check_host(table, command.player, waiting=not (only_pace and table.stage == "started"))
    options = replace(table.options, **command.changes)
    if table.stage == "waiting":
        options = options.settled()
    events: list[ev.Event] = [] if options == table.options else [ev.Configured(options)]
    if "level" in command.changes:
        for number, seat in enumerate(table.seats):
            if seat.bot not in (None, options.level):
                events.append(ev.BotSat(number, options.level))
    return events


def seat_bot(table: Table, command: cmd.SeatBot) -> list[ev.Event]:
    _check_host(table, command.player)
    if table.seats[command.seat].player:
        raise Refusal("seat_taken")
    level = table.options.bot_level(command.level)
    return _starting_if_full(table, [ev.BotSat(command.seat, level)])


def swap(table: Table, command: cmd.Swap) -> list[ev.Event]:
    _check_host(table, command.player)
    return [ev.Swapped(command.seats)]


def vacate(table: Table, command: cmd.Vacate) -> list[ev.Event]:
    seat = table.seats[command.seat]
    if command.player not in (seat.player, seat.held_for, seat.claimed_by):
        _check_host(table, command.player)
        return [] if seat.is_open else [ev.Vacated(command.seat, removed=not seat.bot)]
    if table.is_finished or seat.left:
        return []
    leaving: ev.Event
    if seat.claimed_by:
        leaving = ev.Claimed(command.seat, None)
    elif table.stage == "waiting":
        leaving = ev.Vacated(command.seat)
    else:
        leaving = ev.WentAway(command.seat, left=True)
    remaining = table.apply([leaving], 0).seats
    wanted = any((other.player and not other.left) or other.claimed_by for other in remaining)
    return [leaving] if wanted or table.must_finish else [leaving, ev.Closed()]


def start(table: Table, command: cmd.Start) -> list[ev.Event]:
    if command.player:
        _check_host(table, command.player)
    elif table.stage != "waiting":
        return []
    free = [number for number, seat in enumerate(table.seats) if not seat.is_taken]
    return _starting_if_full(table, [ev.BotSat(number, table.options.level) for number in free])


def _starting_if_full(
    table: Table, events: list[ev.Event], history: Sequence[ev.Event] = ()
) -> list[ev.Event]:
    seated = table.apply(events, 0)
    if not all(seat.is_taken for seat in seated.seats):
        return events
    options, alone = seated.options, len(seated.people) == 1
    start: list[ev.Event] = [ev.Started(rated=options.format.rated and not alone)]
    if alone and options.format.public and not options.stake:
        # No stranger came, so nobody is kept waiting.
        start.append(ev.Configured(replace(options, clock=None)))
    return [*events, *start, *(history or [seated.apply(start, 0).next_deal()])]


def _seat_for(table: Table, command: cmd.Sit) -> int:
    held = [n for n, seat in enumerate(table.seats) if seat.held_for == command.player]
    free = [n for n, seat in enumerate(table.seats) if seat.is_open]
    if held:
        return held[0]
    if not free:
        raise Refusal("table_full")
    if command.seat not in (None, *free):
        raise Refusal("seat_taken")
    return free[0] if command.seat is None else command.seat


def _claim(table: Table, command: cmd.Sit) -> ev.Claimed:
    if command.seat is None or not takes_latecomers(table):
        raise Refusal("table_full")
    if not table.seats[command.seat].bot or table.seats[command.seat].claimed_by:
        raise Refusal("seat_taken")
    return ev.Claimed(command.seat, command.player)


def _check_host(table: Table, player: str, waiting: bool = True) -> None:
    if player != table.host:
        raise Refusal("not_host")
    if table.is_finished:
        raise Refusal("table_closed")
    if waiting and table.stage != "waiting":
        raise Refusal("already_started")
