"""Plays a few guessed worlds a trick or two on, in one compiled call.

For so few worlds, a call from Python at each move would take longer than the networks do.
"""

import numpy as np

from hearts.kernel.critic_features import critic_features, describe_open_hands
from hearts.kernel.deals import Deals, Floats, Ints, move, players_in, skip_forced, sun_is_at_stake
from hearts.kernel.features import observe
from hearts.kernel.jit import compiled
from hearts.kernel.payout import gain, payout_now
from hearts.kernel.scoring import all_scores
from hearts.kernel.sparse import run_layers, score_options


@compiled
def gains_ahead(
    worlds: Deals,
    cards: Ints,
    choices: int,
    policy: Floats,
    policy_layout: Ints,
    critic: Floats,
    critic_layout: Ints,
    points_a_unit: float,
) -> Floats:
    """By card and world: what the seat on turn gains by it, when the policy plays on for all.

    If the seat has more than `choices` further choices to make, the critic judges the next.
    It knows nothing of the sun, so a deal with one at stake is played to its end.
    """
    seat, size = worlds[0].turn, len(cards) * len(worlds)
    deals, which = np.empty(size, worlds.dtype), np.empty(size, np.int64)
    left, gains = np.empty(size, np.int64), np.empty((len(cards), len(worlds)), np.float32)
    for index in range(size):
        deals[index] = worlds[index % len(worlds)]
        move(deals[index], cards[index // len(worlds)])
        which[index], left[index] = index, choices
    rows, going = np.zeros((size, critic_features(players_in(worlds))), np.float32), size
    while going:
        waiting, going = skip_forced(deals, which[:going]), 0
        tables, options, legal, starts = observe(deals, which[:waiting])
        logits = np.empty((len(legal), 1), np.float32)
        score_options(policy, policy_layout, tables, options, starts, logits)
        for index in range(waiting):
            number, best = which[index], starts[index]
            left[number] -= deals[number].turn == seat and not sun_is_at_stake(deals[number])
            if left[number] < 0:
                for column in range(tables.shape[1]):
                    rows[number, column] = tables[index, column]
                describe_open_hands(deals[number], rows[number])
                continue
            for row in range(best + 1, starts[index + 1]):
                best = row if logits[row, 0] > logits[best, 0] else best
            move(deals[number], legal[best])
            which[going] = number
            going += 1
    judged, before = run_layers(critic, critic_layout, rows), payout_now(worlds[0], seat)
    for index in range(size):
        deal, value = deals[index], judged[index, 0] * points_a_unit
        if left[index] >= 0:
            value = gain(deal, seat, all_scores(deal, seat, deal.trick & 0), before)
        gains[index // len(worlds), index % len(worlds)] = value
    return gains
