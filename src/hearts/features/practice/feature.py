"""What this feature adds to the site."""

from hearts.features.practice import api, lesson, pages
from hearts.web.feature import Feature

FEATURE = Feature(
    routers=[api.router, api.playing_router, pages.router],
    formats=[lesson.LESSON],
    sitemap=lambda _settings: ["/learn"],
)
