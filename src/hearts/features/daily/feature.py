"""What this feature adds to the site."""

from hearts.features.daily import attempts, deal, routes
from hearts.web.feature import Feature

FEATURE = Feature(
    routers=[routes.router],
    formats=[attempts.DAILY],
    listeners=[attempts.StartsPar],
    jobs={"par": deal.par_job},
    sitemap=lambda _settings: ["/daily"],
)
