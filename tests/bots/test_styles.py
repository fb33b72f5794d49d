import numpy as np
import pytest

from hearts.bots import weights as files
from hearts.bots.belief import Guesser, judge_styles
from hearts.kernel.deals import FIRST_STRANGER, STYLES
from hearts.kernel.random_deals import shuffled
from hearts.kernel.views import from_view
from hearts.lab.training.selfplay import sample_positions
from support.kernel_deals import any_positions

WEIGHTS = files.load(files.SHIPPED)


def test_the_judgement_reads_neither_hidden_cards_nor_the_true_styles():
    for view, deals in any_positions(3):
        whole = deals.copy()
        whole["style"][0, np.arange(5) != view.seat] = STYLES - 1
        seen = from_view(view)
        np.testing.assert_equal(*(judge_styles(WEIGHTS["styles"], d)[0] for d in (whole, seen)))


def test_rivals_get_styles_by_their_chances_and_the_seat_keeps_its_own():
    view, _ = list(any_positions(1))[30]
    worlds = Guesser(WEIGHTS, from_view(view), np.random.default_rng(0)).draw(5000)
    assert not worlds["style"][:, view.seat].any()
    for place, chances in enumerate(judge_styles(WEIGHTS["styles"], worlds[:1])[0][0], 1):
        drawn = np.bincount(worlds["style"][:, (view.seat + place) % 4], minlength=STYLES)
        assert drawn / len(worlds) == pytest.approx(chances, abs=0.03)


def test_strangers_are_told_from_the_policy_by_how_they_play():
    def strangeness(style):
        deals = shuffled(300, rng := np.random.default_rng(0))
        deals["style"][:, 1:] = style
        seen = sample_positions(WEIGHTS, deals, rng)
        chances = judge_styles(WEIGHTS["styles"], seen[seen["turn"] == 0])[0]
        return chances[..., FIRST_STRANGER:].sum(axis=2).mean()

    assert strangeness(STYLES - 1) > strangeness(0) + 0.05
