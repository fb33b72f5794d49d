"""What this feature adds to the site."""

from hearts.features.puzzles import api, checking, page, ratings
from hearts.web.feature import Feature
from hearts.web.i18n import N_

FEATURE = Feature(
    routers=[api.router, page.router],
    jobs={"puzzles": checking.puzzles_job},
    exports={"puzzles": api.export},
    profile=ratings.solver,
    home=page.solved_today,
    refusals={
        "unknown_puzzle": (404, N_("There is no such puzzle. Check the link.")),
        "no_puzzle": (404, N_("There is no puzzle of that kind for you now.")),
    },
    sitemap=lambda _settings: ["/puzzles"],
)
