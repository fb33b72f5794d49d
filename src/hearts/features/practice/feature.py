"""What this feature adds to the site."""

from hearts.features.practice import api, pages
from hearts.web.feature import Feature

FEATURE = Feature(
    routers=[api.router, api.playing_router, pages.router],
    formats=[api.LESSON],
    sitemap=lambda _settings: ["/learn"],
)
