import asyncio
import math
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts import Game, Rules
from hearts.live.thinking.shares import WINDOW_SECONDS, Shares, fair_level
from hearts.live.thinking.turns import Turns
from hearts.live.thinking.worker import pack, unpack


@given(st.lists(st.integers(0, 50), max_size=12), st.floats(0, 300))
def test_the_fair_level_shares_out_all_of_the_supply_or_meets_every_demand(demands, supply):
    level = fair_level(demands, supply)
    assert sum(min(each, level) for each in demands) == pytest.approx(min(supply, sum(demands)))
    assert (level == math.inf) == (sum(demands) <= supply)


def shares_after(hints, masters, cores=math.inf):
    """Of a worker that has time for 70 whole searches in a window."""
    shares = Shares(cores)
    shares.note_search(share=1, seconds=0.05)
    for purpose, demands in (("hint", hints), ("master", masters)):
        for asker, count in demands.items():
            for _ in range(count):
                shares.note_request(purpose, asker, now=0)
    return shares


def test_one_address_that_floods_hints_thins_only_its_own():
    shares = shares_after({"flood": 400, "ana": 1}, dict.fromkeys("abcde", 5))
    assert shares.share("master", "a", 1, now=0) == shares.share("hint", "ana", 1, now=0) == 1
    assert shares.share("hint", "flood", 1, now=0) == pytest.approx((70 - 25 - 1) / 400)
    assert shares.share("hint", "flood", 1, now=WINDOW_SECONDS + 1) == 1


def test_a_hundred_master_tables_leave_hints_their_half():
    shares = shares_after(dict.fromkeys(range(35), 1), dict.fromkeys(range(100), 5))
    assert shares.share("hint", 0, 1, now=0) == 1
    assert shares.share("master", 0, 1, now=0) == pytest.approx(35 / 500)
    assert shares.share("master", 0, 2, now=0) == pytest.approx(105 / 500)


@pytest.mark.parametrize(("load", "searches"), [(0.1, 70), (0.6, 40), (1, 25)])
def test_search_gives_way_to_busy_tables_on_two_cores_but_never_stops(load, searches):
    shares = shares_after({}, dict.fromkeys(range(100), 5), cores=2)
    shares.load = load
    assert shares.share("master", 0, 1, now=0) == pytest.approx(searches / 500)


def test_a_lone_table_is_never_thinned_however_fast_it_plays():
    assert shares_after({}, {"instant": 1000}).share("master", "instant", 1, now=0) == 1


def test_askers_take_turns_and_one_who_gives_up_loses_no_worker():
    async def scene():
        turns, served = Turns(), []

        async def ask(asker, patience=60):
            if worker := await turns.take(asker, patience):
                served.append(asker)
                turns.give(worker)

        asking = [asyncio.create_task(ask(asker)) for asker in "gaaabbc"]
        await ask("impatient", 0)
        turns.give("worker")
        asking[0].cancel()
        await asyncio.gather(*asking, return_exceptions=True)
        return "".join(served), await turns.take("last", 0)

    assert asyncio.run(scene()) == ("abcaba", "worker")


@given(st.integers(0, 99), st.integers(0, 51), st.booleans())
def test_a_view_reaches_the_bots_process_unchanged(seed, moves, jack):
    deal = Game(Rules(jack_of_diamonds=jack), seed, totals=(0, 26, -10, 99)).next_deal()
    for _ in range(moves):
        if deal.is_passing:
            seat = deal.passes.index(())
            deal.pass_cards(seat, deal.hands[seat][:3])
        else:
            deal.play(deal.turn, deal.legal_cards(deal.turn)[-1])
    view = deal.view(seed % 4)
    assert unpack(pickle.loads(pickle.dumps(pack(view)))) == view
