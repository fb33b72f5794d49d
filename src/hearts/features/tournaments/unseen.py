"""Bots that play a duplicate round's deals out of sight, so that there are others to compare."""

import asyncio
from random import Random
from typing import Final

from hearts.engine.cards import Cards
from hearts.engine.deal import Deal
from hearts.engine.view import View
from hearts.features.tournaments.formats import BOT_SEED, OWN_SEAT, shared_deal
from hearts.features.tournaments.storage import StoredGame, StoredTournament
from hearts.live.thinking.pool import BotPool

_VARIED_SHARE: Final = 0.1


def variation(view: View, number: int) -> Cards | None:
    """Now and then, a card that scores nothing in place of the bot's own choice.

    The bots leave nothing to chance, so their tables would otherwise all be one table.
    """
    lots = Random(f"{number} {view.seat} {view.hand} {len(view.plays)}")
    harmless = [card for card in view.legal if not card.points]
    if view.is_passing or not harmless or lots.random() >= _VARIED_SHARE:
        return None
    return (lots.choice(harmless),)


async def play(bots: BotPool, tournament: StoredTournament, game: StoredGame) -> list[Deal]:
    """The same moves each time, so that any node may do it, and do it again after a crash."""

    async def choose(deal: Deal, seat: int) -> Cards:
        await asyncio.sleep(0)  # A simple bot never waits, and people's moves must get their turn.
        view = deal.view(seat)
        is_compared = tournament.is_live or seat == OWN_SEAT
        varied = variation(view, game.number) if is_compared else None
        return varied or await bots.choose(tournament.options.level, view, game.table_id, BOT_SEED)

    deals = [shared_deal(tournament, game, number + 1) for number in range(tournament.deals)]
    for deal in deals:
        for seat in deal.rules.seats if deal.is_passing else ():
            deal.pass_cards(seat, await choose(deal, seat))
        while (turn := deal.turn) is not None:
            deal.play(turn, (await choose(deal, turn))[0])
    return deals
