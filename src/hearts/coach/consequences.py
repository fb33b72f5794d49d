"""What would happen after one move and not another: whatever makes most of the difference."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final, Literal, NamedTuple, NotRequired, TypedDict

from hearts.bots.facts import Facts
from hearts.engine.tricks import ALL_POINTS, JACK_BONUS

if TYPE_CHECKING:
    from hearts.bots.analysis import TriedMove
    from hearts.bots.forecast import BySeat, Forecast

ConsequenceCode = Literal[
    "trick",
    "queen",
    "hearts",
    "on_lead",
    "jack",
    "rival_moon",
    "threatened_moon",
    "own_moon",
    "rival_sun",
    "own_sun",
    "game_ends",
    "rival_points",
    "points",
]

_QUEEN: Final = 13
_HEARTS: Final = 13
_END_OF_GAME: Final = ALL_POINTS / 2
"""A guess at what it is worth, in points, to end the game or to keep it going."""
_PERCENT_STEP: Final = 5
_LEAST_HEARTS: Final = 0.3
_USUALLY: Final = 0.7
_ENOUGH: Final = 0.4
"""If the deal's points explain less of the loss than this, the totals must."""


class Consequence(TypedDict):
    code: ConsequenceCode
    other: float
    """After the worse move: a chance in percent, or a mean."""
    best: float
    seat: NotRequired[int]
    count: NotRequired[int]
    """The points that a seat which threatens a moon has so far."""
    pair: NotRequired[bool]
    """The figures are of two partners together."""


class _Cause(NamedTuple):
    points: float
    consequence: Consequence


def consequence(facts: Facts, best: "TriedMove", other: "TriedMove") -> Consequence | None:
    if sure := _sure_points(facts, best, other):
        return sure
    causes = [cause for cause in _in_the_deal(facts, best, other) if _shows(cause)]
    in_all = sum(cause.points for cause in _in_the_deal(facts, best, other))
    if any(facts.view.totals) and in_all < _ENOUGH * other.loss.size:
        causes = [cause for cause in _in_the_game(facts, best, other) if _shows(cause)] or causes
    # One step of a rare event is all noise, and teaches nothing.
    causes = [cause for cause in causes if not _is_remote_moon(cause.consequence)] or causes
    if causes:
        return max(causes, key=lambda cause: cause.points).consequence
    mine = [round(choice.forecast.scores[facts.view.seat], 1) for choice in (other, best)]
    return Consequence(code="points", other=mine[0], best=mine[1]) if mine[0] > mine[1] else None


def _sure_points(facts: Facts, best: "TriedMove", other: "TriedMove") -> Consequence | None:
    """One card takes points that the other leaves, and they are most of the difference."""
    card = other.cards[0]
    if facts.view.is_passing or not facts.surely_takes(card) or facts.goes_ahead(best.cards[0]):
        return None
    taker = best.forecast.trick
    if taker and _of_side(facts, taker, facts.view.seat) > 1 - _USUALLY:
        return None  # Our partner may well take them instead.
    points = facts.trick_points + card.points
    if facts.jack_is_on_table or facts.is_scoring_jack(card) or points < other.loss.size / 2:
        return None
    return Consequence(code="trick", other=points, best=0) if points else None


def _in_the_deal(facts: Facts, best: "TriedMove", other: "TriedMove") -> Iterator[_Cause]:
    """These add up to the difference between the moves' scores, each against the table's mean."""
    seat, rules, good, bad = facts.view.seat, facts.view.rules, best.forecast, other.forecast
    share = ALL_POINTS / len(rules.sides)
    moon = bad.moon[seat] - good.moon[seat]
    # A moon is set beside a deal in which one takes nothing, so its queen and hearts cost nothing.
    # A pair that takes nothing has had a moon shot against it: for pairs every card counts.
    worth, forgiven = (ALL_POINTS, 0.0) if rules.partners else (ALL_POINTS - 2 * share, moon)
    yield _chance(-moon * worth, "own_moon", bad.moon[seat], good.moon[seat])

    rivals = [side[0] for side in rules.sides if seat not in side]
    shooter = max(rivals, key=lambda rival: bad.moon[rival] - good.moon[rival])
    points = sum(bad.moon[rival] - good.moon[rival] for rival in rivals) * 2 * share
    cause = _chance(points, "rival_moon", bad.moon[shooter], good.moon[shooter])
    yield cause._replace(consequence=cause.consequence | {"seat": shooter})
    yield from _of_sun(facts, good, bad)

    queens = [_of_side(facts, each.queen, seat) for each in (bad, good)]
    yield _chance((queens[0] - queens[1] - forgiven) * _QUEEN, "queen", *queens)
    hearts = [_of_side(facts, each.hearts, seat) for each in (bad, good)]
    leads = bad.trick and good.trick and bad.trick[seat] - good.trick[seat] >= _USUALLY
    yield _Cause(
        hearts[0] - hearts[1] - forgiven * _HEARTS,
        Consequence(
            code="on_lead" if leads else "hearts",
            other=round(hearts[0], 1),
            best=round(hearts[1], 1),
        ),
    )
    if bad.jack and good.jack:
        jacks = [_of_side(facts, each, seat) for each in (bad.jack, good.jack)]
        yield _chance((jacks[0] - jacks[1]) * JACK_BONUS, "jack", *jacks)


def _of_sun(facts: Facts, good: "Forecast", bad: "Forecast") -> Iterator[_Cause]:
    """Once a trick has been taken, only the side that has them all can shoot the sun."""
    rules = facts.view.rules
    takers = [side[0] for side in rules.sides if facts.taken[side[0]]]
    if not rules.shoot_the_sun or len(takers) != 1:
        return
    (shooter,), share = takers, ALL_POINTS / len(rules.sides)
    other, best = (_chance_of_sun(facts, each, shooter) for each in (bad, good))
    if facts.is_ours(shooter):
        yield _chance((best - other) * (ALL_POINTS - share), "own_sun", other, best)
    else:
        cause = _chance((other - best) * share, "rival_sun", other, best)
        yield cause._replace(consequence=cause.consequence | {"seat": shooter})


def _chance_of_sun(facts: Facts, forecast: "Forecast", shooter: int) -> float:
    """From the part of the shooter's lead over the next seat that no card or moon accounts for.

    Added or subtracted, a moon moves that lead by twice the deal's points, and a sun once more.
    """

    def beyond_the_cards(seat: int) -> float:
        cards = _QUEEN * _of_side(facts, forecast.queen, seat)
        cards += _of_side(facts, forecast.hearts, seat)
        cards += JACK_BONUS * _of_side(facts, forecast.jack, seat) if forecast.jack else 0
        return (forecast.scores[seat] - cards) / ALL_POINTS + 2 * forecast.moon[seat]

    return beyond_the_cards((shooter + 1) % facts.view.rules.players) - beyond_the_cards(shooter)


def _of_side(facts: Facts, figures: "BySeat", seat: int) -> float:
    return sum(figures[each] for each in facts.view.rules.side(seat))


def _in_the_game(facts: Facts, best: "TriedMove", other: "TriedMove") -> Iterator[_Cause]:
    view, good, bad = facts.view, best.forecast, other.forecast
    own = view.totals[view.seat]
    ends = bad.game_ends - good.game_ends
    is_behind = own > min(view.totals)
    yield _chance(
        (ends if is_behind else -ends) * _END_OF_GAME, "game_ends", bad.game_ends, good.game_ends
    )
    for rival, total in enumerate(view.totals):
        spared = good.scores[rival] - bad.scores[rival]
        if not facts.is_ours(rival) and spared >= _LEAST_HEARTS:
            scores = round(bad.scores[rival], 1), round(good.scores[rival], 1)
            # A point counts most against whoever is nearest.
            yield _Cause(
                spared / (1 + abs(total - own) / _QUEEN),
                Consequence(code="rival_points", other=scores[0], best=scores[1], seat=rival),
            )


def _chance(points: float, code: ConsequenceCode, other: float, best: float) -> _Cause:
    other, best = (_PERCENT_STEP * round(100 * each / _PERCENT_STEP) for each in (other, best))
    return _Cause(points, Consequence(code=code, other=other, best=best))


def _is_remote_moon(told: Consequence) -> bool:
    is_moon = told["code"] in ("rival_moon", "own_moon", "rival_sun", "own_sun")
    return is_moon and abs(told["other"] - told["best"]) <= _PERCENT_STEP


def _shows(cause: _Cause) -> bool:
    """Whether the two figures, as they will be told, speak for the best move."""
    code, gap = cause.consequence["code"], cause.consequence["other"] - cause.consequence["best"]
    if code == "game_ends":
        gap = abs(gap)
    elif code in ("own_moon", "own_sun", "jack", "rival_points"):
        gap = -gap
    return cause.points > 0 and gap >= _LEAST_HEARTS
