import asyncio
import json
import random
from types import SimpleNamespace

import pytest

from hearts import Deal, Game, Rules
from hearts.engine.cards import DECK
from hearts.engine.record import Player as Named
from hearts.engine.record import Record
from hearts.features.analysis import analyst
from hearts.lab.arena.protocol import read_request, write_request
from hearts.table.refusal import Refusal
from support.clients import Player, http_client, play, refused
from support.deals import play_out

DEALT = "2C,5C,KC,4D,QD,2H,6H,9H,KH,4S,5S,KS,AS"
# The last to play, with the queen on the table: the 4♠ and 5♠ duck her, the K♠ and A♠ take her.
QUEEN = f"PLAY 0 none {DEALT} - - 0:2C,1:AC,2:3C,3:4C,1:2S,2:QS,3:3S"
IN_PLAY = (403, "hand_in_play")


def ask(http, position, path="/api/analysis", language="en", **more):
    return http.post(
        path, json={"position": position, **more}, headers={"Accept-Language": language}
    )


@pytest.fixture
def stranger(server):
    with http_client(server.url) as http:
        yield http


def test_every_legal_card_is_valued_and_explained_best_first(stranger):
    answer = ask(stranger, QUEEN).json()
    ducks, takes = answer["choices"][:2], answer["choices"][2:]
    assert sorted(card for each in ducks for card in each["cards"]) == ["4S", "5S"]
    assert sorted(card for each in takes for card in each["cards"]) == ["AS", "KS"]
    assert [(each["cost"], each["noise"]) for each in ducks] == [(0, 0)] * 2
    for taking in takes:
        assert taking["cost"] > taking["noise"] > 0
        assert taking["expected"] > ducks[0]["expected"] + 5
        assert taking["cards"][0] in taking["mentions"]
        assert "♠" in taking["explanation"]
    assert answer["explanation"] == ducks[0]["explanation"]
    spanish = ask(stranger, QUEEN.lower(), language="es").json()
    assert spanish["explanation"] != answer["explanation"]
    assert [each["cost"] for each in spanish["choices"]] == [e["cost"] for e in answer["choices"]]


def test_a_pass_of_ones_own_is_valued_with_the_likely_ones(stranger):
    line = f"PASS 1 left {DEALT}"
    choices = ask(stranger, line, cards=["5s", "2H", "4S"]).json()["choices"]
    assert ["2H", "4S", "5S"] in [each["cards"] for each in choices[1:]]
    assert [each["cost"] for each in choices] == sorted(each["cost"] for each in choices)
    assert ask(stranger, line, cards=["QS", "2H", "4S"]).json()["card"] == "QS"


def test_an_impossible_position_says_why_and_where_it_was_last_possible(stranger):
    line = f"PLAY 0 none {DEALT} - - 0:2C,1:AC,2:2D,3:4C,1:6C"
    answer = ask(stranger, f"{line},2:7C,3:8C", language="es", names=["", "", "Ciro", ""])
    assert refused(answer) == (422, "bad_position")
    body = answer.json()
    assert (body["card"], body["rule"]) == ("7C", "later_must_follow_suit")
    assert "Ciro no puede tener el 7♣ en la baza 2" in body["message"]
    board = ask(stranger, body["before"], "/api/analysis/board").json()
    assert board["prompt"] == "Trick 2: what does the player across play?"
    assert {card[1] for card in board["possible"]} == set("DHS")
    further = ask(stranger, line, "/api/analysis/board", play_on=True).json()
    assert (further["stage"], further["possible"]) == ("choosing", ["5C", "KC"])


def test_the_hand_held_at_a_table_without_hints_is_refused_however_it_is_written(new_player):
    ana, bea = new_player(), new_player()
    table = ana.open(bots=2)
    bea.sit(table)
    for _ in range(11):  # More than a player's list of tables shows.
        ana.open(bots=3)
    dealt = ana.wait_for_turn(table)["hand"]
    for line in (
        f"PASS 0 left {','.join(dealt)}",
        f"pass 3 across {','.join(reversed(dealt)).lower()} totals=1,2,3,4 rules=target:50",
    ):
        assert refused(ask(ana.http, line)) == IN_PLAY
    assert ask(ana.http, QUEEN).status_code == 200

    state = play(table, ana, bea, until=lambda state: state["trick"] == 3 and state["legal"])
    # The same cards in hand, after two made-up tricks that have nothing to do with the table's.
    for seed in range(200):
        if line := made_up_line(state["hand"], random.Random(seed)):
            break
    assert read_request(line).hand == tuple(state["hand"])
    assert refused(ask(ana.http, line)) == IN_PLAY
    assert refused(ask(ana.http, f"PASS 0 left {','.join(dealt)}")) == IN_PLAY
    assert ask(bea.http, line).status_code == 200, "a refusal must not tell others her hand"
    play(table, ana, bea, until=lambda state: state["deal"] == 2)
    assert ask(ana.http, line).status_code == 200


def made_up_line(hand, rng):
    rest = rng.sample([card for card in DECK if card not in hand], 41)
    deal = Deal([rest[:13], rest[13:26], [*hand, *rest[39:]], rest[26:39]], "none")
    while len(deal.plays) < 8 or deal.turn != 2:
        if not (cards := [card for card in deal.legal_cards(deal.turn) if card not in hand]):
            return None
        deal.play(deal.turn, cards[0])
    return write_request(deal.view(2))


def test_a_stake_or_the_daily_deal_refuses_and_a_table_with_hints_does_not(new_player):
    player = new_player()
    daily = player.call("POST", "/api/daily")["id"]
    staked, practice = player.open(bots=3, stake=10, pace="slow"), player.open(bots=3)
    answers = [
        ask(player.http, f"PASS 0 left {','.join(player.state(table)['hand'])}").status_code
        for table in (daily, staked, practice)
    ]
    assert answers == [403, 403, 200]


@pytest.mark.parametrize("rules", [{"players": 3}, {"players": 5}, {"partners": True}], ids=str)
def test_a_record_for_three_five_or_partners_opens_for_every_seat(stranger, rules):
    game, rng = Game(Rules(**rules), seed=5), random.Random(5)
    for _ in range(3):
        play_out(game.next_deal(), rng)
    record = Record(game, tuple(Named(f"P{seat}") for seat in game.rules.seats))
    lines = stranger.post("/api/analysis/record", content=record.to_json()).json()["deals"][-1]
    assert len(lines) == game.rules.players
    for seat, line in enumerate(lines):
        board = ask(stranger, line, "/api/analysis/board").json()
        assert (board["deal"]["seat"], board["points"]) == (seat, list(game.scores[-1]))


def test_a_record_file_opens_as_a_line_for_each_deal_and_seat(stranger):
    game, rng = Game(seed=5), random.Random(5)
    while not game.is_over:
        play_out(game.next_deal(), rng)
    players = (Named(None, "easy"), Named("Ána"), Named(None, "easy"), Named("Bea\n\0"))
    text = json.dumps(Record(game, players).to_dict(), indent=4, ensure_ascii=False)
    found = stranger.post("/api/analysis/record", content=text.encode("utf-16")).json()
    assert (found["names"], found["seat"]) == (["", "Ána", "", "Bea"], 1)
    last = ask(stranger, found["deals"][-1][3], "/api/analysis/board").json()
    assert last["points"] == list(game.scores[-1])
    assert list(map(sum, zip(last["deal"]["totals"], last["points"], strict=True))) == [
        *game.totals
    ]

    damaged = stranger.post("/api/analysis/record", content=text.replace('"QS"', '"KS"', 1))
    assert refused(damaged) == (422, "bad_record")
    assert "deal 1: KS is dealt more than once" in damaged.json()["message"]
    assert refused(stranger.post("/api/analysis/record", content=" " * 200_001))[1] == "too_large"
    assert refused(ask(stranger, " " * 5000))[1] == "too_large"


@pytest.mark.settings(rate_limits=True, analysis_rate="2/minute")
def test_a_player_and_an_address_are_each_held_to_a_rate(controlled_server):
    players = [Player(controlled_server.url) for _ in range(11)]
    statuses = [[ask(player.http, "PASS").status_code for _ in range(3)] for player in players]
    assert statuses == [[422, 422, 429]] * 10 + [[429] * 3]


def test_analysis_waits_for_busy_tables_and_then_gives_up(monkeypatch):
    monkeypatch.setattr(analyst, "PATIENCE_SECONDS", 0.01)
    capacity = SimpleNamespace(load=0.8)
    site = SimpleNamespace(tables=SimpleNamespace(capacity=capacity))

    async def busy_then_free():
        one, task = analyst.Analyst(), {"do": "record", "file": ""}
        running = asyncio.create_task(one.run(site))
        asks = [one.ask(site, "here", task), one.ask(site, "there", {**task, "file": "e30="})]
        refusals = await asyncio.gather(*asks, return_exceptions=True)
        assert [(type(each), each.code) for each in refusals] == [(Refusal, "analysis_busy")] * 2
        capacity.load = 0.1
        assert "not valid JSON" in (await one.ask(site, "here", task))["cause"]
        running.cancel()
        await asyncio.wait([running])

    asyncio.run(busy_then_free())
