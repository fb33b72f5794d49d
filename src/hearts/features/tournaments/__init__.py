"""Tournaments, live or at each entrant's own pace, scored plainly or as duplicate."""

from hearts.features.tournaments.director import advance
from hearts.features.tournaments.moderating import Moderated, end, find, matching, rename

__all__ = ["Moderated", "advance", "end", "find", "matching", "rename"]
