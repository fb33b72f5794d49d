"""What this feature adds to the site."""

from hearts.accounts import operators
from hearts.features.admin import api, nodes, own_data, pages, report_api, reports, upkeep
from hearts.features.admin.closing import LogsClosings
from hearts.web.feature import Feature
from hearts.web.i18n import N_

FEATURE = Feature(
    routers=[api.router, report_api.router, pages.router],
    listeners=[lambda _site: LogsClosings()],
    background=[upkeep.run, nodes.answer],
    exports={"moderation": own_data.exported, "reports": reports.exported},
    profile=operators.acting,
    uploads={report_api.PATH: report_api.MOST_BYTES},
    refusals={
        "not_operator": (
            403,
            N_("Only this site's operators can do that. If you are one, log in."),
        ),
        "is_operator": (403, N_("This player is an operator. Take the role away first.")),
        "own_table": (403, N_("You play at this table, so only another operator can close it.")),
        "unknown_message": (404, N_("The site cannot confirm that this message was sent.")),
        "player_at_table": (
            409,
            N_("This player is in a game with stakes. It must end or be closed first."),
        ),
        "damaged_table": (
            409,
            N_("This table's stored game cannot be read. The server's log says why."),
        ),
        "own_report": (422, N_("You cannot report yourself.")),
        "bad_note": (422, N_("Write 1 to %(limit)s characters of plain text.")),
    },
)
