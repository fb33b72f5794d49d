"""Turns the points of a tournament's games into scores and places."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from math import fsum
from typing import Final, NamedTuple

from hearts.engine.tricks import ALL_POINTS
from hearts.features.tournaments.formats import OWN_SEAT
from hearts.features.tournaments.storage import StoredGame, StoredTournament

FEWEST_TABLES: Final = 4
"""In duplicate, bots play out of sight until each deal has been played this often."""


class DealResult(NamedTuple):
    deal: int
    points: int
    others: float | None
    score: float
    missed: bool = False


class RoundResult(NamedTuple):
    score: float
    deals: Sequence[DealResult] = ()
    game: StoredGame | None = None
    """None for a round that the player missed."""
    seat: int | None = None


class ScoredRound(NamedTuple):
    games: Sequence[StoredGame]
    results: Mapping[str, RoundResult]
    missed: RoundResult
    """For anyone else."""
    deals: int
    """How many count so far."""

    def of(self, player: str) -> RoundResult:
        return self.results.get(player, self.missed)


class _Hand(NamedTuple):
    """What one seat's cards of one deal cost all who held them."""

    total: int
    times: int
    worst: int


def scored_rounds(tournament: StoredTournament, games: Iterable[StoredGame]) -> list[ScoredRound]:
    """`games` are in the order of their rounds."""
    score = _live_round if tournament.is_live else _own_pace_round
    by_round = {number: list(found) for number, found in groupby(games, lambda game: game.round)}
    return [score(tournament, by_round.get(n + 1, [])) for n in range(tournament.round)]


def total(tournament: StoredTournament, rounds: Sequence[ScoredRound], player: str) -> float | None:
    """None while their own attempt is yet to end."""
    results = [each.of(player) for each in rounds]
    is_final = tournament.is_live or tournament.phase == "over"
    if not (is_final or any(each.game and each.game.is_finished for each in results)):
        return None
    return shown(fsum(each.score for each in results))


def places(scores: Mapping[str, float | None], duplicate: bool) -> dict[str, int]:
    """From the first down. Equal scores share a place, and those with none share the last."""

    def rank(player: str) -> tuple[bool, float]:
        return scores[player] is None, (scores[player] or 0) * (-1 if duplicate else 1)

    found: dict[str, int] = {}
    for _, equals in groupby(sorted(scores, key=rank), rank):
        found |= dict.fromkeys(equals, len(found) + 1)
    return found


def shown(score: float) -> float:
    """Places go by the score as shown. Rounding twice keeps sums that are equal together."""
    return round(round(score, 8), 2) + 0.0


def deals_that_count(tournament: StoredTournament, games: Collection[StoredGame]) -> int:
    """Those that every table of a live round has played, but for any that an operator closed."""
    played = [len(game.scores) for game in games if game.stage not in ("over", "closed")]
    most = max((len(game.scores) for game in games if not game.is_unseen), default=0)
    return min(tournament.deals, most, *played)


def compared(games: Sequence[StoredGame], deal: int, duplicate: bool) -> list[StoredGame]:
    """The games that have played a deal, counting from 1, with as many unseen as are needed."""
    played = [game for game in games if len(game.scores) >= deal]
    real = [game for game in played if not game.is_unseen]
    unseen = [game for game in reversed(played) if game.is_unseen and duplicate]
    return real + unseen[: max(FEWEST_TABLES - len(real), 0)]


def _live_round(tournament: StoredTournament, games: Sequence[StoredGame]) -> ScoredRound:
    counted = deals_that_count(tournament, games)
    worst = min if tournament.duplicate else max
    real = [game for game in games if not game.is_unseen]
    seats = [(game, seat) for game in real for seat in range(len(game.seats))]
    sheets: list[list[DealResult]] = [[] for _ in seats]
    for deal in range(1, counted + 1):
        hands = _hands(compared(games, deal, tournament.duplicate), deal)
        played = [
            _played(tournament, game, seat, deal, hands[seat]) if len(game.scores) >= deal else None
            for game, seat in seats
        ]
        unplayed = worst(filter(None, played), key=lambda each: each.score)._replace(missed=True)
        for sheet, result in zip(sheets, played, strict=True):
            sheet.append(result or unplayed)
    results = [
        RoundResult(fsum(each.score for each in sheet), sheet, game, seat)
        for (game, seat), sheet in zip(seats, sheets, strict=True)
    ]
    # Bots' seats count too, or missing a round could beat playing it badly.
    missed = worst([each.score for each in results] + [0.0] * tournament.duplicate, default=0.0)
    by_player = {
        player: result
        for (game, seat), result in zip(seats, results, strict=True)
        if (player := game.seats[seat])
    }
    return ScoredRound(games, by_player, RoundResult(missed), counted)


def _own_pace_round(tournament: StoredTournament, games: Sequence[StoredGame]) -> ScoredRound:
    """An unplayed deal costs every point, so that giving up never pays."""
    hands, unplayed = [], []
    for deal in range(1, tournament.deals + 1):
        found = _hands(compared(games, deal, tournament.duplicate), deal)
        hands.append(hand := found[OWN_SEAT] if found else _Hand(0, 0, 0))
        points = max(ALL_POINTS, hand.worst)
        result = _result(tournament, deal, points, hand.total, hand.times)
        unplayed.append(result._replace(missed=True))
    results = {}
    for game in games:
        if player := game.seats[OWN_SEAT]:
            sheet = [
                _played(tournament, game, OWN_SEAT, deal, hand)
                for deal, hand in enumerate(hands[: len(game.scores)], start=1)
            ]
            sheet += unplayed[len(sheet) :] if game.is_finished else ()
            results[player] = RoundResult(fsum(each.score for each in sheet), sheet, game, OWN_SEAT)
    missed = RoundResult(fsum(each.score for each in unplayed))
    return ScoredRound(games, results, missed, tournament.deals)


def _hands(games: Sequence[StoredGame], deal: int) -> list[_Hand]:
    by_seat = zip(*(game.scores[deal - 1] for game in games), strict=True)
    return [_Hand(sum(points), len(points), max(points)) for points in by_seat]


def _played(
    tournament: StoredTournament, game: StoredGame, seat: int, deal: int, hand: _Hand
) -> DealResult:
    points = game.scores[deal - 1][seat]
    return _result(tournament, deal, points, hand.total - points, hand.times - 1)


def _result(
    tournament: StoredTournament, deal: int, points: int, others_total: int, others: int
) -> DealResult:
    if not tournament.duplicate:
        return DealResult(deal, points, None, points)
    mean = others_total / others if others else None
    return DealResult(deal, points, mean, (mean or 0) - points)
