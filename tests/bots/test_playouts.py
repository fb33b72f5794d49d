import numpy as np
import pytest

from hearts.bots.network import Scorer
from hearts.bots.playouts import play_on, players
from hearts.bots.policy import best_cards, by_network, undecided
from hearts.bots.weights import network
from hearts.kernel.deals import STYLES, step
from hearts.kernel.jit import interpreted
from hearts.kernel.random_deals import shuffled
from hearts.kernel.sparse import pack, score_options


def mixed_tables(size):
    deals = shuffled(size, rng := np.random.default_rng(0))
    deals["style"][:, :4] = rng.integers(STYLES, size=(size, 4))
    return deals


@pytest.mark.parametrize("widths", [(128, 96, 64), (160, 48), (7,), (224, 130, 33)])
@pytest.mark.parametrize("features", [5, 64, 203])
def test_the_compiled_layers_give_what_numpy_does_at_any_size(widths, features):
    rng = np.random.default_rng(0)

    def numbers(rows, columns, share=1.0):
        kept = rng.random((rows, columns)) < share
        return (rng.normal(size=kept.shape) * kept / rows**0.5).astype(np.float32)

    trunk = [numbers(*shape) for shape in zip((features, *widths), widths, strict=False)]
    scorer = Scorer(trunk, numbers(11, widths[-1]), [numbers(widths[-1], 20), numbers(20, 1)])
    starts = np.cumsum([0, *rng.integers(1, 5, 70)])
    tables, options = numbers(70, features, 0.3), numbers(starts[-1], 11, 0.2)
    logits = np.empty((len(options), 1), np.float32)
    score_options(*pack(scorer.layers), tables, options, starts, logits)
    np.testing.assert_allclose(logits, scorer.run(tables, options, starts).output, atol=1e-6)


def test_each_seat_plays_as_the_network_of_its_style_does():
    fast, plain = mixed_tables(40), mixed_tables(40)
    assert not len(play_on(players(), fast))
    for which in undecided(plain):
        for part, theirs in zip(("policy", "strangers"), by_network(plain, which), strict=True):
            step(plain, theirs, best_cards(network(part), plain, theirs))
    assert (fast["won"] == plain["won"]).all()


def test_a_playout_stops_at_the_seats_choice_and_goes_on_as_if_it_had_not():
    paused, whole = mixed_tables(300), mixed_tables(300)
    stopped = play_on(players(), paused, 1, 4)
    assert len(stopped) > 280
    assert (paused["turn"][stopped] == 1).all()
    play_on(players(), paused)
    play_on(players(), whole)
    assert (paused["won"] == whole["won"]).all()


def test_playouts_are_the_same_while_the_kernel_is_interpreted():
    slow, fast = mixed_tables(3), mixed_tables(3)
    with interpreted():
        play_on(players(), slow)
    play_on(players(), fast)
    assert (slow["won"] == fast["won"]).all()
