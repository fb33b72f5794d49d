from collections import Counter
from itertools import combinations

import pytest

from hearts import Record, Rules
from hearts.lab.arena.duplicate import Match
from hearts.lab.arena.runner import run_match

BOTS = ("easy:seed=1", "casual", "random:seed=1")


def saved(folder):
    return {path.stem: Record.from_json(path.read_bytes()) for path in folder.iterdir()}


def test_a_league_is_every_pairs_match_on_the_same_cards():
    league = run_match(Match(BOTS, 4), jobs=1).to_dict()
    margins = {pair["bots"]: pair["margin"]["mean"] for pair in league["pairs"]}
    assert list(margins) == [(0, 1), (0, 2), (1, 2)]
    for (first, second), margin in margins.items():
        assert margin == run_match(Match((BOTS[first], BOTS[second]), 4), jobs=1).margin.mean
    overall = [bot["margin"]["mean"] for bot in league["bots"]]
    assert overall[1] == pytest.approx((margins[1, 2] - margins[0, 1]) / 2)
    assert sum(overall) == pytest.approx(0)


@pytest.mark.parametrize(("seatings", "sides"), [(2, {2}), (6, {2}), (14, {1, 2, 3})])
def test_the_margin_over_the_seatings_is_that_of_the_saved_games(tmp_path, seatings, sides):
    results = run_match(Match(BOTS[:2], 2, seatings=seatings, records=tmp_path), jobs=1)
    records, points = saved(tmp_path), Counter()
    assert len(records) == 2 * seatings
    assert {name.count("A") for name in records} == sides
    for record in records.values():
        for player, total in zip(record.players, record.game.totals, strict=True):
            points[player.bot] += total
    hands = 2 * len(records)
    assert results.margin.mean == pytest.approx((points[BOTS[1]] - points[BOTS[0]]) / hands)


def test_in_six_seatings_it_makes_no_difference_which_rival_gets_the_points():
    tables = Match(BOTS[:2], seatings=6).tables(0, 1)
    shared = Counter(sum(t[a] == t[b] for t in tables) for a, b in combinations(range(4), 2))
    assert shared == {2: 6}


def test_a_position_that_several_seatings_reach_is_asked_about_once():
    results = run_match(Match(("casual", "casual"), 2, seatings=14), jobs=1)
    once = run_match(Match(("casual", "casual"), 2), jobs=1)
    assert results.to_dict()["bots"][0]["decisions"] == once.to_dict()["bots"][0]["decisions"]


def test_whole_games_in_all_seatings_share_out_the_wins_and_the_stakes():
    match = Match(BOTS[1:], 1, True, Rules(target=20), seatings=14)
    first, second = run_match(match, jobs=1).to_dict()["bots"]
    assert first["win_rate"] + second["win_rate"] == pytest.approx(1)
    assert first["payout"]["mean"] == -second["payout"]["mean"] > 0


def test_the_worst_deals_lead_to_the_seat_that_took_most(tmp_path):
    results = run_match(Match(BOTS[:2], 12, records=tmp_path), jobs=1)
    margins = sorted((theirs.points - ours.points) / 4 for ours, theirs in results.outcomes)
    worst = results.to_dict(worst=3)["bots"][0]["worst"]
    assert [loss["margin"] for loss in worst] == margins[:3]
    for loss in worst:
        record = Record.from_json((tmp_path / loss["record"]).read_bytes())
        assert record.players[loss["seat"]].bot == BOTS[0]
        assert record.game.totals[loss["seat"]] >= -loss["margin"]
    assert len(results.to_dict(worst=99)["bots"][0]["worst"]) == sum(m < 0 for m in margins)


def test_a_record_that_cannot_be_saved_stops_the_match(tmp_path):
    (tmp_path / "2-ABAB.json").mkdir()
    results = run_match(Match(BOTS[:2], 3, records=tmp_path), jobs=1)
    assert len(results.outcomes) == 1
    assert results.stopped.startswith("deal 2: cannot save")
