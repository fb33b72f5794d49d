import numpy as np
import pytest

from hearts.kernel.belief_features import belief_inputs
from hearts.kernel.features import observe
from hearts.kernel.jit import interpreted
from hearts.kernel.views import from_view
from support.deals import SHAPES
from support.kernel_deals import any_positions

ONLY = np.zeros(1, np.int64)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_networks_see_the_same_with_the_hidden_cards_as_with_the_view_alone(shape):
    for view, deals in any_positions(12, shape):
        for describe in (observe, belief_inputs):
            whole, seen = describe(deals, ONLY), describe(from_view(view), ONLY)
            assert all(map(np.array_equal, whole, seen)), view
            assert np.abs(whole[0]).max(initial=0) < 40


@pytest.mark.parametrize("shape", SHAPES)
def test_the_interpreted_kernel_gives_what_the_compiled_one_does(shape):
    for view, _ in any_positions(1, shape):
        with interpreted():
            slow = observe(from_view(view), ONLY)
        for ours, theirs in zip(slow, observe(from_view(view), ONLY), strict=True):
            np.testing.assert_allclose(ours, theirs, atol=1e-6)
