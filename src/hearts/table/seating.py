"""Decides who sits where, who stands in, and when the game starts."""

from collections.abc import Sequence
from dataclasses import replace

from hearts.engine.view import check_totals
from hearts.table import commands as cmd
from hearts.table import events as ev
from hearts.table.absence import Absence, check_host, may_give_away, may_stand_in
from hearts.table.permissions import takes_latecomers
from hearts.table.refusal import Refusal
from hearts.table.schedule import HOLD_SECONDS
from hearts.table.sizing import make_fit
from hearts.table.table import Table


def open_table(table: Table, command: cmd.Open) -> list[ev.Event]:
    if table.seq:
        return []
    options, maker = command.options.settled(), command.maker
    events: list[ev.Event] = [
        ev.Opened(
            options, command.secret, command.code, check_totals(command.totals, options.rules)
        ),
        *(ev.Labelled(each.player) for each in (maker, *command.company) if each.program),
        *(ev.Labelled(player) for player in command.programs),
        ev.Sat(maker.seat or 0, maker.player, maker.randomness),
        *(ev.BotSat(seat, options.bot_level(level)) for seat, level in command.bots.items()),
        *(ev.Held(seat, player, command.promised) for seat, player in command.held),
    ]
    if command.company:
        events += _placed(table.apply(events, 0), command.company)
    return _starting_if_full(table, events, command.history)


def gather(table: Table, command: cmd.Gather) -> list[ev.Event]:
    events = _placed(table, command.people) if table.stage == "waiting" else []
    return events and _starting_if_full(table, events)


def sit(table: Table, command: cmd.Sit, absence: Absence) -> list[ev.Event]:
    if command.program and command.player not in table.programs and not table.is_finished:
        if table.format.rated or table.options.stake:
            raise Refusal("people_only")
        label = ev.Labelled(command.player)
        return [label, *sit(table.apply([label], 0), command, absence)]
    if any(command.player in (s.player, s.claimed_by, s.asked_by) for s in table.seats):
        return []
    if command.player in table.removed:
        raise Refusal("removed")
    if table.is_finished:
        raise Refusal("table_closed")
    if table.stage == "started":
        return _join_late(table, command, absence)
    seat = _seat_for(table, command)
    if command.commitment not in (None, table.commitment):
        raise Refusal("stale_commitment", commitment=table.commitment)
    return _starting_if_full(table, [ev.Sat(seat, command.player, command.randomness)])


def configure(table: Table, command: cmd.Configure, absence: Absence) -> list[ev.Event]:
    mid_game = {"pace", "clock"} if table.options.is_friendly else {"pace"}
    is_allowed = set(command.changes) <= mid_game and not table.format.public
    check_host(table, command.player, absence, waiting=not is_allowed)
    options = replace(table.options, **command.changes)
    if table.stage == "waiting":
        options = options.settled()
    events = [] if options == table.options else [*make_fit(table, options), ev.Configured(options)]
    if "level" in command.changes:
        for number, seat in enumerate(table.apply(events, 0).seats):
            if seat.bot not in (None, options.level):
                events.append(ev.BotSat(number, options.level))
    is_smaller = options.rules.players < len(table.seats)
    return _starting_if_full(table, events) if is_smaller else events


def seat_bot(table: Table, command: cmd.SeatBot, absence: Absence) -> list[ev.Event]:
    check_host(table, command.player, absence)
    if table.seats[command.seat].player:
        raise Refusal("seat_taken")
    level = table.options.bot_level(command.level)
    return _starting_if_full(table, [ev.BotSat(command.seat, level)])


def swap(table: Table, command: cmd.Swap, absence: Absence) -> list[ev.Event]:
    if max(command.seats) >= len(table.seats):
        raise Refusal("bad_request", field="seats")
    check_host(table, command.player, absence)
    return [ev.Swapped(command.seats)]


def vacate(table: Table, command: cmd.Vacate, absence: Absence) -> list[ev.Event]:
    number, seat = command.seat, table.seats[command.seat]
    leaving: ev.Event
    if command.player == seat.asked_by:
        leaving = ev.Asked(number, None)
    elif command.player == seat.claimed_by:
        leaving = ev.Claimed(number, None)
    elif command.player not in (seat.player, seat.held_for):
        check_host(table, command.player, absence)
        if seat.player == table.host:
            raise Refusal("host_stays")
        return [] if seat.is_open else [ev.Vacated(number, removed=not seat.bot)]
    elif table.is_finished or seat.left:
        return []
    elif table.stage == "waiting":
        leaving = ev.Vacated(number)
        if table.format.matched and not any(other.is_open for other in table.seats):
            return _leave_to_a_bot(table, number)
    else:
        leaving = ev.WentAway(number, left=True)
    after = table.apply([leaving], 0)
    wanted = after.staying or any(other.claimed_by for other in after.seats)
    return [leaving] if wanted or table.must_finish or table.is_finished else [leaving, ev.Closed()]


def dismiss(table: Table, player: str) -> list[ev.Event]:
    number = table.seat_of(player)
    if number is None or table.stage != "started":
        return []
    return [ev.Vacated(number, removed=True), ev.BotSat(number, table.options.level)]


def answer(table: Table, command: cmd.Answer, absence: Absence) -> list[ev.Event]:
    check_host(table, command.player, absence, waiting=False)
    number, seat = command.seat, table.seats[command.seat]
    if seat.asked_by != command.asker:
        if command.agree and command.asker != seat.claimed_by:
            raise Refusal("not_asked")
        return []
    if not command.agree:
        return [ev.Asked(number, None)]
    if not may_give_away(table, number, absence):
        raise Refusal("seat_taken")
    # The hand in play stays with a bot, so the newcomer never sees it.
    away = [] if seat.away else [ev.WentAway(number)]
    return [ev.Asked(number, None), ev.Claimed(number, command.asker), *away]


def stand_in(table: Table, command: cmd.StandIn, absence: Absence) -> list[ev.Event]:
    own = table.own_seat(command.player)
    if table.is_finished:
        raise Refusal("table_closed")
    if table.seats[command.seat].away:
        return []
    if own == command.seat or not may_stand_in(table, command.seat, absence):
        raise Refusal("not_idle")
    return [ev.WentAway(command.seat)]


def come_back(table: Table, number: int) -> list[ev.Event]:
    """Whoever is back before the next deal keeps their seat, unless it was only lent to them."""
    seat = table.seats[number]
    if table.is_finished:
        return []
    events = _no_longer_asked(table, number)
    if seat.claimed_by not in (None, seat.kept_for):
        events.append(ev.Claimed(number, None))
    return [*events, ev.CameBack(number)] if seat.away else events


def start(table: Table, command: cmd.Start, absence: Absence, now: float) -> list[ev.Event]:
    if command.player:
        check_host(table, command.player, absence)
    elif table.stage != "waiting":
        return []
    free = [number for number, seat in enumerate(table.seats) if not seat.is_taken]
    if not command.player and now < table.held_at + HOLD_SECONDS:
        free = [number for number in free if table.seats[number].is_open]
    return _starting_if_full(table, [ev.BotSat(number, table.options.level) for number in free])


def _placed(table: Table, people: Sequence[cmd.Sit]) -> list[ev.Event]:
    free = (number for number, seat in enumerate(table.seats) if seat.is_open)
    events: list[ev.Event] = []
    for one in (each for each in people if each.player not in table.people):
        held = table.seat_held(one.player)
        number = next(free, None) if held is None else held
        if number is None:
            continue
        if one.commitment in (None, table.commitment):
            events.append(ev.Sat(number, one.player, one.randomness))
        elif held is None:
            events.append(ev.Held(number, one.player))
    return events


def _leave_to_a_bot(table: Table, number: int) -> list[ev.Event]:
    """Seekers have been going to a later table since this one's last seat was spoken for."""
    leaving = ev.Vacated(number)
    if not table.apply([leaving], 0).people:
        return [leaving, ev.Closed()]
    return _starting_if_full(table, [leaving, ev.BotSat(number, table.options.level)])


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
    free = [n for n, seat in enumerate(table.seats) if seat.is_open]
    if (held := table.seat_held(command.player)) is not None:
        return held
    if not free:
        raise Refusal("table_full")
    if command.seat not in (None, *free):
        raise Refusal("seat_taken")
    return free[0] if command.seat is None else command.seat


def _join_late(table: Table, command: cmd.Sit, absence: Absence) -> list[ev.Event]:
    """A bot's seat, or one's own back, is claimed. For a person's, the host is asked."""
    if command.seat is None or not takes_latecomers(table):
        raise Refusal("table_full")
    number, seat = command.seat, table.seats[command.seat]
    if seat.kept_for == command.player or (seat.bot and not seat.claimed_by):
        return [*_no_longer_asked(table, number), ev.Claimed(number, command.player)]
    is_program = command.player in table.programs
    if seat.asked_by or is_program or not may_give_away(table, number, absence):
        raise Refusal("seat_taken")
    return [ev.Asked(number, command.player)]


def _no_longer_asked(table: Table, number: int) -> list[ev.Event]:
    return [ev.Asked(number, None)] if table.seats[number].asked_by else []
