"""The games on the home page: each can be recognised, and none goes without a word."""

import pytest

from hearts.accounts.unattended import NEWS_SECONDS
from support.clients import play
from support.markup import parse, text_of

ONE_DEAL = {"target": 1}


@pytest.fixture
def server(controlled_server):
    return controlled_server


def shown(player, language="en"):
    page = parse(player.http.get("/", headers={"Accept-Language": language}).text)
    games = page.findall(".//a[@class='own-game']")
    return {game.get("href").removeprefix("/tables/"): text_of(game) for game in games}


def come_back_after(server, seconds):
    """A running server would live through every one of them."""
    server.kill()
    server.clock.advance(seconds)
    server.start()


def test_unfinished_games_say_who_is_there_the_score_and_when(server, new_player):
    ana, ben = new_player("Ana"), new_player("<b>Ben</b>")
    assert "own-games.css" not in ana.http.get("/").text
    alone = ana.open(bots=3, level="easy")
    own, *others = play(alone, ana, until=lambda state: state["deal"] == 2)["totals"]
    come_back_after(server, 7200)
    together = ana.open(bots=2)
    ben.sit(together)
    come_back_after(server, 300)
    lesson = ana.call("POST", "/api/lesson")["id"]
    waiting = [ana.open() for _ in range(3)]

    games = shown(ana)
    assert set(games) == {alone, together, lesson, *waiting}
    score = f"You {own}, the others {' / '.join(map(str, others))}"
    assert games[alone] == f"Resume your game Against bots 2 hours ago Deal 2 {score}"
    assert games[together] == "Resume your game With <b>Ben</b> 5 minutes ago Deal 1 Passing cards"
    assert games[lesson] == "Resume your game Lesson Against bots just now Passing cards"
    assert games[waiting[0]] == "Waiting for players just now"
    assert "Con Ana hace 5 minutos" in shown(ben, "es")[together]
    assert f"/tables/{lesson}" in ana.http.get("/learn").text


def test_a_game_that_ended_in_a_player_s_absence_and_its_rematch_are_shown(server, new_player):
    ana, ben = new_player("Ana"), new_player("Ben")
    table = ana.open(bots=2, level="easy", rules=ONE_DEAL)
    ben.sit(table)
    server.clock.advance(20)
    ana.call("POST", f"/api/tables/{table}/seats/1/stand-in")
    assert shown(ben)[table].startswith("A bot is playing for you With Ana")
    total = play(table, ana)["totals"][1]
    assert shown(ana) == {}
    assert shown(ben)[table].startswith("Ended while you were away With Ana")
    assert f"You {total}," in shown(ben)[table]

    rematch = ana.call("POST", f"/api/tables/{table}/rematch")["id"]
    assert list(shown(ben)) == [rematch, table]
    assert shown(ben)[rematch].startswith("Join the rematch With Ana")
    assert ben.call("GET", "/api/me/tables") == {"tables": []}
    ben.call("DELETE", f"/api/tables/{rematch}/seats/1")
    assert list(shown(ben)) == [table]
    come_back_after(server, NEWS_SECONDS)
    assert shown(ben) == {}


def test_a_game_that_moved_to_a_larger_table_is_still_shown(new_player):
    ana, ben, cai, dee = (new_player(name) for name in ("Ana", "Ben", "Cai", "Dee"))
    table = ana.open(rules={"players": 3})
    for friend in ben, cai:
        friend.sit(table)
    dee.call("POST", f"/api/tables/{table}/extra-seat")
    larger = ana.call("PUT", f"/api/tables/{table}/extra-seat", asker=dee.id)["id"]
    for friend in ben, dee:
        assert list(shown(friend)) == [larger]
        assert shown(friend)[larger].startswith("Your seat is waiting With Ana")
    ben.sit(larger)
    assert shown(ben)[larger].startswith("Waiting for players")
    ana.call("POST", f"/api/tables/{larger}/start")
    assert shown(dee) == {}


def test_a_stake_game_that_was_left_is_shown_until_and_after_it_is_settled(new_player):
    ana, *others = [new_player(name) for name in ("Ana", "Ben", "Cai", "Dan")]
    unstarted, table = others[0].open(stake=10), ana.open(stake=10)
    ana.call("DELETE", f"/api/tables/{unstarted}/seats/{ana.sit(unstarted)}")
    for other in others:
        other.sit(table)
    ana.call("DELETE", f"/api/tables/{table}/seats/0")
    assert list(shown(ana)) == [table]
    assert shown(ana)[table].startswith("A bot is playing for you With Ben, Cai, Dan Stake 10")
    assert ana.call("GET", "/api/me/tables") == {"tables": []}

    for seat, other in enumerate(others, start=1):
        other.call("DELETE", f"/api/tables/{table}/seats/{seat}")
    won = ana.wait_for(table, lambda state: state["result"])["result"]["chips"][0]
    assert shown(ana)[table].startswith("Ended while you were away")
    assert f"Chips: {won:+}".replace("-", "−").replace("+0", "0") in shown(ana)[table]


def test_a_quick_match_that_has_not_begun_is_not_listed_as_leaving_its_page_gives_it_up(new_player):
    ana = new_player()
    table = ana.call("POST", "/api/quick-match")["id"]
    assert table not in ana.http.get("/lobby").text + ana.http.get("/").text
    ana.call("DELETE", f"/api/tables/{table}/seats/0")
