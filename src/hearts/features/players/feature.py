"""What this feature adds to the site."""

from hearts.features.players import account_api, history_api, link_api, me_api, pages, rating_api
from hearts.features.players.game_results import GameResults
from hearts.web.feature import Feature
from hearts.web.i18n import N_

FEATURE = Feature(
    routers=[
        me_api.router,
        account_api.router,
        link_api.router,
        history_api.router,
        rating_api.router,
        pages.router,
    ],
    listeners=[lambda _site: GameResults()],
    exports={"rivalries": rating_api.exported_rivalries},
    ways_in=[
        *("/account", "/api/login", "/api/recover"),
        *("/login", "/api/login-links/check", "/api/login-links/use"),
        "/api/guests",  # It asks for the invitation itself.
    ],
    refusals={
        "bad_link": (
            403,
            N_("This link has been used, has expired or is cut short. Get a new one."),
        ),
        "wrong_login": (403, N_("The user name or the password is wrong.")),
        "wrong_password": (403, N_("The password is wrong.")),
        "wrong_recovery_code": (403, N_("The user name or the recovery code is wrong.")),
        "banned": (403, N_("This account is banned from this site.")),
        "unknown_player": (404, N_("There is no such player.")),
        "too_many_chips": (409, N_("You can top up once you have under %(limit)s chips.")),
        "already_topped_up": (409, N_("You have had today's top-up. Come back tomorrow.")),
        "chips_at_stake": (409, N_("You have chips at stake. Wait until those games end.")),
        "still_seated": (409, N_("You are still at a table. Leave it first.")),
        "player_in_game": (
            409,
            N_("This player has a game in play. It must end or be closed first."),
        ),
        "username_taken": (409, N_("That user name is taken.")),
        "has_account": (409, N_("You already have an account.")),
        "no_account": (409, N_("You are a guest. Make an account first.")),
        "guest_has_games": (409, N_("Logging in would leave this guest's games behind.")),
        "bad_username": (422, N_("A user name is 3 to 20 letters, digits, dots or dashes.")),
        "bad_password": (422, N_("A password is 8 to 200 characters, and not your user name.")),
        "too_many_attempts": (429, N_("Too many attempts. Wait a few minutes and try again.")),
        "logins_busy": (503, N_("Many people are logging in. Try again in a moment.")),
    },
    sitemap=lambda _settings: ["/leaderboard"],
)
