"""How one game moves its players' ratings, so that friends and made-up guests can give little.

Each pair of people is rated as a game of its own, and a player's pairs are added up. No opponent
can ever be worth more than a limit, which is low for someone who has met few, and all newcomers
together are one opponent.
"""

import math
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Final, Literal, NamedTuple

from openskill.models import BradleyTerryFull

PROVISIONAL_GAMES: Final = 10
OPPONENTS_NEEDED: Final = 4
MOST_FROM_ONE: Final = 50
NEWCOMERS: Final = ""
"""In place of an opponent's id, for all who are not established."""
ENOUGH_RIVALS: Final = 10
"""The limit grows with each established opponent met, up to this many."""

_MOST_FROM_NEWCOMERS: Final = 30
_NEWCOMER_WEIGHT: Final = 1 / 3
_HALVING_GAMES: Final = 3
"""After this many recent games together, the next counts for half."""
_HALF_LIFE_SECONDS: Final = 7 * 24 * 3600
_WORTH_SAYING: Final = 0.6

RatingNote = Literal["left", "only_stand_ins", "stand_ins", "newcomers", "repeated", "limit"]
"""Why a game counted for less than it might have, or against the player."""


class Skill(NamedTuple):
    """What the model knows of a player."""

    mu: float
    sigma: float
    games: int = 0
    opponents: tuple[str, ...] = ()
    """The first few different people met, as many as the leaderboard asks for."""
    uncounted: int = 0
    """Those of the games in which a bot played mostly for them, or for all the others."""

    @property
    def counted(self) -> int:
        return self.games - self.uncounted

    @property
    def is_established(self) -> bool:
        return self.counted >= PROVISIONAL_GAMES and len(self.opponents) >= OPPONENTS_NEEDED


class Rivalry(NamedTuple):
    """What a player's rating remembers of one opponent."""

    won: float = 0
    """The rating gained from them, less that lost to them."""
    games: float = 0
    """As of `at`. A game fades by half each week."""
    at: float = 0


class Rated(NamedTuple):
    skill: Skill
    rivalries: dict[str, Rivalry]
    """Only those that changed."""
    notes: list[RatingNote]


NEWCOMER: Final = Skill(mu=1500, sigma=125)

# In the units of chess ratings. `beta` is twice the usual share of `sigma`, for the cards' luck.
_MODEL: Final = BradleyTerryFull(mu=NEWCOMER.mu, sigma=NEWCOMER.sigma, beta=125, tau=3)


def after_game(
    player: str,
    skills: Mapping[str, Skill],
    totals: Mapping[str, int],
    mostly_bot: Collection[str],
    rivalries: Mapping[str, Rivalry],
    now: float,
) -> Rated:
    """One player's outcome, from everyone's skill before the game and that player's rivalries.

    Of the rivalries with people who are not at this table, `ENOUGH_RIVALS` will do.
    """
    own = skills[player]
    uncounted = own._replace(games=own.games + 1, uncounted=own.uncounted + 1)
    others = [other for other in skills if other != player]
    if player in mostly_bot:
        # In full, and outside the rivalries, or what was lost could be won back past the limit.
        loss = sum(_pair(own, skills[other], lead=-1)[0] for other in others)
        return Rated(uncounted._replace(mu=own.mu + loss), {}, ["left"])
    played = [other for other in others if other not in mostly_bot]
    if not played:
        return Rated(uncounted, {}, ["only_stand_ins"])

    pairs = defaultdict(list)
    for other in played:
        rival = other if skills[other].is_established else NEWCOMERS
        pairs[rival].append(_pair(own, skills[other], totals[other] - totals[player]))
    notes: list[RatingNote] = ["stand_ins"] if played != others else []
    rivals = len({*rivalries, *pairs} - {NEWCOMERS})
    limit = MOST_FROM_ONE * min(rivals / ENOUGH_RIVALS, 1)
    mu, learnt, changed = own.mu, 0.0, {}
    for rival, results in pairs.items():
        past = rivalries.get(rival, Rivalry())
        lately = past.games * 0.5 ** (max(now - past.at, 0) / _HALF_LIFE_SECONDS)
        weight = 1 / (1 + lately / _HALVING_GAMES)
        if rival == NEWCOMERS:
            weight *= _NEWCOMER_WEIGHT
        full = weight * sum(change for change, _ in results)
        change = _within_limit(
            full, past.won, _MOST_FROM_NEWCOMERS if rival == NEWCOMERS else limit
        )
        mu += change
        learnt += weight * sum(share for _, share in results)
        changed[rival] = Rivalry(past.won + change, lately + 1, now)
        if rival == NEWCOMERS:
            notes.append("newcomers")
        elif weight < _WORTH_SAYING:
            notes.append("repeated")
        elif abs(change) < _WORTH_SAYING * abs(full):
            notes.append("limit")
    sigma = math.sqrt(_variance(own) * (1 - learnt))
    met = [other for other in played if other not in own.opponents]
    opponents = (*own.opponents, *met[: max(OPPONENTS_NEEDED - len(own.opponents), 0)])
    skill = Skill(mu, sigma, own.games + 1, opponents, own.uncounted)
    return Rated(skill, changed, list(dict.fromkeys(notes)))


def _pair(own: Skill, other: Skill, lead: int) -> tuple[float, float]:
    """The change of rating from a game of two, and the share of its variance that it removes."""
    teams = [[_MODEL.rating(each.mu, each.sigma)] for each in (own, other)]
    (new,), _ = _MODEL.rate(teams, ranks=[int(lead < 0), int(lead > 0)])
    return new.mu - own.mu, 1 - new.sigma**2 / _variance(own)


def _variance(skill: Skill) -> float:
    """Skill drifts a little from game to game."""
    return skill.sigma**2 + _MODEL.tau**2


def _within_limit(change: float, won: float, limit: float) -> float:
    """Gains shrink as they near the limit, and losses alike, so that neither is favoured."""
    room = max(limit - (won if change > 0 else -won), 0)
    return math.copysign(min(abs(change) * min(room / limit, 1), room), change)
