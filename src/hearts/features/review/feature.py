"""What this feature adds to the site."""

from hearts.features.review import api, background, job, own_moves, page, profile, progress
from hearts.features.review.pending import EndedGames
from hearts.web.feature import Feature
from hearts.web.i18n import N_

FEATURE = Feature(
    routers=[api.router, page.router, profile.router],
    jobs={"review": job.review_job},
    listeners=[lambda _site: EndedGames()],
    background=[background.review_when_idle],
    on_hint=own_moves.note_hint,
    profile=profile.section,
    exports={"progress": progress.export},
    refusals={
        "coach_busy": (503, N_("The coach is busy. Try again in a moment.")),
        "coach_failed": (503, N_("The coach could not study this deal. Try again later.")),
    },
)
