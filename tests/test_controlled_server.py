"""What the tests that use set cards and held time rely on."""

import pytest

from support.clients import Player, play
from support.controlled import ControlledServer
from support.deals import hands_with


@pytest.fixture
def server(controlled_server):
    return controlled_server


def test_every_server_deals_the_same_cards_and_its_bots_make_the_same_moves(tmp_path):
    def game(folder, guests):
        with ControlledServer(tmp_path / folder) as server:
            ana, *_ = (Player(server.url) for _ in range(guests))
            return play(ana.open(bots=3, level="random", rules={"target": 1}), ana)["plays"]

    assert game("one", guests=1) == game("other", guests=3)


def test_set_deals_come_first_and_shuffled_ones_follow(server, new_player):
    ana, hands = new_player(), hands_with()
    server.deal(hands, hands[::-1])
    first, second, third = (ana.state(ana.open(bots=3))["hand"] for _ in range(3))
    assert [first, second] == [hands[0], hands[-1]]
    assert third not in hands


def test_one_advance_plays_out_every_pause_and_timeout_in_it_as_small_steps_do(tmp_path):
    def after(folder, steps):
        with ControlledServer(tmp_path / folder) as server:
            ana = Player(server.url)
            table = ana.open(bots=3, clock=15, pace="normal")
            for seconds in steps:
                server.clock.advance(seconds)
            return ana.state(table)

    state = after("jump", [70])
    assert state["seats"][0]["away"]
    assert state["trick"] > 3
    assert state == after("steps", [0.7] * 100)


def test_a_restart_keeps_the_time_and_makes_new_secrets(server, clock, new_player):
    ana = new_player()
    first = ana.open()
    clock.advance(90)
    server.kill()
    clock.advance(30)
    server.start()
    assert ana.open() != first
    with ana.socket(first) as socket:
        socket.send(type="ping")
        assert socket.next_of("pong")["now"] == clock.now
