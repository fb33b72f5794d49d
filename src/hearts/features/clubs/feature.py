"""What this feature adds to the site."""

from hearts.features.clubs import api, club, members, pages, seasons, tables
from hearts.web.feature import Feature
from hearts.web.i18n import N_

FEATURE = Feature(
    routers=[api.router, pages.router],
    listeners=[lambda _site: tables.ClubTables()],
    background=[lambda site: club.keep_clearing(site.database)],
    on_log_in=members.hand_over,
    result_script="clubs/result.js",
    exports={"clubs": seasons.exported},
    home=members.clubs_of,
    sitemap=lambda _settings: ["/clubs"],
    refusals={
        "not_member": (403, N_("Only the club's members can do that. Ask one for its link.")),
        "not_club_organiser": (403, N_("Only the club's organisers can do that.")),
        "bad_invite": (403, N_("This link to the club does not work. Ask a member for a new one.")),
        "removed_from_club": (403, N_("An organiser removed you from this club.")),
        "unknown_club": (404, N_("There is no such club. Check the link.")),
        "unknown_member": (404, N_("That player is not in this club.")),
        "club_full": (409, N_("This club is full: it has %(limit)s members.")),
        "too_many_clubs": (409, N_("You are already in %(limit)s clubs. Leave one first.")),
        "last_organiser": (409, N_("A club needs an organiser. Name another first.")),
        "empty_season": (409, N_("This season has no results yet, so it is still new.")),
        "bad_club_name": (422, N_("A club's name is 1 to %(limit)s characters of plain text.")),
    },
)
