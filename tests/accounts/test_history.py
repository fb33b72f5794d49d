import pytest

from hearts import Rules
from hearts.accounts.history import Tally
from hearts.features.players import profiles
from hearts.table import commands as cmd
from support.bank import Game, game_ending

MOON_SEED = 5
IN_ORDER = (70, 80, 90, 100)


def rating(bank, player):
    return bank.read(profiles.profile, player).rating


def quick(bank, people, totals=IN_ORDER):
    """A rated game of one deal. Bots take the last seats."""
    return bank.store(game_ending(people, totals, kind="quick"))


def test_the_figures_add_up_over_games(bank):
    ana = bank.guest()
    games = [bank.store(Game([ana], 3, (60,) * 4, seed).play()).table.game for seed in (3, 4)]
    deals = [deal for game in games for deal in game.deals]
    assert bank.read(profiles.profile, ana).figures == {
        "rated": Tally(),
        "people": Tally(),
        "bots": Tally(
            games=2,
            wins=sum(game.totals[0] == min(game.totals) for game in games),
            deals=len(deals),
            points=sum(game.totals[0] - 60 for game in games),
            queens=sum("QS" in deal.taken[0] for deal in deals),
            moons=sum(deal.scores == (0, 26, 26, 26) for deal in deals),
        ),
    }


def test_a_moon_counts_for_its_shooter(bank):
    people = bank.guests(4)
    assert sum(bank.finish(people, seed=MOON_SEED).table.deal.scores) == 3 * 26
    figures = [bank.read(profiles.profile, who).figures["people"] for who in people]
    assert sorted(figures) == [Tally(1, 0, 1, 26, 0, 0)] * 3 + [Tally(1, 1, 1, 0, 1, 1)]


@pytest.mark.parametrize(
    ("options", "mark"),
    [
        *(({"origin": origin}, origin) for origin in ("take_back", "replay", "daily", "lesson")),
        ({"rules": Rules(passing="none")}, "house_rules"),
    ],
)
def test_a_marked_game_is_listed_but_kept_out_of_the_figures(bank, options, mark):
    ana = bank.guest()
    bank.finish([ana], **options)
    assert [game.mark for game in bank.read(profiles.past_games, ana)] == [mark]
    assert bank.read(profiles.profile, ana).figures["bots"] == Tally()


def test_a_latecomer_is_not_credited_with_a_bot_s_deals(bank):
    ana, ben = bank.guests(2)
    bank.store(Game([ana], 3, (60,) * 4).do(cmd.Sit(ben, 2)).play())
    results = [bank.read(profiles.past_games, who)[0] for who in (ana, ben)]
    assert [(it.section, it.mark) for it in results] == [
        ("people", None),
        ("people", "joined_late"),
    ]


def test_a_move_made_while_the_table_plays_a_deal_out_makes_nobody_late(bank):
    people, game = bank.guests(2), None
    while game is None or game.table.is_finished:
        game = Game(people, 2, (99,) * 4)
        game.play(until=lambda table: table.is_playing_out and table.deciding == [0])
    table = game.table
    game.do(cmd.PlayerMove(people[0], 1, table.trick_number, table.deal.legal_cards(0)[:1]))
    bank.store(game.play())
    assert [bank.read(profiles.past_games, who)[0].mark for who in people] == [None, None]


def test_quick_matches_move_ratings_by_place(bank):
    people = bank.guests(4)
    quick(bank, people)
    values = [rating(bank, who).value for who in people]
    assert values[0] > values[1] > 1500 > values[2] > values[3]
    assert bank.read(profiles.profile, people[0]).rating_history == [1500, values[0]]


def test_bots_places_do_not_count(bank):
    above, below = bank.guests(2), bank.guests(2)
    quick(bank, above, (50, 60, 90, 100))
    quick(bank, below, (90, 100, 50, 60))
    assert [rating(bank, who) for who in above] == [rating(bank, who) for who in below]


def test_other_games_are_unrated(bank):
    ana, ben = bank.guests(2)
    bank.finish([ana, ben], stake=10)
    bank.finish([ana, ben], kind="public")
    bank.finish([ana], kind="quick")
    assert rating(bank, ana) is None


def test_a_leaver_whose_stand_in_wins_takes_the_chips_but_is_rated_last(bank):
    ana, ben = bank.guests(2)
    game = Game([ana, ben], 2, (0, 99, 99, 99), kind="quick", stake=10).leave(ana)
    bank.store(game.play())
    assert bank.balance(ana) == (1030, 0)
    assert rating(bank, ana).value < 1500 == rating(bank, ben).value
