"""Getting a puzzle, and answering it."""

import time
from typing import Annotated, Any

from fastapi import APIRouter, Path, Query, Request
from pydantic import BaseModel, Field

from hearts.accounts import players
from hearts.engine.cards import Card
from hearts.engine.legality import IllegalMove, check_play, playable
from hearts.engine.view import View
from hearts.features.puzzles import choosing, collection, own, ratings
from hearts.features.puzzles.choosing import DifficultyChoice, ThemeChoice
from hearts.features.puzzles.puzzle import Puzzle
from hearts.lab.arena.protocol import read_request
from hearts.store.database import Connection
from hearts.table.messages import millis
from hearts.table.refusal import Refusal
from hearts.web import days
from hearts.web.context import Services, Visitor, WritingCaller
from hearts.web.explaining import explanation_text, seat_names, theme_name
from hearts.web.i18n import language_of
from hearts.web.models import Body

router = APIRouter(prefix="/api/puzzles", tags=["coach"])

PuzzleId = Annotated[str, Path(alias="id")]


class PosedPuzzle(BaseModel):
    id: str
    position: str


class PuzzleAnswer(Body):
    cards: list[str]


class ExplainedCard(BaseModel):
    card: str
    cost: float
    explanation: str
    mentions: list[str]


class PuzzleResult(BaseModel):
    solved: bool
    best: list[str] = Field(description="A best move: the caller's own, if they solved it")
    explanation: str
    rating: int = Field(description="The caller's, after this answer")
    rating_change: int | None = Field(description="Null unless this answer counted")
    puzzle_rating: int | None = Field(description="Null for one of the caller's own mistakes")
    theme: str
    theme_name: str
    right: list[str] = Field(description="Every card that solves it")
    wrong: list[ExplainedCard] = Field(description="Every other legal card, the tempting one first")


@router.get("/next")
async def next_puzzle(
    visitor: Visitor,
    site: Services,
    theme: Annotated[ThemeChoice, Query()] = None,
    difficulty: Annotated[DifficultyChoice, Query()] = None,
) -> PosedPuzzle:
    """One near the caller's rating, or one of their own mistakes. It stays until it is answered."""
    puzzle = await choosing.next_puzzle(site, visitor and visitor.id, theme, difficulty)
    if puzzle is None:
        raise Refusal("no_puzzle")
    return PosedPuzzle(id=puzzle.id, position=puzzle.position)


@router.get("/daily")
async def daily_puzzle(site: Services) -> PosedPuzzle:
    """Today's, which is the same for everyone."""
    return await puzzle_by_id(collection.id_of_day(days.today()), None, site)


@router.get("/{id}")
async def puzzle_by_id(key: PuzzleId, visitor: Visitor, site: Services) -> PosedPuzzle:
    """A shipped puzzle, or one of the caller's own."""
    puzzle = await site.database.read(choosing.find, visitor and visitor.id, key.strip().lower())
    return PosedPuzzle(id=puzzle.id, position=puzzle.position)


@router.post("/{id}/answers")
async def answer_puzzle(
    request: Request, key: PuzzleId, body: PuzzleAnswer, caller: WritingCaller, site: Services
) -> PuzzleResult:
    """Play a card. Only the caller's first legal answer to a shipped puzzle moves the ratings."""
    puzzle = await site.database.read(choosing.find, caller.id, key.strip().lower())
    view, language = read_request(puzzle.position), language_of(request)
    card, names = _legal_card(view, body.cards), seat_names(language, view.seat, view.rules)
    solved = card in puzzle.best
    wrong = {
        other: ExplainedCard(
            card=other,
            cost=cost,
            explanation=explanation_text(language, why, names),
            mentions=why["cards"],
        )
        for other, (cost, why) in puzzle.wrong.items()
    }
    about = next(iter(wrong)) if solved else card
    told = wrong[about].explanation
    if solved and card != puzzle.best[0]:  # The explanation names an equal card.
        same = puzzle.wrong[about].why.copy()
        same.update({"other": [card], "consequence": None, "clue": None})
        told += " " + explanation_text(language, same, names)
    return PuzzleResult(
        solved=solved,
        best=[card if solved else puzzle.best[0]],
        explanation=told,
        theme=puzzle.theme,
        theme_name=theme_name(language, puzzle.theme),
        right=sorted(puzzle.best),
        wrong=list(wrong.values()),
        **await site.database.write(store_answer, caller.id, puzzle, card, time.time()),
    )


def _legal_card(view: View, cards: list[str]) -> Card:
    if len(cards) != 1:
        raise Refusal("play_one_card")
    try:
        card = Card.parse(cards[0])
        check_play(view.seat, view.hand, playable(view.hand, view.plays, view.rules), card)
    except ValueError as error:
        raise Refusal(error.code if isinstance(error, IllegalMove) else "bad_card") from None
    return card


def store_answer(
    db: Connection, player: str, puzzle: Puzzle, card: Card, now: float
) -> dict[str, Any]:
    if not players.lock(db, [player]):
        raise Refusal("unauthorized")
    solved, change, of_puzzle = card in puzzle.best, None, None
    own.note_answer(db, player, puzzle.id, solved, now)
    if puzzle.id in collection.shipped():
        change = ratings.rate(db, player, puzzle.id, str(card), solved, now)
        of_puzzle = ratings.of_puzzles(db, [puzzle.id])[puzzle.id]
    rating = ratings.solver(db, player).rating
    return {"rating": rating, "rating_change": change, "puzzle_rating": of_puzzle}


def export(db: Connection, player: str) -> dict[str, object]:
    """With no trace of the answer to a puzzle that has yet to be tried."""
    solver = ratings.solver(db, player)
    return {
        "rating": solver.rating if solver.tried else None,
        "answers": [
            {**first._asdict(), "at": millis(first.at)}
            for first in ratings.first_answers(db, player)
        ],
        "own": [
            {
                "puzzle_id": each.puzzle.id,
                "position": each.puzzle.position,
                "table": each.table_id,
                "due_at": each.due_at and millis(each.due_at),
                "tried_at": each.tried_at and millis(each.tried_at),
            }
            for each in own.of_player(db, player)
        ],
    }
