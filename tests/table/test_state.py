from hypothesis import given, settings
from hypothesis import strategies as st

from hearts.engine.rules import Rules
from hearts.engine.tricks import scores_points, winning_play
from hearts.table.state import steady_state
from support.simulation import NAMES, Simulation
from support.stored import changes_of


@settings(max_examples=10)
@given(secret=st.text("abc", min_size=1), people=st.integers(1, 4), jack=st.booleans())
def test_the_shortcuts_in_a_state_agree_with_the_cards(secret, people, jack):
    rules = Rules(target=30, jack_of_diamonds=jack)
    game = Simulation(people, 4 - people, secret, rules=rules)
    while not game.table.is_finished:
        game.step()
        deal, state = game.table.deal, game.state()
        tricks = [deal.plays[end - 4 : end] for end in range(4, len(deal.plays) + 1, 4)]
        assert state["takers"] == [winning_play(trick).seat for trick in tricks]
        assert state["taken"] == [
            [c for c in pile if scores_points(c, rules)] for pile in deal.taken
        ]
    for change in changes_of(game):
        if change.is_plain_move and not change.after.deal.is_over:
            assert steady_state(change.after, NAMES) == steady_state(change.before, NAMES)
