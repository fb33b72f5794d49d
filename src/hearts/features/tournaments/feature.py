"""What this feature adds to the site."""

from hearts.features.tournaments import access, api, director, formats, reading, results
from hearts.features.tournaments.refusals import REFUSALS
from hearts.web.feature import Feature

FEATURE = Feature(
    routers=[api.router],
    formats=formats.FORMATS,
    listeners=[lambda _site: results.TournamentResults()],
    background=[director.run],
    unseals=access.unseals,
    exports={"tournaments": reading.exported},
    refusals=REFUSALS,
)
