"""Stored data keeps opening: each release's database and backup answer as they did, and play on.

A server's clock is set from the moment of the snapshot, so today's date changes nothing.
"""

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
WAYS = {
    "database": ("hearts.db.xz", "sqlite", SOON),
    "backup on PostgreSQL": ("backup.db.xz", "postgresql", SOON),
    "backup on SQLite ten years on": ("backup.db.xz", "sqlite", TEN_YEARS),
}


@pytest.fixture(
    scope="module",
    params=[(release, way) for release in releases_with("site.json") for way in WAYS],
    ids=lambda param: f"{param[0].name}, {param[1]}",
)
def site(request, tmp_path_factory):
    """Asked the release's questions first and then played on, so that tests go in any order."""
    release, way = request.param
    file, engine, later = WAYS[way]
    folder = tmp_path_factory.mktemp("site")
    site = SimpleNamespace(**read(release / "site.json"), is_old=later == TEN_YEARS)
    site.database = unpack(release / file, folder)
    if file == "backup.db.xz":
        backup, site.database = site.database, folder / "restored.db"
        if engine == "postgresql":
            site.database = request.getfixturevalue("postgres").new_database()
        hearts("restore", backup, "--database", site.database)

    server = Server(folder, database=site.database)
    with clock_at(site.moment + later):
        server.start()
    try:
        site.client = SiteClient(server.url, site.players)
        site.was = read(release / "answers.json.xz")
        site.now = [site.client.answer(each["question"]) for each in site.was]
        play_on(site)
        yield site
    finally:
        server.stop()
    assert "Traceback" not in server.output, server.output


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


def test_the_password_and_the_recovery_code_still_work(site):
    # Recovering revokes Ana's tokens, and the other tests need one.
    client, ana = site.client, site.players["Ana"]["id"]
    assert client.call(None, "POST", "/api/login", **site.account)["id"] == ana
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
