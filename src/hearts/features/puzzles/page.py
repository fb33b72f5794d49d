"""The page of one puzzle, which knows nothing of the answer until a card is played."""

import time
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response

from hearts.engine.legality import playable
from hearts.engine.rules import written
from hearts.engine.tricks import cards_taken, scores_points, winning_play
from hearts.engine.view import View
from hearts.features.puzzles import choosing, collection, own, ratings
from hearts.features.puzzles.api import PuzzleId
from hearts.features.puzzles.choosing import DifficultyChoice, ThemeChoice
from hearts.features.puzzles.puzzle import Puzzle
from hearts.lab.arena.protocol import read_request
from hearts.store import tables
from hearts.store.database import Connection
from hearts.web import days
from hearts.web.context import Services, Site, Visitor
from hearts.web.explaining import places_around, theme_name
from hearts.web.i18n import language_of
from hearts.web.rendering import render

_TODAYS = "daily"

router = APIRouter(prefix="/puzzles", include_in_schema=False)


@router.get("")
async def next_puzzle(
    request: Request,
    visitor: Visitor,
    site: Services,
    theme: Annotated[ThemeChoice, Query()] = None,
    difficulty: Annotated[DifficultyChoice, Query()] = None,
) -> Response:
    player = visitor and visitor.id
    puzzle = await choosing.next_puzzle(site, player, theme, difficulty)
    return await _page(request, site, player, puzzle, theme=theme, difficulty=difficulty)


@router.get("/{id}")
async def one_puzzle(
    request: Request,
    key: PuzzleId,
    visitor: Visitor,
    site: Services,
    theme: Annotated[ThemeChoice, Query()] = None,
    difficulty: Annotated[DifficultyChoice, Query()] = None,
) -> Response:
    """`daily` stands for today's. The choices are for the puzzle after it."""
    if (key := key.strip().lower()) == _TODAYS:
        key = collection.id_of_day(days.today())
    player = visitor and visitor.id
    puzzle = await site.database.read(choosing.find, player, key)
    return await _page(request, site, player, puzzle, theme=theme, difficulty=difficulty)


def solved_today(db: Connection, player: str) -> bool | None:
    return ratings.was_solved(db, player, collection.id_of_day(days.today()))


async def _page(
    request: Request, site: Site, player: str | None, puzzle: Puzzle | None, **chosen: str | None
) -> Response:
    language = language_of(request)
    chosen = {name: value for name, value in chosen.items() if value}
    page = render(
        request,
        "puzzles/puzzle.html",
        puzzle=puzzle and {"id": puzzle.id, **_shown(read_request(puzzle.position))},
        position=puzzle and puzzle.position,
        is_daily=puzzle and puzzle.id == collection.id_of_day(days.today()),
        themes={theme: theme_name(language, theme) for theme in collection.themes()},
        chosen=chosen,
        next_path=f"/puzzles?{urlencode(chosen)}".rstrip("?"),
        days_later=own.DAYS_LATER,
        **await site.database.read(_standing, player, puzzle),
    )
    page.headers["Cache-Control"] = "no-store"  # Or Back would show an old rating.
    return page


def _standing(db: Connection, player: str | None, puzzle: Puzzle | None) -> dict[str, Any]:
    mine = own.of_player(db, player, puzzle.id) if puzzle else []
    # A mistake may come from a game that was left, which has no review.
    reviewable = tables.at_stage(db, [each.table_id for each in mine], "over")
    return {
        "solver": ratings.solver(db, player),
        "own_due": len(own.due(db, player, time.time())),
        "own_table": reviewable[0] if reviewable else None,
        "was_tried": puzzle and ratings.was_solved(db, player, puzzle.id) is not None,
    }


def _shown(view: View) -> dict[str, Any]:
    """All that a browser, which knows no rules, needs to show the deal trick by trick."""
    seats, tricks = len(view.totals), []
    for start in range(0, len(view.plays) + 1, seats):
        plays = view.plays[start : start + seats]
        taken = cards_taken(view.plays[: start + seats], view.rules)
        tricks.append(
            {
                "plays": [play._asdict() for play in plays],
                "winning": winning_play(plays).seat if plays else None,
                "taken": [[c for c in pile if scores_points(c, view.rules)] for pile in taken],
            }
        )
    return {
        "seat": view.seat,
        "places": places_around(view.rules),
        "pairs": view.rules.sides if view.rules.partners else None,
        "hand": view.hand,
        "legal": view.legal,
        "barred": playable(view.hand, view.plays, view.rules).barred_by,
        "passed": view.passed,
        "direction": view.direction,
        "received": view.received,
        "totals": view.totals,
        "target": view.rules.target,
        "rules": written(view.rules, always=()),
        "tricks": tricks,
    }
