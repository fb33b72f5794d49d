"""The sections that other features add to a club's page."""

from collections.abc import Callable
from typing import Final

from hearts.store.database import Connection

SectionQuery = Callable[[Connection, str, str], object]
"""Takes the ids of the club and of the member who is reading."""

_sections: Final[dict[str, SectionQuery]] = {}


def add_section(template: str, query: SectionQuery) -> None:
    """The template gets the query's result as `shown`, with `club`, `may_organise` and `show`."""
    _sections[template] = query


def read(db: Connection, club_id: str, player: str) -> dict[str, object]:
    return {template: query(db, club_id, player) for template, query in _sections.items()}
