from concurrent.futures import ThreadPoolExecutor

from support.clients import Player, play
from support.controlled import START
from support.reviews import worked_out
from support.stored import sql


def start(player):
    return player.call("POST", "/api/daily", pace="instant")["id"]


def result(player, table):
    return player.call("GET", f"/api/tables/{table}/daily")


def test_everyone_meets_the_same_deal_and_the_first_attempt_counts(new_player):
    one, other = new_player(), new_player()
    with ThreadPoolExecutor(4) as pool:
        (table,) = set(pool.map(start, [one] * 4))
    rival = start(other)
    assert rival != table
    assert result(one, table)["score"] is None
    assert one.refusal("GET", f"/api/tables/{table}/hint") == (403, "hints_not_allowed")
    assert "Go on with today" in one.http.get("/daily").text

    ending = play(table, one)
    assert play(rival, other)["plays"] == ending["plays"]
    worked_out(lambda: result(one, table)["par"])
    scored = result(one, table)
    assert scored == result(other, rival)
    assert scored["score"] == ending["scores"][0][0]
    assert scored["date"] == START.date().isoformat()

    practice = one.state(start(one))
    assert practice["options"]["origin"] == "replay"
    assert practice["options"]["to_beat"] == scored["score"]
    assert one.refusal("GET", f"/api/tables/{practice['id']}/daily") == (404, "not_found")
    page = one.http.get("/daily").text
    assert f"/tables/{table}/review" in page
    assert f"<dd>{scored['score']}</dd>" in page


def test_leaving_does_not_earn_a_second_attempt(new_player):
    player = new_player()
    table = start(player)
    hand = player.state(table)["hand"]
    player.call("DELETE", f"/api/tables/{table}/seats/0")
    again = player.state(start(player))
    assert (again["options"]["origin"], again["hand"]) == ("replay", hand)
    assert result(player, table)["score"] is None
    assert "unfinished" in player.http.get("/daily").text


def standing(player, query=""):
    return player.call("GET", f"/api/daily{query}")


def finish(player):
    table = start(player)
    play(table, player)
    return table


def test_the_others_and_the_master_are_shown_only_after_ones_own_attempt(new_player):
    early, late, leaver = new_player(), new_player(), new_player()
    table = finish(early)
    shown = worked_out(lambda: (now := standing(early))["comparison"] and now)
    (deal,) = early.call("GET", f"/api/tables/{table}/record")["deals"]
    you, master = shown["comparison"]["you"], shown["comparison"]["master"]
    played = [each["card"] for each in early.state(table)["plays"]]
    assert [card for trick in you["tricks"] for card in trick["cards"]] == played
    assert (you["score"], master["score"]) == (deal["scores"][0], result(early, table)["par"])
    assert (shown["attempt"], shown["streak"], shown["comparing"]) == ("finished", 1, False)

    for attempt in ("none", "in_play"):
        now = standing(late)
        assert (now["attempt"], now["others"], now["comparison"]) == (attempt, None, None)
        assert "data-card" not in (page := late.http.get("/daily").text)
        assert "card-tag" not in page
        start(late)
    leaver.call("DELETE", f"/api/tables/{start(leaver)}/seats/0")
    left = standing(leaver)
    assert (left["attempt"], left["streak"], left["comparison"]) == ("left", 0, None)

    def count(player):
        others = {each["score"]: each["players"] for each in standing(player)["others"]}
        return others.get(shown["score"], 0)

    before = count(early)
    assert count(leaver) == before + 1
    counted = finish(late)
    finish(late)  # Practice.
    assert count(early) == count(late) == before + 1
    assert late.name not in early.http.get("/daily").text

    exported = {"date": shown["date"], "table": counted, "score": shown["score"], "streak": 1}
    assert late.call("GET", "/api/me/export")["daily"] == [exported]
    late.http.post("/api/me/delete").raise_for_status()
    assert count(early) == before


def test_a_date_that_was_not_played_tells_nothing(new_player):
    player = new_player()
    for day in ("0001-01-01", "2040-03-02", "9999-12-31"):
        now = standing(player, f"?date={day}")
        assert (now["attempt"], now["par"], now["others"]) == ("none", None, None)
        assert player.http.get(f"/daily?date={day}&lang=es").headers["location"] == "/daily?lang=es"
    assert player.refusal("GET", "/api/daily?date=soon") == (422, "bad_request")


def test_no_page_shows_todays_cards_to_someone_who_has_yet_to_play(new_player):
    player, friend, nobody = new_player(), new_player(), new_player()
    del nobody.http.headers["Authorization"]
    table, practice = finish(player), finish(player)
    replay = player.call("POST", f"/api/tables/{practice}/replays", deal=1, seat=2, trick=12)["id"]
    ends = ("", "/review", "/deals/1")
    links = [f"/tables/{each}{end}" for each in (table, practice) for end in ends]
    links.append(f"/tables/{replay}")

    def covered(reader):
        pages = [reader.http.get(link).raise_for_status().text for link in links]
        return {"No peeking" in page and "data-table" not in page for page in pages}

    assert (covered(nobody), covered(friend), covered(player)) == ({True}, {True}, {False})
    assert nobody.call("GET", f"/api/tables/{table}/record")["deals"]
    start(friend)
    assert covered(friend) == {True}
    finish(friend)
    assert covered(friend) == {False}


def test_a_streak_grows_survives_a_late_finish_and_ends_with_a_missed_day(controlled_server):
    server = controlled_server

    def next_day():
        server.kill()  # A running server would live through every second.
        server.clock.advance(24 * 3600)
        server.start()

    def streaks():
        now, home = standing(player), player.http.get("/").text
        assert (f"Streak: {now['streak']} day" in home) == bool(now["streak"])
        return now["streak"], now["longest_streak"]

    # Pars that today's bots could not repeat.
    done = """INSERT INTO analyses (subject, part, result, asked_at, failures)
        VALUES (:subject, 0, :result, 0, 0)"""
    for day in ("2040-03-01", "2040-03-02"):
        sql(str(server.database), done, subject=f"par {day}", result="25")
        sql(str(server.database), done, subject=f"par_play {day}", result="null")
    player = Player(server.url)
    first = start(player)
    next_day()
    second = finish(player)
    assert streaks() == (1, 1)
    play(first, player)
    assert streaks() == (2, 2)
    page = player.http.get("/daily?date=2040-03-01").text
    assert "<dd>25</dd>" in page
    assert "its cards were not kept" in page
    assert "You scored" in player.http.get("/").text
    assert "data-game" in Player(server.url).http.get(f"/tables/{first}/review").text

    # As if it had ended on a node of the last release.
    sql(str(server.database), "DELETE FROM daily_scores WHERE table_id = :id", id=second)
    next_day()
    assert streaks() == (2, 2)
    assert "keep your streak" in player.http.get("/").text
    next_day()
    assert streaks() == (0, 2)
