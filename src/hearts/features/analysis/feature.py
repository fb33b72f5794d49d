"""What this feature adds to the site."""

from hearts.features.analysis import records, routes
from hearts.features.analysis.analyst import ANALYST
from hearts.web.feature import Feature
from hearts.web.i18n import N_

FEATURE = Feature(
    routers=[routes.router],
    background=[ANALYST.run],
    uploads={routes.RECORD_PATH: records.MOST_BYTES},
    refusals={
        "hand_in_play": (
            403,
            N_("You hold these cards now, at a table without hints. Come back after the deal."),
        ),
        "bad_position": (422, N_("This position cannot be analysed. %(why)s")),
        "bad_record": (422, N_("This file is not a game record, or it is damaged (%(cause)s).")),
        "analysis_busy": (503, N_("The analysis board is busy. Try again in a moment.")),
    },
    sitemap=lambda _settings: ["/analysis"],
)
