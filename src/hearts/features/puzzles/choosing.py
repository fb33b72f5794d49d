"""Which puzzle a player gets next. It stays the same until they answer it."""

import time
from random import Random
from typing import Annotated, Final, Literal

from pydantic import BeforeValidator

from hearts.coach.clues import Theme
from hearts.features.puzzles import checking, collection, own, ratings
from hearts.features.puzzles.collection import Difficulty
from hearts.features.puzzles.puzzle import Puzzle
from hearts.store.database import Connection
from hearts.table.refusal import Refusal
from hearts.web import days
from hearts.web.context import Site

# A form sends an empty text for no choice.
_OR_NONE: Final = BeforeValidator(lambda text: text.strip().lower() or None if text else None)
ThemeChoice = Annotated[Literal[Theme, "mine"] | None, _OR_NONE]
DifficultyChoice = Annotated[Difficulty | None, _OR_NONE]

OWN_A_DAY: Final = 3
"""Unless the player asks for them."""
_EASIER_BY: Final = 100
"""So that a player solves about two in three."""
_CONSIDERED: Final = 60


async def next_puzzle(
    site: Site, player: str | None, theme: ThemeChoice, difficulty: DifficultyChoice
) -> Puzzle | None:
    if player and theme == "mine":
        await checking.check_until_one_is_due(site, player)
    elif player:
        await checking.check_if_idle(site, player)
    return await site.database.read(choose, player, theme, difficulty, time.time())


def choose(
    db: Connection, player: str | None, theme: str | None, difficulty: DifficultyChoice, now: float
) -> Puzzle | None:
    has_room = not (theme or difficulty) and own.tried_since(db, player, now - own.DAY) < OWN_A_DAY
    if (theme == "mine" or has_room) and (due := own.due(db, player, now)):
        return find(db, player, due[0])
    if theme == "mine" or not (ids := collection.ids_of(theme)):
        return None

    tried = dict.fromkeys(ratings.answered(db, player))
    if not (fresh := [key for key in ids if key not in tried]):
        return find(db, player, next(filter(set(ids).__contains__, tried)))
    dice = Random(f"{player or days.day_at(now)} {len(tried)}")
    some = ratings.of_puzzles(db, dice.sample(fresh, min(len(fresh), _CONSIDERED)))
    own_level = ratings.solver(db, player).rating - _EASIER_BY
    wanted = collection.TYPICAL_RATING[difficulty] if difficulty else own_level
    return find(db, player, min(some, key=lambda key: abs(some[key] - wanted)))


def find(db: Connection, player: str | None, key: str) -> Puzzle:
    """A shipped puzzle, or one of the player's own."""
    if puzzle := collection.shipped_puzzle(key):
        return puzzle
    for found in own.of_player(db, player, key) if key.isascii() and key.isalnum() else ():
        return found.puzzle
    raise Refusal("unknown_puzzle")
