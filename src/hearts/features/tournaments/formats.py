"""The tables that tournaments are played at, and where their cards come from."""

import hmac
from collections.abc import Sequence
from dataclasses import replace
from typing import Final

from hearts.engine.cards import Cards
from hearts.engine.deal import Deal
from hearts.engine.rules import Rules
from hearts.engine.shuffle import shuffled_hands
from hearts.features.tournaments.storage import StoredGame, StoredTournament
from hearts.table import commands as cmd
from hearts.table.formats import Format
from hearts.table.options import Options
from hearts.web.i18n import N_

OWN_SEAT: Final = 0
"""Where everyone sits who plays at their own pace."""
BOT_SEED: Final = 0
_OUT_OF_REACH: Final = 500


def _same_hands(
    secret: str, _randomness: Sequence[str], deal: int, rules: Rules
) -> Sequence[Cards]:
    """No two tables may have one secret, so those of a round share only its first part."""
    return shuffled_hands(secret.partition(":")[0], (), deal, rules)


PLAIN: Final = Format(
    origin="tournament",
    name=N_("Tournament"),
    script="tournaments/table.js",
    directed=True,
    hints=False,
    take_backs=False,
    latecomers=False,
    counted=False,
)
DUPLICATE: Final = replace(
    PLAIN, origin="duplicate", sealed=True, hands=_same_hands, shuffled=False, bot_seed=BOT_SEED
)
OWN_PACE: Final = replace(DUPLICATE, origin="own_pace", directed=False)
FORMATS: Final = (PLAIN, DUPLICATE, OWN_PACE)


def table_options(tournament: StoredTournament) -> Options:
    chosen = tournament.options
    format = OWN_PACE if not tournament.is_live else DUPLICATE if tournament.duplicate else PLAIN
    rules = replace(chosen.rules, target=_OUT_OF_REACH, play_off_ties=False)
    return replace(chosen.with_format(format), rules=rules, deals=tournament.deals)


def opening(tournament: StoredTournament, game: StoredGame, people: Sequence[cmd.Sit]) -> cmd.Open:
    """`people` are in seat order, and bots take the other seats."""
    options, taken = table_options(tournament), {each.seat for each in people}
    bots = {seat: options.level for seat in options.rules.seats if seat not in taken}
    return cmd.Open(options, _secret(tournament, game), people[0], bots, company=people[1:])


def shared_deal(tournament: StoredTournament, game: StoredGame, number: int) -> Deal:
    """A deal of the game's round, not yet begun."""
    rules = table_options(tournament).rules
    hands = _same_hands(_secret(tournament, game), (), number, rules)
    return Deal(hands, rules.direction(number), rules)


def _secret(tournament: StoredTournament, game: StoredGame) -> str:
    """A plain game's record reveals its secret, which tells nothing of any other."""
    purpose = f"round {game.round}" if tournament.shares_deals else f"table {game.table_id}"
    secret = hmac.digest(tournament.secret.encode(), purpose.encode(), "sha256").hex()
    return f"{secret}:{game.number}" if tournament.shares_deals else secret
