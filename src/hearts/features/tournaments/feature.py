"""What this feature adds to the site."""

from hearts.features import clubs
from hearts.features.tournaments import (
    access,
    api,
    director,
    downloads,
    formats,
    home,
    pages,
    reading,
)
from hearts.features.tournaments.refusals import REFUSALS
from hearts.web.feature import Feature

FEATURE = Feature(
    routers=[api.router, pages.router, downloads.router],
    formats=formats.FORMATS,
    listeners=[lambda _site: director.TournamentTables()],
    background=[director.run],
    unseals=access.unseals,
    exports={"tournaments": reading.exported},
    refusals=REFUSALS,
    home=home.on_home_page,
    sitemap=lambda _settings: ["/tournaments"],
)

clubs.add_section("tournaments/club-section.html", pages.on_club_page)
