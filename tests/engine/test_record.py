import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hearts import Game, Record, RecordError, Rules
from support.deals import any_games, house_rules, play_out

VERSION_1 = Path(__file__).with_name("record-v1.json")


def finished(rules=None, seed=0):
    game, rng = Game(rules or Rules(target=30), seed), random.Random(seed)
    while not game.is_over:
        play_out(game.next_deal(), rng)
    return game


@settings(max_examples=30)
@given(house_rules, st.integers(0, 1000))
def test_a_record_replays_to_the_same_scores(rules, seed):
    game = finished(rules, seed)
    replayed = Record.from_json(Record(game).to_json()).game
    assert (replayed.scores, replayed.winners) == (game.scores, game.winners)


@settings(max_examples=60)
@given(any_games)
def test_any_game_reopens_from_a_version_1_record(game):
    written = Record(game).to_dict()
    reopened = Record.from_json(json.dumps(written))
    assert written["version"] == 1
    assert reopened.to_dict() == written
    assert (reopened.game.scores, reopened.game.winners) == (game.scores, game.winners)


def test_a_game_that_passed_as_it_was_told_is_marked_as_set_and_opens_unmarked_too():
    game = Game(seed=1)
    play_out(game.next_deal(direction="none"), random.Random(1))
    written = Record(game).to_dict()
    assert written["set_deals"]
    assert Record.from_dict({**written, "set_deals": False}).game.totals == game.totals
    shuffle = {"commitment": "", "randomness": []}
    with pytest.raises(RecordError, match="the pass goes left, not none"):
        Record.from_dict({**written, "set_deals": False, "shuffle": shuffle})


def test_a_version_1_record_keeps_opening():
    stored = json.loads(VERSION_1.read_text())
    assert Record.from_json(VERSION_1.read_bytes()).to_dict() == stored


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_record_survives_an_editor(encoding):
    text = json.dumps(Record(finished()).to_dict(), indent="\t").replace("\n", "\r\n")
    text = text.replace('"TH"', '"10h"').replace('"left"', '"Left"')
    assert Record.from_json(text.encode(encoding)).game.totals == finished().totals


def test_the_deal_in_play_is_left_out():
    game = Game()
    game.next_deal()
    assert Record(game).to_dict()["deals"] == []


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda r: r.update(version=3), "version 3"),
        (lambda r: r.pop("deals"), '"deals" is missing'),
        (lambda r: r["rules"].update(target=0), "target must be"),
        (lambda r: r["deals"][1]["plays"].reverse(), "deal 2, trick 1, move 1: "),
        (lambda r: r["deals"][1]["plays"].__setitem__(5, "XX"), "deal 2, trick 2, move 6: 'XX'"),
        (lambda r: r["deals"][1]["plays"].pop(), "deal 2: it stops after move 51"),
        (lambda r: r["deals"][0]["passes"][2].pop(), "deal 1, pass of seat 2"),
        (lambda r: r["deals"][0].update(direction="across"), "deal 1: the pass goes left"),
        (lambda r: r["deals"][0].update(scores=[26, 0, 0, 0]), "deal 1: the scores are"),
        (lambda r: r.update(totals=[0, 0, 0, 0]), "the totals are"),
    ],
)
def test_damage_is_named_with_its_place(damage, cause):
    record = Record(finished()).to_dict()
    damage(record)
    with pytest.raises(RecordError, match=cause):
        Record.from_dict(record)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("", "not valid JSON"), (b"\xff\x00\x01", "not valid JSON"), ("[]", "not a game record"),
     ("[" * 100_000, "nested too deeply"), (" " * 3_000_000, "at most")],
    ids=["empty", "binary", "list", "deep", "huge"],
)  # fmt: skip
def test_other_files_are_refused(text, cause):
    with pytest.raises(RecordError, match=cause):
        Record.from_json(text)


def places_in(value):
    items = value.items() if isinstance(value, dict) else enumerate(value)
    for key, inner in items:
        yield value, key
        if isinstance(inner, dict | list):
            yield from places_in(inner)


@given(st.integers(0, 10_000), st.sampled_from([None, 1.5, -1, True, "x", [], {}, [[]], [None]]))
def test_any_wrong_value_gives_a_record_error_or_the_same_game(place, junk):
    record = json.loads(VERSION_1.read_text())
    totals, spots = tuple(record["totals"]), list(places_in(record))
    holder, key = spots[place % len(spots)]
    holder[key] = junk
    try:
        game = Record.from_dict(record).game
    except RecordError:
        return
    assert game.totals == totals
