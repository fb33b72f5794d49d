"""The one way into a table: a command gives events, no events for a repeat, or a refusal."""

from typing import assert_never

from hearts.table import commands as cmd
from hearts.table import events as ev
from hearts.table import playing, seating
from hearts.table.table import Table


def decide(table: Table, command: cmd.Command, now: float) -> list[ev.Event]:
    match command:
        case cmd.Move():
            return playing.move(table, command, now)
        case cmd.NextDeal():
            return playing.next_deal(table, command)
        case cmd.ComeBack():
            return playing.come_back(table, command)
        case cmd.Open():
            return seating.open_table(table, command)
        case cmd.Sit():
            return seating.sit(table, command)
        case cmd.Configure():
            return seating.configure(table, command)
        case cmd.SeatBot():
            return seating.seat_bot(table, command)
        case cmd.Swap():
            return seating.swap(table, command)
        case cmd.Vacate():
            return seating.vacate(table, command)
        case cmd.Start():
            return seating.start(table, command)
        case cmd.Expire():
            return [ev.Closed()] if table.stage == "waiting" else []
        case cmd.Continue(following):
            if table.next == following:
                return []
            return [*([] if table.is_finished else [ev.Closed()]), ev.Continued(following)]
    assert_never(command)
