"""What a feature adds to the site, besides its `static`, `templates` and `locale` folders."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from fastapi import APIRouter

from hearts.jobs.process import Handler
from hearts.live.listeners import Listener
from hearts.table.formats import Format
from hearts.web.settings import SiteSettings

if TYPE_CHECKING:
    from hearts.web.context import Site


@dataclass(frozen=True, kw_only=True)
class Feature:
    routers: Sequence[APIRouter] = ()
    formats: Sequence[Format] = ()
    listeners: Sequence[Callable[["Site"], Listener]] = ()
    jobs: Mapping[str, Handler] = field(default_factory=dict)
    """The handler of each kind of task that it queues."""
    refusals: Mapping[str, tuple[int, str]] = field(default_factory=dict)
    """Each code's status and words."""
    sitemap: Callable[[SiteSettings], Sequence[str]] = lambda _settings: ()
    """Its pages that search engines should list."""
