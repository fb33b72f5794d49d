"""All that a browser, which knows no rules, needs to draw a moment of a deal and go on."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel

from hearts.engine.cards import Cards, in_order
from hearts.engine.rules import Direction
from hearts.engine.tricks import Play, cards_taken, points_taken, pooled, score, winning_play
from hearts.features.analysis.position import Deduction, KnownDeal, deduce
from hearts.features.analysis.wording import sentence
from hearts.lab.arena.protocol import write_request
from hearts.web.explaining import the_face
from hearts.web.i18n import translate

MomentStage = Literal["passing", "receiving", "opening", "choosing", "waiting", "over"]


class LaidCard(BaseModel):
    seat: int
    card: str


class DealSoFar(BaseModel):
    """The fields of the position's line."""

    seat: int
    direction: Direction
    dealt: list[str]
    passed: list[str]
    received: list[str]
    plays: list[LaidCard]
    totals: list[int]
    rules: dict[str, bool | int | str]


class Moment(BaseModel):
    position: str
    deal: DealSoFar
    stage: MomentStage
    turn: int | None
    prompt: str
    hand: list[str]
    possible: list[str]
    """The cards that may come next."""
    counts: list[int]
    points: list[int]
    """Partners both have their pair's."""
    trick: list[LaidCard]
    """The one in progress, or else the last."""
    winning: int | None


def moment_of(deal: KnownDeal, language: str, names: Sequence[str]) -> Moment:
    known, view = deduce(deal), deal.view()
    stage, possible = _stage(known, view.legal)
    rules = deal.rules
    trick = deal.plays[(len(deal.plays) - 1) // rules.players * rules.players :]
    taken = cards_taken(deal.plays, rules)
    points = [points_taken(cards, rules) for cards in pooled(taken, rules)]
    fields: dict[str, Any] = {name: getattr(deal, name) for name in DealSoFar.model_fields}
    return Moment(
        position=write_request(view),
        deal=DealSoFar(**fields | {"plays": _laid(deal.plays), "rules": deal.rules.to_dict()}),
        stage=stage,
        turn=known.turn if stage in ("choosing", "waiting") else None,
        prompt=sentence(_prompt(language, names, known, stage)),
        hand=list(view.hand),
        possible=list(possible),
        counts=[known.room.get(seat, len(view.hand)) for seat in rules.seats],
        points=list(score(taken, rules, deal.totals)) if stage == "over" else points,
        trick=_laid(trick),
        winning=winning_play(trick).seat if trick else None,
    )


def _stage(known: Deduction, legal: Cards) -> tuple[MomentStage, Cards]:
    deal, turn = known.deal, known.turn
    if legal:
        return "passing" if deal.is_passing else "choosing", legal
    if deal.is_passing:
        return "receiving", in_order(known.unseen - set(deal.passed))
    if turn is None:
        return "opening", (known.first_card,)
    if not known.may_hold[turn]:
        return "over", ()
    return "waiting", in_order(known.may_hold[turn]) if deal.plays else (known.first_card,)


def _prompt(language: str, names: Sequence[str], known: Deduction, stage: MomentStage) -> str:
    leads, trick = not len(known.plays) % known.players, known.trick
    name = names[known.deal.giver if stage == "receiving" else known.turn or 0]
    match stage:
        case "passing":
            return translate(language, "Tap the three cards that you pass.")
        case "receiving":
            return translate(language, "Which three cards does %(name)s pass you?", name=name)
        case "opening":
            return translate(
                language, "Who leads %(card)s?", card=the_face(language, known.first_card)
            )
        case "choosing" if leads:
            return translate(language, "Trick %(trick)s: you lead.", trick=trick)
        case "choosing":
            return translate(language, "Trick %(trick)s: your turn.", trick=trick)
        case "waiting" if leads:
            return translate(
                language, "Trick %(trick)s: what does %(name)s lead?", trick=trick, name=name
            )
        case "waiting":
            return translate(
                language, "Trick %(trick)s: what does %(name)s play?", trick=trick, name=name
            )
        case "over":
            return translate(language, "The deal is over.")


def _laid(plays: Sequence[Play]) -> list[LaidCard]:
    return [LaidCard(seat=seat, card=card) for seat, card in plays]
