"""Clubs: people who play together, with their own house rules and a season's standings."""

from hearts.features.clubs.club import Club, delete, find, rename, unlist
from hearts.features.clubs.members import check_member, check_organiser, clubs_of, role_of
from hearts.features.clubs.seasons import count_event, rename_events
from hearts.features.clubs.sections import add_section

__all__ = [
    "Club",
    "add_section",
    "check_member",
    "check_organiser",
    "clubs_of",
    "count_event",
    "delete",
    "find",
    "rename",
    "rename_events",
    "role_of",
    "unlist",
]
