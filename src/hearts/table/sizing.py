"""Changes how many seats a table has: as the host chooses, or for a friend who found it full."""

from hearts.engine.rules import MOST_PLAYERS
from hearts.table import commands as cmd
from hearts.table import events as ev
from hearts.table.absence import Absence, check_host
from hearts.table.options import Options
from hearts.table.refusal import Refusal
from hearts.table.table import Seat, Table


def make_fit(table: Table, options: Options) -> list[ev.Event]:
    """What comes before a change of size. Free seats go first, then bots, and never a person."""
    players, seats = options.rules.players, list(table.seats)
    if players == len(seats):
        return []
    if (people := sum(bool(seat.named) for seat in seats)) > players:
        raise Refusal("too_many_people", people=people)
    events: list[ev.Event] = [ev.AskedExtra(None)] if table.extra_asker else []
    for last in reversed(range(players, len(seats))):
        going = min(reversed(range(last + 1)), key=lambda number: _claim_to_stay(seats[number]))
        if going != last:
            events.append(ev.Swapped((going, last)))
            seats[going] = seats[last]
    return events


def ask_extra(table: Table, command: cmd.AskExtra) -> list[ev.Event]:
    if command.player in table.removed:
        raise Refusal("removed")
    if table.is_finished:
        raise Refusal("table_closed")
    if command.player in table.named:
        return []
    if any(seat.is_open for seat in table.seats):
        raise Refusal("seat_free")
    can_grow = table.options.is_friendly and table.format.latecomers and table.host
    if not can_grow or len(table.seats) == MOST_PLAYERS or table.extra_asker:
        raise Refusal("table_full")
    return [ev.AskedExtra(command.player)]


def drop_extra(table: Table, command: cmd.DropExtra, absence: Absence) -> list[ev.Event]:
    if table.extra_asker is None or table.is_finished:
        return []
    if command.player != table.extra_asker:
        check_host(table, command.player, absence, waiting=False)
    return [ev.AskedExtra(None)]


def grant_extra(table: Table, command: cmd.GrantExtra, absence: Absence) -> list[ev.Event]:
    """The seat is held rather than filled, so that its player can add to the shuffle."""
    check_host(table, command.player, absence)
    if any(command.asker in seat.named for seat in table.seats):
        return []
    check_grant(table, command, absence)
    return [
        ev.Configured(table.options.with_extra_seat()),
        ev.Held(len(table.seats), command.asker, promised=True),
    ]


def check_grant(table: Table, command: cmd.GrantExtra, absence: Absence) -> None:
    check_host(table, command.player, absence, waiting=False)
    if command.asker != table.extra_asker:
        raise Refusal("not_asked")


def _claim_to_stay(seat: Seat) -> tuple[bool, bool]:
    return bool(seat.named), seat.is_taken
