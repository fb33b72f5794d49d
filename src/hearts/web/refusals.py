"""Each refusal's status and words, and turning any failure into one."""

import random
from typing import Any, Final

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from hearts.store.errors import Conflict, StoreUnavailable
from hearts.table.refusal import Refusal
from hearts.web.i18n import N_, language_of, translate
from hearts.web.rendering import error_page

REFUSALS: Final[dict[str, tuple[int, str]]] = {
    "bad_json": (400, N_("The message is not valid JSON, or is nested too deeply.")),
    "unauthorized": (401, N_("The token is missing or wrong.")),
    "bad_origin": (403, N_("This request came from another site.")),
    "not_seated": (403, N_("You have no seat at this table.")),
    "not_host": (403, N_("Only the host can do that.")),
    "host_stays": (403, N_("The host keeps their seat while they are away.")),
    "removed": (403, N_("The host removed you from this table.")),
    "phrases_only": (403, N_("Only set phrases can be sent at a public table.")),
    "people_only": (403, N_("A connected bot cannot play for chips or ratings.")),
    "hints_not_allowed": (403, N_("Hints are not allowed at this table.")),
    "take_back_not_allowed": (403, N_("There is no move that you can take back here.")),
    "cards_hidden": (403, N_("These cards stay hidden while others have yet to play them.")),
    "invitation_needed": (403, N_("This site is private. Open your invitation link, or log in.")),
    "bad_invitation": (
        403,
        N_("That is not an invitation to the site, or it no longer works. Ask for a new one."),
    ),
    "muted": (403, N_("The site's operator has muted you, so you cannot chat or change names.")),
    "turned_off": (403, N_("That is turned off on this site.")),
    "unknown_table": (404, N_("There is no such table. Check the link.")),
    "not_found": (404, N_("There is nothing at this address.")),
    "method_not_allowed": (405, N_("This address does not take that method.")),
    "not_your_turn": (409, N_("It is not your turn.")),
    "card_not_held": (409, N_("You do not hold that card.")),
    "pass_three_cards": (409, N_("Pass three different cards.")),
    "play_one_card": (409, N_("Play exactly one card.")),
    "already_decided": (409, N_("That move has already been made.")),
    "must_lead_two_of_clubs": (409, N_("The two of clubs leads the first trick.")),
    "must_follow_suit": (409, N_("You must follow suit if you can.")),
    "no_points_on_first_trick": (409, N_("No penalty card may be played to the first trick.")),
    "hearts_not_broken": (409, N_("Hearts may not be led until they are broken.")),
    "table_full": (409, N_("This table has no free seat.")),
    "seat_taken": (409, N_("That seat is taken.")),
    "seat_free": (409, N_("This table has a free seat. Take that one.")),
    "too_many_people": (409, N_("%(people)s people have seats here. Someone must leave first.")),
    "not_idle": (409, N_("That player is not holding up the game. Give them a moment.")),
    "not_asked": (409, N_("They are no longer asking for that seat.")),
    "already_started": (409, N_("The game has already started.")),
    "not_over": (409, N_("The game is not over yet.")),
    "table_closed": (409, N_("This table is closed.")),
    "stale_commitment": (409, N_("This table has another shuffle commitment. Try again with it.")),
    "bad_ticket": (409, N_("The shuffle ticket is wrong, used or expired. Get a new one.")),
    "too_many_tables": (409, N_("You are already at %(limit)s tables. Leave one first.")),
    "not_enough_chips": (409, N_("This stake needs %(needed)s chips, and you have %(chips)s.")),
    "too_large": (413, N_("A message can be at most %(limit)s bytes.")),
    "bad_request": (422, N_("“%(field)s” is missing, unknown or has a value that is not allowed.")),
    "bad_card": (422, N_("That is not a card. Write a rank and a suit, like QS or 10H.")),
    "bad_name": (422, N_("A name is 1 to %(limit)s characters of plain text.")),
    "bad_text": (422, N_("A chat message is 1 to %(limit)s characters of plain text.")),
    "bad_rules": (422, N_("“%(field)s” is not a house rule, or cannot have that value.")),
    "bad_stake": (422, N_("A stake is 10, 50, 100 or 500 chips, or 0 for none.")),
    "standard_rules_only": (422, N_("House rules are only for private tables with no stake.")),
    "rate_limited": (429, N_("That was too fast. Wait a moment and try again.")),
    "too_many_sockets": (429, N_("You have %(limit)s tables open at once. Close one first.")),
    "address_full": (429, N_("Too many tables are open on your network. Leave one first.")),
    "too_many_changes": (429, N_("This table has been changed too often. Open a new one.")),
    "unavailable": (503, N_("The server cannot save right now. Try again in a moment.")),
    "server_full": (503, N_("The site is full right now. Try again in a few minutes.")),
}
"""Each feature adds its own as the site is put together."""

_CAUSES: Final = {
    "lowest_club": N_("The lowest club leads the first trick."),
    "muted_for_a_time": N_(
        "The site's operator has muted you, so you cannot chat or change names. "
        "Days left: %(days)s."
    ),
    "partners_need_four": N_("Playing as partners needs four players."),
}
"""Closer words than its code's, for a refusal that names a `cause`."""

EXPECTED: Final = (
    Refusal,
    StoreUnavailable,
    Conflict,
    ValidationError,
    RequestValidationError,
    HTTPException,
)
"""The failures that have a refusal."""

RETRY_AFTER_SECONDS: Final = 5
_RELOAD_SECONDS: Final = (10, 20)

_BY_STATUS: Final = {400: "bad_json", 405: "method_not_allowed"}


def as_refusal(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, HTTPException):
        return Refusal(_BY_STATUS.get(error.status_code, "not_found"))
    if isinstance(error, ValidationError | RequestValidationError):
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            return Refusal("bad_json")
        names = [part for part in first["loc"] if isinstance(part, str)] or ["body"]
        field = names[-1][:40].encode(errors="replace").decode()
        code = (
            "bad_rules" if "rules" in names else "bad_stake" if field == "stake" else "bad_request"
        )
        return Refusal(code, field=field)
    return Refusal("unavailable")


def status_of(refusal: Refusal) -> int:
    return REFUSALS[refusal.code][0]


def describe(refusal: Refusal, language: str) -> dict[str, Any]:
    words = _CAUSES.get(str(refusal.details.get("cause")), REFUSALS[refusal.code][1])
    message = translate(language, words, **refusal.details)
    return {"type": "error", "code": refusal.code, "message": message, **refusal.details}


async def refuse(request: Request, error: Exception) -> Response:
    refusal = as_refusal(error)
    status, body = status_of(refusal), describe(refusal, language_of(request))
    headers = dict(error.headers or {}) if isinstance(error, HTTPException) else {}
    if status == 401:
        headers["WWW-Authenticate"] = "Bearer"
    if is_full := refusal.code == "server_full":
        headers["Retry-After"] = str(RETRY_AFTER_SECONDS)
    if request.method == "GET" and not request.scope["path"].startswith("/api/"):
        page = error_page(request, status, body["message"], is_full, refusal.code)
        page.headers.update(headers)
        if is_full:  # Unevenly, so that a crowd does not come back all at once.
            page.headers["Refresh"] = str(random.randint(*_RELOAD_SECONDS))
        return page
    return JSONResponse(body, status, headers)
