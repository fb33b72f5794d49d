"""The pace of a table: its pauses, its clock, and what happens next if nobody acts."""

from dataclasses import dataclass
from typing import Final, NamedTuple

from hearts.table import commands as cmd
from hearts.table.events import By
from hearts.table.table import Table

QUICK_MATCH_WAIT: Final = 10
HOLD_SECONDS: Final = 3
"""A seat that a quick match holds for someone is theirs for this long, countdown or not."""
START_WITHIN: Final = 30 * 60
STAND_IN_LEVEL: Final = "casual"

# Seconds at the normal pace. None depends on a hidden card.
_PACE: Final = {"slow": 1.5, "normal": 1.0, "fast": 0.55, "instant": 0.0}
_DEALING: Final = 1.0
_READING_THE_PASS: Final = 2.2
_CARD_TRAVEL: Final = 0.25
_TRICK_REST: Final = 1.35
_BOT_THOUGHT: Final = 0.5
_PLAY_OUT_SHARE: Final = 0.45
_SCORE_SHEET: Final = 9.0
_BETWEEN_DEALS: Final = 2.5


class Clock(NamedTuple):
    starts: float
    ends: float


@dataclass(frozen=True, slots=True)
class BotTurn:
    """A move that a bot has yet to choose."""

    seat: int
    deal: int
    trick: int
    level: str
    by: By

    def move(self, cards: tuple[str, ...]) -> cmd.Move:
        return cmd.Move(self.seat, self.deal, self.trick, cards, self.by)


class Task(NamedTuple):
    due: float
    job: cmd.Command | BotTurn


def stand_in_for(table: Table, seat: int) -> By | None:
    """Who moves for a seat unasked; None when it is up to its player."""
    if table.is_playing_out:
        return "table"
    return "bot" if table.seats[seat].bot else "stand_in" if table.seats[seat].away else None


def clock(table: Table, not_before: float = 0) -> Clock | None:
    """The running clock. `not_before` starts it afresh after the server's own downtime."""
    seconds = table.options.clock
    if not seconds or all(stand_in_for(table, seat) for seat in table.deciding):
        return None
    starts = max(table.moved_at + _pause(table), not_before)
    return Clock(starts, starts + seconds * (2 if table.deal.is_passing else 1))


def next_task(table: Table, not_before: float = 0) -> Task | None:
    if table.stage == "waiting":
        if table.format.matched:
            due = table.opened_at + QUICK_MATCH_WAIT
            if not any(seat.is_open for seat in table.seats):
                due = max(due, table.held_at + HOLD_SECONDS)
            return Task(due, cmd.Start(None))
        return Task(table.opened_at + START_WITHIN, cmd.Expire())
    if table.is_finished:
        return None
    pace = _PACE[table.options.pace]
    if table.deal.is_over:
        # With no clock, each browser keeps the score sheet up for as long as its reader likes.
        pause = _SCORE_SHEET if table.options.clock else _BETWEEN_DEALS
        return Task(table.moved_at + pause * pace, cmd.NextDeal(table.deal_number))
    deciding = table.deciding
    for seat in deciding:
        by = stand_in_for(table, seat)
        if by == "table":
            move = cmd.Move(*_decision(table, seat), table.deal.legal_cards(seat)[:1], by)
            return Task(table.moved_at + _pause(table) * _PLAY_OUT_SHARE, move)
        if by:
            turn = BotTurn(*_decision(table, seat), table.seats[seat].bot or STAND_IN_LEVEL, by)
            return Task(table.moved_at + _pause(table) + _BOT_THOUGHT * pace, turn)
    if running := clock(table, not_before):
        return Task(running.ends, BotTurn(*_decision(table, deciding[0]), STAND_IN_LEVEL, "clock"))
    return None


def _decision(table: Table, seat: int) -> tuple[int, int, int]:
    return seat, table.deal_number, table.trick_number


def _pause(table: Table) -> float:
    """How long the last change takes to be seen."""
    deal = table.deal
    if deal.plays:
        seconds = _CARD_TRAVEL if len(deal.plays) % deal.rules.players else _TRICK_REST
    else:
        seconds = _DEALING if deal.is_passing or deal.direction == "none" else _READING_THE_PASS
    return seconds * _PACE[table.options.pace]
