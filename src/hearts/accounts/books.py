"""What a change at a table means for chips, ratings and history."""

from hearts.store.database import Work
from hearts.store.log import Change


def entries(change: Change) -> list[Work]:
    """The writes that stand or fall with the change's row in the log."""
    return []
