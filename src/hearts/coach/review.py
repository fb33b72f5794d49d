"""The review of a game for one seat, deal by deal, as versioned JSON."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Final

from hearts.coach.explanations import explanation
from hearts.coach.reasons import explain
from hearts.coach.skill import given_away, whole_game, with_skill_and_luck
from hearts.engine.cards import Cards
from hearts.engine.deal import Deal
from hearts.engine.record import Record
from hearts.engine.rules import check_seat
from hearts.engine.view import View, position_line

FORMAT: Final = "hearts-review"
VERSION: Final = 1

ReviewJson = dict[str, Any]


def review_game(
    record: Record, seat: int, on_deal: Callable[[ReviewJson], None] | None = None
) -> ReviewJson:
    """Review every finished deal. `on_deal` is given each review as it is ready."""
    check_seat(seat, record.game.rules)
    deals = []
    for number in range(1, len(record.game.scores) + 1):
        deals.append(review_deal(record, number, seat))
        if on_deal:
            on_deal(deals[-1])
    heading = {"format": FORMAT, "version": VERSION, "seat": seat}
    return {**heading, **whole_game(deals), "deals": deals, "costliest": costliest(deals)}


def review_deal(record: Record, number: int, seat: int) -> ReviewJson:
    """Review one finished deal, counting from 1."""
    check_seat(seat, record.game.rules)
    if not 1 <= number <= len(record.game.scores):
        raise ValueError(f"the record has {len(record.game.scores)} deals, and no deal {number}")
    deal = record.game.deals[number - 1]
    review = {
        "version": VERSION,
        "deal": number,
        "seat": seat,
        "points": deal.scores[seat],
        "decisions": [review_decision(view, cards) for view, cards in decisions_of(deal, seat)],
    }
    return with_skill_and_luck(review, deal.scores)


def review_decision(view: View, played: Cards) -> ReviewJson:
    # Imported here so that the server can read stored reviews without loading Numba.
    from hearts.coach.judgement import counts, judge, verdict

    analysis = judge(view, played)
    fewest, made = analysis.fewest_points, analysis.of(played)
    expected = fewest.forecast.scores[view.seat]
    choices = {
        cards: {
            "cards": _names(cards),
            "expected": round(expected + choice.cost.size, 2),
            "cost": round(choice.cost.size, 2),
            "noise": round(choice.cost.noise, 2),
            "loss": round(choice.loss.size, 2),
            "loss_noise": round(choice.loss.noise, 2),
        }
        for choice in sorted(analysis.choices, key=lambda choice: choice.cost.size)
        for cards in choice.equals
    }
    best = fewest.cards if made.cost.size else played
    advised = analysis.choices[0] if made.loss.size else made
    advice = played if advised is made else advised.cards
    judged: ReviewJson = {
        "trick": 0 if view.is_passing else len(view.plays) // view.rules.players + 1,
        **choices[played],
        "given_away": given_away(view, made.loss.size, made.loss.noise),
        "verdict": verdict(view, made),
        "best": _names(best),
        "reason": {
            key: value and str(value) for key, value in explain(view, best)._asdict().items()
        },
        "best_for_game": _names(advice) if counts(analysis.of(best).loss) else None,
        "advice": _names(advice),
        "choices": [choices.pop(best), *choices.values()],
    }
    if judged["verdict"] not in ("best", "forced") or advice != played:
        # A move that was best for the game is set against the one that takes fewest points.
        judged["why"] = explanation(view, analysis, best if advice == played else played, advice)
        judged["position"] = position_line(view)
    return judged


def review_if_time(view: View, playouts: int, played: Cards) -> ReviewJson | None:
    """For a busy server's bots, which are offered all of a search or none."""
    if not playouts:
        return None
    return {key: value for key, value in review_decision(view, played).items() if key != "choices"}


def costliest(deals: Iterable[ReviewJson]) -> list[ReviewJson]:
    """The three decisions that cost most, leaving out those that were best for the game."""
    costly = [
        {"deal": deal["deal"], **{k: v for k, v in decision.items() if k != "choices"}}
        for deal in deals
        for decision in deal["decisions"]
        if decision["verdict"] in ("fine", "mistake") and decision["cost"]
    ]
    return sorted(costly, key=lambda decision: -decision["cost"])[:3]


def decisions_of(deal: Deal, seat: int) -> Iterator[tuple[View, Cards]]:
    """What the seat saw before each of its moves in a finished deal, and the move."""
    replay = Deal(deal.dealt, deal.direction, deal.rules, deal.view(seat).totals)
    if replay.is_passing:
        yield replay.view(seat), deal.passes[seat]
        for giver in deal.rules.seats:
            replay.pass_cards(giver, deal.passes[giver])
    for player, card in deal.plays:
        if player == seat:
            yield replay.view(seat), (card,)
        replay.play(player, card)


def _names(cards: Cards) -> list[str]:
    return list(map(str, cards))
