"""Values each card by the policy's doubt of it, and a correction that was learned from search."""

from typing import NamedTuple

import numpy as np

from hearts.kernel.belief_features import belief_inputs
from hearts.kernel.deals import Deals, Floats, Ints, players_in
from hearts.kernel.features import Observed, observe
from hearts.kernel.outlook_features import with_outlook
from hearts.kernel.sparse import Packed, score_options

POINTS_A_DOUBT = 0.09  # What a card loses on average for each logit that it is behind.


class Outlook(NamedTuple):
    """What the corrector reads. `cards` and `starts` are as in `observe`."""

    tables: Floats
    options: Floats
    cards: Ints
    starts: Ints
    doubts: Floats
    hidden: Ints
    """The unplaced cards. The belief read `hidden_rows` of them, and gave the logits `beliefs`."""
    hidden_rows: Floats
    beliefs: Floats


def _outputs(network: Packed, tables: Floats, rows: Floats, starts: Ints, each: int = 1) -> Floats:
    outputs = np.empty((len(rows), each), np.float32)
    score_options(*network, tables, rows, starts, outputs)
    return outputs


def by_policy(policy: Packed, deals: Deals) -> tuple[Observed, Floats]:
    """What the policy sees of each deal, and its logits."""
    observed = tables, options, _, starts = observe(deals, np.arange(len(deals)))
    return observed, _outputs(policy, tables, options, starts)


def outlook(belief: Packed, deals: Deals, observed: Observed, logits: Floats) -> Outlook:
    """For deals that each wait for a card to be played, given what `by_policy` gave."""
    tables, _, cards, starts = observed
    rows, hidden, firsts = belief_inputs(deals, np.arange(len(deals)))
    beliefs = _outputs(belief, tables, rows, firsts, players_in(deals) - 1)
    tables, options, doubts = with_outlook(deals, observed, logits, beliefs, firsts)
    return Outlook(tables, options, cards, starts, doubts, hidden, rows, beliefs)


def card_values(corrector: Packed, seen: Outlook) -> Floats:
    """Each option's value in points, up to a constant for each deal."""
    corrections = _outputs(corrector, seen.tables, seen.options, seen.starts)[:, 0]
    return corrections - POINTS_A_DOUBT * seen.doubts
