"""Ratings follow strength, and cannot be farmed."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hearts.accounts import history, moderation, ratings
from hearts.accounts.login import Accounts
from hearts.accounts.rating_formula import MOST_FROM_ONE, NEWCOMER, Skill
from hearts.features.players import profiles
from hearts.table.table import Seat
from support.bank import NEAR_THE_END, Game, game_ending
from support.rating_site import DAY, SCHEMES, RatingSite, farmed, ten_people

ESTABLISHED = Skill(1500, 60, 10, tuple("wxyz"))


def rating(bank, player):
    return bank.read(profiles.profile, player).rating


def listed(bank):
    return [leader.player.id for leader in bank.read(profiles.leaderboard)]


def sign_up(bank, player):
    bank.run(Accounts(bank.database).sign_up(player, player, "long enough"))


def test_coming_last_to_guests_who_sit_and_leave_gains_nothing(bank):
    sign_up(bank, farmer := bank.guest())
    for _ in range(20):
        guests = bank.guests(3)
        game = bank.store(game_ending([farmer, *guests], (104, 50, 60, 70), guests, kind="quick"))
        assert bank.read(history.rating_moved, farmer, game.id) == (1500, 0, ("only_stand_ins",))
    assert rating(bank, farmer) == (1500, True, 20, 0, 0)
    assert listed(bank) == []
    assert all(rating(bank, guest).value < 1450 for guest in guests)


@pytest.mark.parametrize(("own", "is_bot"), [(0, True), (49, True), (50, False), (100, False)])
def test_under_half_of_one_s_own_decisions_is_a_bot_s_seat(own, is_bot):
    assert Seat("ana", decisions=100, own_decisions=own).mostly_bot == is_bot


@given(
    st.lists(st.integers(0, 3), min_size=2, max_size=4), st.sampled_from([NEWCOMER, ESTABLISHED])
)
def test_among_equals_a_better_place_is_never_worth_less(places, skill):
    totals, site = dict(zip("abcd", places, strict=False)), RatingSite()
    site.skills.update(dict.fromkeys(totals, skill))
    site.rate(totals)
    for one, total in totals.items():
        assert site.skills[one].sigma < skill.sigma
        for other, other_total in totals.items():
            lead = round(site.gain(one) - site.gain(other), 6)
            assert (lead > 0, lead == 0) == (total < other_total, total == other_total)


@given(st.permutations("abcd"), st.sets(st.sampled_from("abcd"), min_size=1))
def test_a_leaver_always_loses_and_is_to_the_others_as_if_never_there(order, leavers):
    site, without = RatingSite(), RatingSite()
    site.finish(*order, mostly_bot=leavers)
    without.finish(*(stayed := [each for each in order if each not in leavers]))
    assert all(site.gain(each) < 0 for each in leavers)
    assert [site.skills[each] for each in stayed] == [without.skills[each] for each in stayed]


def test_the_same_opponent_counts_for_less_and_the_notes_say_why():
    site = RatingSite()
    site.skills.update(dict.fromkeys("ab", ESTABLISHED))
    notes, gains = [], []
    for _ in range(5):
        notes.append(site.finish("a", "b")["a"])
        gains.append(site.gain("a") - sum(gains))
    assert gains == sorted(gains, reverse=True)
    assert notes[-1] == ["repeated"]
    site.now += 90 * DAY
    assert site.finish("a", "b", "c", "d", mostly_bot="d")["a"] == [
        "stand_ins",
        "limit",
        "newcomers",
    ]


def test_nobody_is_worth_more_than_the_limit_even_to_one_who_has_met_many():
    site = RatingSite()
    site.skills.update(dict.fromkeys(["a", *range(20)], ESTABLISHED))
    for other in range(20):
        site.rate({"a": 0, other: 0})
    for _ in range(200):
        site.finish("a", 0)
        site.now += 30 * DAY
    assert 0.9 * MOST_FROM_ONE < site.gain("a") <= MOST_FROM_ONE


@pytest.mark.parametrize("seed", range(3))
def test_ten_people_all_reach_the_leaderboard_in_about_their_order_of_strength(seed):
    weeks, correlation, best = ten_people(seed, weeks=13)
    assert weeks <= 6
    assert correlation > 0.8
    assert best > max(farmed(scheme, 100, days_between=1) for scheme in SCHEMES)


def test_the_leaderboard_needs_an_account_ten_games_four_opponents_and_no_ban(bank):
    early, late, *others = bank.guests(5)
    sign_up(bank, early)
    for number in range(1, 11):
        bank.finish([early, late, *others[:2]], kind="quick")
        assert rating(bank, early).provisional == (number < 10)
    assert (listed(bank), rating(bank, early)[1:]) == ([], (False, 10, 10, 3))
    bank.finish([early, late, others[2]], kind="quick")
    assert listed(bank) == [early]
    sign_up(bank, late)
    bank.write(moderation.set_banned, early, True)
    assert listed(bank) == [late]
    bank.write(moderation.set_banned, early, False)
    assert set(listed(bank)) == {early, late}


def test_a_rating_and_a_place_from_the_released_formula_stand(bank):
    sign_up(bank, ana := bank.guest())
    bank.sql(
        "INSERT INTO ratings (player_id, mu, sigma, games, opponents, listed)"
        f" VALUES ('{ana}', 1710.5, 90, 4, 'a b c d e f g h i j', TRUE)"
    )
    bank.store(Game([ana, ben := bank.guest()], 2, NEAR_THE_END, kind="quick").leave(ben).play())
    assert bank.read(ratings.of_player, ana) == (1710.5, 90, 5, tuple("abcdefghij"), 1)
    assert (ana in listed(bank), bank.differences()) == (True, [])
