"""What this feature adds to the site."""

from hearts.features.matchmaking import api, lobby, pages
from hearts.web.feature import Feature
from hearts.web.i18n import N_

FEATURE = Feature(
    routers=[api.router, pages.router],
    listeners=[lobby.NotesAddresses],
    refusals={
        "unknown_code": (404, N_("No open table has that code.")),
    },
    sitemap=lambda settings: ["/play", "/friends", *["/lobby"] * settings.public_tables],
)
