"""How many of a node's tables one address may keep in memory."""

from collections.abc import Mapping
from typing import Final

from hearts import fair_share
from hearts.live.table import LiveTable
from hearts.table.refusal import Refusal

MOST: Final = 400
FREELY: Final = 100
"""Past this, a player may open only a game and the one that follows it."""
_EACH: Final = 2


def count(awake: Mapping[str, LiveTable], table_id: str, maker: str | None = None) -> None:
    """Count a table that the present request opens or, with no maker, wakes; or refuse it."""
    if not (share := fair_share.current()):
        return
    if len(share.tables) >= FREELY:
        share.tables = {
            each: its_maker
            for each, its_maker in share.tables.items()
            if each in awake and not awake[each].table.is_finished
        }
        makers = list(share.tables.values())
        if len(makers) >= (FREELY if maker and makers.count(maker) >= _EACH else MOST):
            raise Refusal("address_full")
    share.tables[table_id] = maker
