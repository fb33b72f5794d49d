"""What this feature adds to the site."""

from hearts.features.matchmaking import api, blocking, lobby, pages, people, seeking_api
from hearts.web.feature import Feature
from hearts.web.i18n import N_

FEATURE = Feature(
    routers=[api.router, blocking.router, seeking_api.router, pages.router],
    listeners=[lobby.NotesAddresses, lambda _site: blocking.KeepsApart()],
    background=[people.share],
    home_live=people.count,
    seeking_script="matchmaking/at-table.js",
    profile=blocking.listed,
    exports={"blocks": blocking.listed},
    refusals={
        "unknown_code": (404, N_("No open table has that code.")),
        "kept_apart": (409, N_("You can't sit at this table. Try another.")),
        "too_many_blocks": (
            409,
            N_("You can block up to %(limit)s people. Unblock someone first."),
        ),
        "in_a_game": (409, N_("First finish or leave your game for chips or a rating.")),
        "own_block": (422, N_("You can't block yourself.")),
    },
    sitemap=lambda settings: ["/play", "/friends", *["/lobby"] * settings.public_tables],
)
