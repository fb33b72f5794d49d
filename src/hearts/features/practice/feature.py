"""What this feature adds to the site."""

from hearts.features.practice import advice, api, pages
from hearts.web.feature import Feature
from hearts.web.i18n import N_

FEATURE = Feature(
    refusals={"no_hint": (503, N_("The coach cannot give a hint right now. Try again soon."))},
    routers=[advice.router, api.router, api.playing_router, pages.router],
    formats=[api.LESSON],
    sitemap=lambda _settings: ["/learn"],
)
