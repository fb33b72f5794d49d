"""What would happen after one move and not another: whatever makes most of the difference."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Final, Literal, NamedTuple, NotRequired, TypedDict

from hearts.bots.facts import Facts
from hearts.engine.tricks import ALL_POINTS, JACK_BONUS

if TYPE_CHECKING:
    from hearts.bots.analysis import TriedMove

ConsequenceCode = Literal[
    "trick",
    "queen",
    "hearts",
    "on_lead",
    "jack",
    "rival_moon",
    "threatened_moon",
    "own_moon",
    "game_ends",
    "rival_points",
    "points",
]

_QUEEN: Final = 13
_HEARTS: Final = 13
_MOON: Final = ALL_POINTS / 2
"""What a moon is worth against the table's mean, beside a deal in which one takes nothing."""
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
    points = facts.trick_points + card.points
    if facts.jack_is_on_table or facts.is_scoring_jack(card) or points < other.loss.size / 2:
        return None
    return Consequence(code="trick", other=points, best=0) if points else None


def _in_the_deal(facts: Facts, best: "TriedMove", other: "TriedMove") -> Iterator[_Cause]:
    """These add up to the difference between the moves' scores, each against the table's mean."""
    seat, good, bad = facts.view.seat, best.forecast, other.forecast
    moon = bad.moon[seat] - good.moon[seat]
    yield _chance(-moon * _MOON, "own_moon", bad.moon[seat], good.moon[seat])

    rivals = [rival for rival in range(len(good.moon)) if rival != seat]
    shooter = max(rivals, key=lambda rival: bad.moon[rival] - good.moon[rival])
    points = sum(bad.moon[rival] - good.moon[rival] for rival in rivals) * _MOON
    cause = _chance(points, "rival_moon", bad.moon[shooter], good.moon[shooter])
    yield cause._replace(consequence=cause.consequence | {"seat": shooter})

    # In one's own moon the queen and the hearts cost nothing.
    queen = bad.queen[seat] - good.queen[seat] - moon
    yield _chance(queen * _QUEEN, "queen", bad.queen[seat], good.queen[seat])
    leads = bad.trick and good.trick and bad.trick[seat] - good.trick[seat] >= _USUALLY
    yield _Cause(
        bad.hearts[seat] - good.hearts[seat] - moon * _HEARTS,
        Consequence(
            code="on_lead" if leads else "hearts",
            other=round(bad.hearts[seat], 1),
            best=round(good.hearts[seat], 1),
        ),
    )
    if bad.jack and good.jack:
        points = (bad.jack[seat] - good.jack[seat]) * JACK_BONUS
        yield _chance(points, "jack", bad.jack[seat], good.jack[seat])


def _in_the_game(facts: Facts, best: "TriedMove", other: "TriedMove") -> Iterator[_Cause]:
    view, good, bad = facts.view, best.forecast, other.forecast
    own = view.totals[view.seat]
    ends = bad.game_ends - good.game_ends
    is_behind = own > min(view.totals)
    yield _chance(
        (ends if is_behind else -ends) * _MOON, "game_ends", bad.game_ends, good.game_ends
    )
    for rival, total in enumerate(view.totals):
        spared = good.scores[rival] - bad.scores[rival]
        if rival != view.seat and spared >= _LEAST_HEARTS:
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
    is_moon = told["code"] in ("rival_moon", "own_moon")
    return is_moon and abs(told["other"] - told["best"]) <= _PERCENT_STEP


def _shows(cause: _Cause) -> bool:
    """Whether the two figures, as they will be told, speak for the best move."""
    code, gap = cause.consequence["code"], cause.consequence["other"] - cause.consequence["best"]
    if code == "game_ends":
        gap = abs(gap)
    elif code in ("own_moon", "jack", "rival_points"):
        gap = -gap
    return cause.points > 0 and gap >= _LEAST_HEARTS
