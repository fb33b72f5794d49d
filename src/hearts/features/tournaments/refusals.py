"""Each refusal's status and words."""

from typing import Final

from hearts.web.i18n import N_

REFUSALS: Final = {
    "not_organiser": (403, N_("Only the tournament’s organiser can do that.")),
    "removed_from_tournament": (403, N_("The organiser removed you from this tournament.")),
    "unknown_tournament": (404, N_("There is no such tournament. Check the link.")),
    "unknown_entrant": (404, N_("That player is not in this tournament.")),
    "tournament_over": (409, N_("This tournament is over.")),
    "tournament_full": (409, N_("This tournament is full: it takes %(limit)s players.")),
    "last_round_drawn": (409, N_("The last round has begun, so it is too late to enter.")),
    "too_few_entrants": (409, N_("A tournament needs at least %(needed)s players to start.")),
    "no_rounds_to_pause": (409, N_("Only a live tournament that has started can be paused.")),
    "too_many_tournaments": (
        409,
        N_("You already have %(limit)s unfinished tournaments and challenges. End one first."),
    ),
    "bad_tournament_name": (
        422,
        N_("A tournament’s name is 1 to %(limit)s characters of plain text."),
    ),
    "bad_start": (422, N_("The start must be between now and %(limit)s days from now.")),
    "bad_end": (422, N_("The end must be yet to come, and within %(limit)s days after the start.")),
    "weekly_needs_start": (422, N_("A weekly tournament needs a day and a time to start.")),
}
