"""What this feature adds to the site."""

from hearts.features.daily import attempts, job, routes
from hearts.web.feature import Feature

FEATURE = Feature(
    routers=[routes.router],
    formats=[attempts.DAILY],
    listeners=[attempts.StartsPar],
    jobs={"par": job.par_job},
    sitemap=lambda _settings: ["/daily"],
)
