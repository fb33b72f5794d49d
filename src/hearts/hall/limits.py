"""The hall's bounds, which a host may change."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limits:
    tables_per_player: int = 30
    """Unfinished tables that changed in the last hour; older ones cost nothing."""
    sleep_after: float = 60
    """Seconds with no socket and no request before a table leaves memory."""
    max_tables: int = 3000
    """Tables in play on this node."""
    max_load: float = 0.7
    """The share of a core past which the event loop is too busy for new tables; 0 for no limit."""
