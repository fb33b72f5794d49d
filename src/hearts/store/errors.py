"""How the store fails."""


class CannotOpen(Exception):
    """The database cannot be used. The message says why, for the host."""


class StoreUnavailable(Exception):
    """The database did not answer. A write may or may not have been stored."""


class Conflict(Exception):
    """A write lost a race for a unique key, and stored nothing."""
