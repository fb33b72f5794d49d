"""Why one move is better than another, as JSON that each language words for itself."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Final, TypedDict, get_args

from hearts.bots.casual import Casual
from hearts.bots.facts import Facts
from hearts.coach import clues
from hearts.coach.clues import Clue, ClueDetails, Theme
from hearts.coach.consequences import Consequence, ConsequenceCode, consequence
from hearts.engine.cards import QUEEN_OF_SPADES, Cards, in_order, parse_cards
from hearts.engine.view import View

if TYPE_CHECKING:
    from hearts.bots.analysis import Analysis, TriedMove

THEMES: Final[tuple[Theme, ...]] = get_args(Theme)

_TOO_SMALL: Final = 0.3
"""Points that no player would care about."""
_THEME_OF: Final[dict[ConsequenceCode, Theme]] = {
    "rival_moon": "stop_moon",
    "own_moon": "shoot_moon",
    "rival_sun": "stop_moon",
    "own_sun": "shoot_moon",
    "jack": "jack",
    "game_ends": "score",
    "rival_points": "score",
}


class ToldClue(ClueDetails):
    code: str


class Explanation(TypedDict):
    theme: Theme
    best: list[str]
    other: list[str] | None
    """None if there is nothing else to play, or only cards with the same effect."""
    is_close: bool
    """Whether the difference is within the noise, or too small to matter."""
    consequence: Consequence | None
    clue: ToldClue | None
    """With neither a consequence nor a clue, the two are about equal."""
    cards: list[str]
    """Those that it mentions."""


def explanation(
    view: View,
    analysis: "Analysis",
    move: Iterable[str] | None = None,
    best: Iterable[str] | None = None,
) -> Explanation:
    """Compares `move`, or else the most tempting other move, with the analysis's best or `best`."""
    good = analysis.choices[0] if best is None else analysis.of(parse_cards(best))
    advised = good.cards if best is None else parse_cards(best)
    cards = None if move is None else parse_cards(move)
    if cards is None or cards == advised:
        cards = _tempting(view, analysis, good)
    told = no_choice(advised)
    if not cards:
        return told
    told["other"], told["cards"] = _names(cards), _names(in_order({*advised, *cards}))
    if view.is_passing:
        told["theme"] = "pass"
    bad = analysis.of(cards)
    gap = bad.loss.size - good.loss.size
    told["is_close"] = gap <= bad.loss.noise
    if gap <= 0 or (gap < _TOO_SMALL and (told["is_close"] or bad.cost.size < _TOO_SMALL)):
        return told | {"is_close": True}

    facts = Facts(view)
    told["consequence"] = result = consequence(facts, good, bad)
    theme = _THEME_OF.get(result["code"]) if result else None
    if clue := _clue_for(facts, advised, cards, result, theme):
        told["clue"] = ToldClue(code=clue.code, **clue.details)
        named = [clue.details.get("card"), clue.details.get("second")]
        told["cards"] = _names(parse_cards({*told["cards"], *filter(None, named)}))
        if result and result["code"] == "rival_moon" and clue.code != "rival_has_points":
            _add_points_so_far(facts, result)
    for part in (result, told["clue"]):
        if part and view.rules.partners:
            part["pair"] = True
    if not view.is_passing:
        told["theme"] = theme or (clue.theme if clue else told["theme"])
    return told


def no_choice(cards: Cards) -> Explanation:
    return Explanation(
        theme="ducking",
        best=_names(cards),
        other=None,
        is_close=True,
        consequence=None,
        clue=None,
        cards=_names(cards),
    )


def _usual_move(view: View) -> Cards:
    """What a player who goes by rules of thumb would do."""
    bot = Casual(seed=0)
    return in_order(bot.choose_pass(view)) if view.is_passing else (bot.choose_card(view),)


def _tempting(view: View, analysis: "Analysis", best: "TriedMove") -> Cards | None:
    others = [choice for choice in analysis.choices if choice is not best]
    # A learner gains more from a move that is worse than from one that is as good.
    worse = [each for each in others if each.loss.is_clear and each.loss.size >= _TOO_SMALL]
    usual = _usual_move(view)
    if any(usual in choice.equals for choice in worse or others):
        return usual
    return next((choice.cards for choice in worse or others), None)


def _clue_for(
    facts: Facts, best: Cards, other: Cards, result: Consequence | None, theme: Theme | None
) -> Clue | None:
    if result and theme == "score":
        return next(clues.of_totals(facts, result.get("seat")))
    if result and result["code"] in ("own_sun", "rival_sun"):
        return next(clues.of_sun(facts, result.get("seat", facts.view.seat)))
    if facts.sun_is_at_stake:  # The other clues are about points, and none is left.
        return None
    if facts.view.is_passing:
        found = list(clues.of_pass(facts, best, other))
    elif result and theme == "stop_moon":
        found = list(clues.of_rival_moon(facts, best[0], other[0], result["seat"]))
    else:
        found = list(clues.of_card(facts, best[0], other[0]))
    if theme:
        # The usual clues argue for taking less, which is not what a moon or the jack calls for.
        return next((clue for clue in found if clue.theme == theme), None)
    usual = [clue for clue in found if clue.theme not in _THEME_OF.values()]
    code = result["code"] if result else None
    wanted: tuple[Theme, ...] = ("queen",) if code == "queen" else ("ducking", "exit", "counting")
    if result and code == "trick":
        wanted = ("queen", "ducking") if result["other"] >= QUEEN_OF_SPADES.points else ("ducking",)
    return min(usual, key=lambda clue: clue.theme not in wanted, default=None)


def _add_points_so_far(facts: Facts, moon: Consequence) -> None:
    if (points := facts.points[moon["seat"]]) > 1:
        moon["code"], moon["count"] = "threatened_moon", points


def _names(cards: Cards) -> list[str]:
    return list(map(str, cards))
