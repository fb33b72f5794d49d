"""Stored data keeps opening: each release's database and backup answer as they did, and play on.

A server's clock is set from the moment of the snapshot, so today's date changes nothing.
"""

from contextlib import ExitStack, contextmanager
from types import SimpleNamespace

import pytest

from compatibility.compare import assert_nothing_lost, lost_fields, lost_values
from compatibility.release import clock_at, hearts, read, releases_with, unpack
from compatibility.site_client import SiteClient
from hearts import Record
from support.clients import eventually
from support.reviews import worked_out
from support.server import Server

SOON = 120
"""Seconds: after a job's lease has lapsed, and before a waiting room closes."""
TEN_YEARS = 3652 * 24 * 3600
WAYS = {"database": SOON, "backup on PostgreSQL ten years on": TEN_YEARS}
RELEASES = releases_with("site.json")


def restored(release, folder, database):
    hearts("restore", unpack(release / "backup.db.xz", folder), "--database", database)
    return database


@contextmanager
def serving(release, folder, database, later):
    site = SimpleNamespace(**read(release / "site.json"), was=read(release / "answers.json.xz"))
    site.database, site.is_old = database, later == TEN_YEARS
    with ExitStack() as running:
        with clock_at(site.moment + later):
            server = running.enter_context(Server(folder, database=database))
        site.client = SiteClient(server.url, site.players)
        yield site


@pytest.fixture(
    scope="module",
    params=[(release, way) for release in RELEASES for way in WAYS],
    ids=lambda param: f"{param[0].name}, {param[1]}",
)
def site(request, tmp_path_factory):
    """Asked the release's questions first and then played on, so that tests go in any order."""
    (release, way), folder = request.param, tmp_path_factory.mktemp("site")
    if way == "database":
        database = unpack(release / "hearts.db.xz", folder)
    else:
        database = restored(release, folder, request.getfixturevalue("postgres").new_database())
    with serving(release, folder, database, WAYS[way]) as site:
        site.now = [site.client.answer(each["question"]) for each in site.was]
        play_on(site)
        yield site


def play_on(site):
    client, host, rooms = site.client, site.waiting_players[0], dict(site.waiting)
    if site.is_old:
        eventually(lambda: not client.call(host, "GET", "/api/me/tables")["tables"])
        rooms.clear()
    else:
        client.call(host, "DELETE", f"/api/tables/{rooms.pop('stake')}/seats/0")
    for table in rooms.values():
        client.call(host, "POST", f"/api/tables/{table}/start")
    client.play(*site.unfinished.values(), *rooms.values())


def released(site, path, who=None):
    question = {"who": who, "method": "GET", "path": path}
    return next(each["answer"]["json"] for each in site.was if each["question"] == question)


def test_it_answers_all_that_the_release_did(site):
    def time_changes(question):
        about_a_room = any(table in question["path"] for table in site.waiting.values())
        about_today = question["path"] == "/daily"
        return about_a_room or about_today or question["who"] in site.waiting_players

    def lost():
        for each, now in zip(site.was, site.now, strict=True):
            question = each["question"]
            if not (site.is_old and time_changes(question)):
                where = "{method} {path} as {who}: answer".format(**question)
                yield from lost_values(each["answer"], now, where)

    assert_nothing_lost(lost())


def test_its_reviews_gain_skill_and_luck_and_its_games_wait_to_be_counted(site):
    review = site.client.call(None, "GET", site.review)
    assert review["given_away"] > 0
    for deal in review["deals"]:
        assert deal["points"] - deal["average"] == pytest.approx(deal["given_away"] + deal["luck"])
        assert all(0 <= each["given_away"] <= each["cost"] for each in deal["decisions"])
    games = released(site, "/api/me/export", "Cleo")["games"]
    waiting = site.client.call("Cleo", "GET", "/api/me/export")["progress"]["waiting"]
    past = {game["table"] for game in games if game["mark"] is None}
    assert past
    assert past <= {game["table"] for game in waiting}


def test_the_password_and_the_recovery_code_still_work(site):
    client, ana = site.client, site.players["Ana"]["id"]
    assert client.call(None, "POST", "/api/login", **site.account)["id"] == ana
    # Recovering revokes her tokens, and the other tests need one.
    client.players["Ana"] = client.call(
        None, "POST", "/api/recover", **site.account, recovery_code=site.recovery_code
    )
    assert client.call("Ana", "GET", "/api/me")["id"] == ana


def test_unfinished_games_go_on_from_where_they_were_to_the_end(site):
    for name, table in site.unfinished.items():
        was = released(site, f"/api/tables/{table}")
        record = Record.from_dict(site.client.call(None, "GET", f"/api/tables/{table}/record"))
        plays = record.game.deals[was["deal"] - 1].plays[: len(was["plays"])]
        assert [{"seat": seat, "card": card} for seat, card in plays] == was["plays"], name
        assert list(map(list, record.game.scores[: len(was["scores"])])) == was["scores"], name
        assert site.client.state(None, table)["result"], name


def test_waiting_rooms_start_or_have_closed(site):
    phases = {name: site.client.state(None, table)["phase"] for name, table in site.waiting.items()}
    started = "closed" if site.is_old else "over"
    assert phases == dict.fromkeys(site.waiting, started) | {"stake": "closed"}


def test_chips_and_ratings_are_settled(site):
    rated = site.client.state(None, site.unfinished["rated, with a stake"])
    for seat, won in zip(rated["seats"], rated["result"]["chips"], strict=True):
        was = released(site, "/api/me", seat["name"])
        now = site.client.call(seat["name"], "GET", "/api/me")
        assert (now["chips"], now["reserved"]) == (was["chips"] + was["reserved"] + won, 0)
        assert now["rating"]["games"] == was["rating"]["games"] + 1
    assert site.client.call(site.waiting_players[0], "GET", "/api/me")["reserved"] == 0
    assert "The books match" in hearts("audit", "--database", site.database)


def test_queued_jobs_get_done(site):
    def whole_review():
        review = site.client.call(None, "GET", site.queued_review)
        return review if review["done"] == review["total"] else None

    review = worked_out(whole_review)
    assert_nothing_lost(lost_fields(released(site, site.review), review, "review"))
    assert worked_out(lambda: site.client.call(None, "GET", site.queued_par)["par"]) in range(27)


def test_daily_deals_keep_their_par_and_count_towards_a_streak(site):
    was = released(site, f"/api/tables/{site.finished['daily']}/daily")

    def compared():
        standing = site.client.call("Ana", "GET", f"/api/daily?date={was['date']}")
        return None if standing["comparing"] else standing

    now = worked_out(compared)
    assert (now["score"], now["par"], now["longest_streak"]) == (was["score"], was["par"], 2)
    assert now["comparison"] is None or now["comparison"]["master"]["score"] == was["par"]


@pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)
def test_a_backup_also_restores_to_sqlite_and_plays_on(release, tmp_path):
    database = restored(release, tmp_path, tmp_path / "restored.db")
    with serving(release, tmp_path, database, SOON) as site:
        table = site.unfinished["rematch"]
        for path in ("/api/me/export", f"/api/tables/{table}"):
            now = site.client.call("Cleo", "GET", path)
            assert_nothing_lost(lost_values(released(site, path, "Cleo"), now, path))
        site.client.play(table)
        assert site.client.state(None, table)["result"]
