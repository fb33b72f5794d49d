"""How a feature takes part in what happens at tables, without `live` knowing of it."""

from collections.abc import Sequence

from hearts.store.database import Work
from hearts.store.log import Change


class Listener:
    """It hears every change but a plain pass or card, on the node that stores it.

    Both methods run on the event loop while the table waits, so they must be quick.
    """

    def store_with(self, change: Change) -> Sequence[Work]:
        """The writes that share the row's transaction. One that raises undoes the change."""
        return ()

    def after_commit(self, change: Change) -> None:
        """Start whatever follows a stored change. A crash can skip this, so it may be lost."""
