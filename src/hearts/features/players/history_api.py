"""The caller's statement and past games, by the page or all at once."""

import time
from collections.abc import Iterable
from typing import Annotated, Any, Final

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, ConfigDict

from hearts import fair_share
from hearts.accounts import chips, credentials, players
from hearts.accounts.entries import effect, player_account
from hearts.accounts.history import Section
from hearts.features.players import profiles
from hearts.features.players.me_api import Me, describe
from hearts.store.database import Connection
from hearts.table.messages import millis
from hearts.web.context import Caller, Services
from hearts.web.feature import Feature

router = APIRouter(prefix="/api/me", tags=["players"])

PAGE: Final = 50
_EXPORT_RATE: Final = "10/minute"

Before = Annotated[int | None, Query(ge=1, lt=2**31)]
"""Asks for the page that follows the item with this number."""


class Line(BaseModel):
    number: int
    at: int
    kind: str
    chips: int
    balance: int
    table: str | None


class Statement(BaseModel):
    entries: list[Line]


class Games(BaseModel):
    games: list[profiles.PastGame]


class Export(Games, Statement):
    """Other features add keys of their own."""

    model_config = ConfigDict(extra="allow")

    format: str = "hearts-player"
    version: int = 1
    player: Me
    created_at: int
    seen_at: int
    account_created_at: int | None
    logins: list[int]
    figures: dict[Section, dict[str, int]]


@router.get("/statement")
async def statement(caller: Caller, site: Services, before: Before = None) -> Statement:
    """Up to 50 of the caller's ledger entries, the latest first."""
    return Statement(entries=await site.database.read(lines, caller.id, before, PAGE))


@router.get("/games")
async def past_games(
    caller: Caller, site: Services, section: Section | None = None, before: Before = None
) -> Games:
    """Up to 50 of the caller's finished games, the latest first."""
    return Games(
        games=await site.database.read(profiles.past_games, caller.id, section, before, PAGE)
    )


@router.get("/export", response_model=Export)
async def export(caller: Caller, site: Services) -> Response:
    """All that the site keeps about the caller, but for the hashes of their secrets."""
    await site.throttle.check(_EXPORT_RATE, "export", caller.id)
    saved_as = {"Content-Disposition": 'attachment; filename="hearts-my-data.json"'}
    # A long history is also turned into text off the event loop.
    async with fair_share.in_turn():
        text = await site.database.read(_export, caller, site.features.values())
    return Response(text, media_type="application/json", headers=saved_as)


def lines(
    db: Connection, player: str, before: int | None = None, limit: int | None = None
) -> list[Line]:
    return [
        Line(
            number=entry.line or 0,
            at=millis(entry.at),
            kind=entry.kind,
            chips=effect(entry, player_account(player)),
            balance=entry.balance or 0,
            table=entry.table_id,
        )
        for entry in chips.statement(db, player, before, limit)
    ]


def _export(db: Connection, player: players.Identity, features: Iterable[Feature]) -> str:
    details, account = profiles.visible(db, player.id), credentials.of_player(db, player.id)
    figures = profiles.profile(db, player.id).figures
    more: dict[str, Any] = {
        key: read(db, player.id) for feature in features for key, read in feature.exports.items()
    }
    return Export(
        player=describe(db, player, time.time()),
        created_at=millis(details.created_at),
        seen_at=millis(details.seen_at),
        account_created_at=millis(account.created_at) if account else None,
        logins=[millis(at) for at in players.tokens_of(db, player.id).values()],
        figures={section: tally._asdict() for section, tally in figures.items()},
        entries=lines(db, player.id),
        games=profiles.past_games(db, player.id),
        **more,
    ).model_dump_json(indent=2)
