"""What a feature adds to the site, besides its `static`, `templates` and `locale` folders."""

from collections.abc import Awaitable, Callable, Coroutine, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from fastapi import APIRouter

from hearts.jobs.process import Handler
from hearts.live.listeners import Listener
from hearts.store.database import Connection
from hearts.table.formats import Format
from hearts.table.table import Table
from hearts.web.settings import SiteSettings

if TYPE_CHECKING:
    from hearts.web.context import Site

PlayerQuery = Callable[[Connection, str], object]
"""Reads something of the player who has this id."""


@dataclass(frozen=True, kw_only=True)
class SecretDeal:
    """Cards that others have yet to play, and that pages therefore keep from them."""

    is_at: Callable[["Site", Table], bool]
    was_played_by: Callable[["Site", str], Awaitable[bool]]
    cover: str
    """The template that is shown in place of a page with these cards."""
    share_at: str
    """The page that has something to share in place of the table's address."""


@dataclass(frozen=True, kw_only=True)
class Feature:
    routers: Sequence[APIRouter] = ()
    formats: Sequence[Format] = ()
    listeners: Sequence[Callable[["Site"], Listener]] = ()
    jobs: Mapping[str, Handler] = field(default_factory=dict)
    """The handler of each kind of task that it queues."""
    background: Sequence[Callable[["Site"], Coroutine[Any, Any, None]]] = ()
    """Each runs on every node from its start, and is cancelled at its stop."""
    on_hint: Callable[["Site", Table, str], Awaitable[None]] | None = None
    """Told of a hint before the player is, with the table as it stands and the player's id."""
    on_log_in: Callable[[Connection, str, str], None] | None = None
    """Moves what a guest with no games has to the account that they log in to, by their ids."""
    result_script: str | None = None
    """A module whose `resultPart(state)` adds to the result of a game between several people."""
    exports: Mapping[str, PlayerQuery] = field(default_factory=dict)
    """What it keeps about a player, by its key in their export."""
    profile: PlayerQuery | None = None
    """What its `profile-section.html` is given as `shown`, on a player's own profile."""
    home: PlayerQuery | None = None
    """What its part of the home page shows a player. Crowds open that page, so keep it cheap."""
    home_live: Callable[["Site", str | None], Awaitable[object]] | None = None
    """The same for any visitor, from the running site. Templates find its result in `live`."""
    seeking_script: str | None = None
    """The module with which a table's page looks for people for someone who plays alone."""
    secret_deal: SecretDeal | None = None
    unseals: Callable[["Site", Table, str | None], Awaitable[bool]] | None = None
    """Whether this caller may see all of a table whose format is `sealed`. None is anyone."""
    uploads: Mapping[str, int] = field(default_factory=dict)
    """The paths that take a file, and the most bytes for each."""
    ways_in: Sequence[str] = ()
    """The paths that a private site leaves open to those who are not its players."""
    refusals: Mapping[str, tuple[int, str]] = field(default_factory=dict)
    """Each code's status and words."""
    sitemap: Callable[[SiteSettings], Sequence[str]] = lambda _settings: ()
    """Its pages that search engines should list."""
