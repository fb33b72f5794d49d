"""What the others may do about someone who is not there, so that nobody can hold a table up.

Who is there is not in the log. The live table finds it out, and hands it in with each command.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Final

from hearts.table.permissions import takes_latecomers
from hearts.table.refusal import Refusal
from hearts.table.table import Table

GONE_SECONDS: Final = 20
IDLE_SECONDS: Final = 60
HOST_GONE_SECONDS: Final = 120
"""Longer, as a host may only be sending the invitation."""


@dataclass(frozen=True, slots=True)
class Absence:
    gone_for: Mapping[str, float] = field(default_factory=dict)
    """The seconds since each person who is not there now was last heard from."""
    idle_for: float = 0
    """The seconds for which the present decision has been awaited."""

    def is_gone(self, player: str | None, seconds: float = GONE_SECONDS) -> bool:
        return self.gone_for.get(player or "", 0) >= seconds


NOBODY_ABSENT: Final = Absence()


def acting_host(table: Table, absence: Absence) -> str | None:
    """The host or, while they are gone, the first person in seat order who is not."""
    if not absence.is_gone(table.host, HOST_GONE_SECONDS):
        return table.host
    there = (each for each in table.possible_hosts if not absence.is_gone(each, HOST_GONE_SECONDS))
    return next(there, table.host)


def may_stand_in(table: Table, number: int, absence: Absence) -> bool:
    """Whether the others may have a bot play for a seat. With a clock, that sees to it."""
    seat = table.seats[number]
    if table.stage != "started" or table.options.clock or not seat.player or seat.away:
        return False
    is_idle = number in table.deciding and absence.idle_for >= IDLE_SECONDS
    return is_idle or absence.is_gone(seat.player)


def may_give_away(table: Table, number: int, absence: Absence) -> bool:
    """Whether a person's seat may go to someone else, if a host is left to agree."""
    seat = table.seats[number]
    if not (seat.player and takes_latecomers(table)) or seat.claimed_by:
        return False
    has_host = any(other != seat.player for other in table.possible_hosts)
    return has_host and (seat.left or absence.is_gone(seat.player))


def check_host(table: Table, player: str, absence: Absence, waiting: bool = True) -> None:
    if player not in (table.host, acting_host(table, absence)):
        raise Refusal("not_host")
    if table.is_finished:
        raise Refusal("table_closed")
    if waiting and table.stage != "waiting":
        raise Refusal("already_started")
