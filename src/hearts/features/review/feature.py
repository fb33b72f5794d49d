"""What this feature adds to the site."""

from hearts.features.review import api, job, page
from hearts.web.feature import Feature
from hearts.web.i18n import N_

FEATURE = Feature(
    routers=[api.router, page.router],
    jobs={"review": job.review_job},
    refusals={
        "coach_busy": (503, N_("The coach is busy. Try again in a moment.")),
        "coach_failed": (503, N_("The coach could not study this deal. Try again later.")),
    },
)
