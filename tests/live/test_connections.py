"""Flaky connections, second tabs and people who walk away, against a real server."""

from concurrent.futures import ThreadPoolExecutor

from support.clients import first_choice, play

ONE_DEAL = {"target": 1}


def own_plays(state):
    return [play["card"] for play in state["plays"] if play["seat"] == state["seat"]]


def test_a_double_tap_or_a_resend_plays_one_card(new_player):
    ana = new_player()
    table = ana.open(bots=3, rules={"passing": "none"})
    move = first_choice(ana.wait_for_turn(table))
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: ana.move(table, **move), range(4)))
    assert [own_plays(answer) for answer in answers] == [move["cards"]] * 4
    waiting = ana.wait_for_turn(table)
    with ana.socket(table) as socket:
        socket.send(type="move", **move)
        assert socket.receive() == socket.receive() == waiting


def test_reconnecting_at_any_moment_gives_the_same_seat_and_no_old_events(new_player):
    ana = new_player()
    table, phases = ana.open(bots=3, rules=ONE_DEAL), set()
    while "over" not in phases:
        with ana.socket(table) as socket:
            state = socket.receive()
        assert (state["seat"], state["events"]) == (0, [])
        phases.add(state["phase"])
        if state["legal"]:
            ana.move(table, **first_choice(state))
    assert phases == {"passing", "playing", "over"}


def test_a_host_who_wakes_sees_the_table_as_it_now_is(new_player):
    ana, ben = new_player("Ana"), new_player("Ben")
    table = ana.open()
    with ana.socket(table) as socket:
        socket.receive()
    ben.sit(table)
    with ana.socket(table) as socket:
        state = socket.receive()
    assert (state["host"], state["seats"][1]["name"]) == (0, "Ben")


def test_a_second_tab_shows_the_same_game_and_either_can_move(new_player):
    ana = new_player()
    table = ana.open(bots=3, rules={"passing": "none"})
    with ana.socket(table) as one, ana.socket(table) as two:
        for mover in (one, two):
            state = one.until(lambda state: state["legal"])
            assert two.until(lambda state: state["legal"])["hand"] == state["hand"]
            mover.send(type="move", **first_choice(state))
        assert one.receive() == two.receive()


def test_a_name_proves_nothing(new_player):
    ana, impostor = new_player("Ana"), new_player("Ana")
    table = ana.open(bots=3)
    assert impostor.refusal("POST", f"/api/tables/{table}/seats") == (409, "table_full")
    assert impostor.refusal("POST", f"/api/tables/{table}/seats", seat=0) == (409, "seat_taken")
    assert (impostor.state(table)["seat"], impostor.state(table)["hand"]) == (None, [])


def test_someone_who_leaves_does_not_spoil_the_game(new_player):
    ana, ben = new_player(), new_player()
    table = ana.open(bots=2, rules=ONE_DEAL)
    ben.sit(table)
    ana.call("DELETE", f"/api/tables/{table}/seats/0")
    state = play(table, ben)
    assert (state["seats"][0]["id"], state["seats"][0]["away"], state["host"]) == (ana.id, True, 1)


def test_a_drop_during_the_pass_costs_nothing_and_silence_runs_the_clock(clock, new_player):
    dropped, silent, bystander = new_player(), new_player(), new_player()
    passing = dropped.open(bots=3, clock=15)
    playing = silent.open(bots=3, clock=15, rules={"passing": "none"})
    with dropped.socket(passing) as socket:
        move = first_choice(socket.receive())
    ends = silent.wait_for_turn(playing)["clock"]["ends"]
    with bystander.socket(playing) as socket:
        before = socket.receive()
        clock.advance((ends - clock.now - 1) / 1000)
        assert bystander.state(playing) == before
        clock.advance(0.001)
        assert socket.receive()["events"][0]["by"] == "clock"
    assert dropped.move(passing, **move)["passed"] == move["cards"]


def test_quick_match_seats_people_together_and_fills_up_with_labelled_bots(clock, new_player):
    people = [new_player() for _ in range(6)]
    with ThreadPoolExecutor(6) as pool:
        seats = list(pool.map(lambda person: person.call("POST", "/api/quick-match"), people))
    tables = [seat["id"] for seat in seats]
    assert sorted(map(tables.count, set(tables))) == [2, 4]
    waiting = min(tables, key=tables.count)
    person = people[tables.index(waiting)]
    clock.advance(9.9)
    assert person.call("POST", "/api/quick-match")["id"] == waiting
    assert person.state(waiting)["phase"] == "waiting"
    clock.advance(0.1)
    bots = [seat["bot"] for seat in person.state(waiting)["seats"]]
    assert bots == [None, None, "casual", "casual"]
