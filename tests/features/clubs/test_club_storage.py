"""Members and seasons in the real store, on SQLite and on PostgreSQL."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest

from hearts.accounts import blocks, players, removal
from hearts.engine.rules import STANDARD, Rules
from hearts.engine.settlement import places
from hearts.features import clubs
from hearts.features.clubs import club as club_rows
from hearts.features.clubs import members, reading, scoring, seasons, tables
from hearts.store import log
from hearts.store.database import Database
from hearts.table import commands as cmd
from hearts.table.refusal import Refusal
from support.stored import add_people, contents, simulated, store


class Site:
    """Ana's club, which Ben, Cai and Dee joined in that order."""

    def __init__(self, database):
        self.database = database
        self.write(add_people)
        self.club = self.write(members.found_club, "ana", "Los Pérez", STANDARD, 1)
        self.id = self.club.id
        for at, player in enumerate(("ben", "cai", "dee"), start=2):
            self.write(members.join, self.id, player, self.club.invite, at)

    def write(self, work, *args, **kwargs):
        return asyncio.run(self.database.write(work, *args, **kwargs))

    def read(self, query, *args):
        return asyncio.run(self.database.read(query, *args))

    def event(self, name, **finish):
        self.write(clubs.count_event, self.id, name, name=name, url="/e", places=finish, at=9)

    def count(self, game):
        table = self.read(log.replay, store(self.database, game))
        self.write(seasons.count_table, self.id, table, 9)
        return table

    def scores(self, season=None):
        lines = self.read(reading.standings, self.read(clubs.find, self.id), season)
        return {line.id: line.score for line in lines}

    def organisers(self):
        found = self.read(members.of_club, self.id)
        assert all(self.read(clubs.role_of, self.id, each.id) == each.role for each in found)
        return [each.id for each in found if each.role == "organiser"]


@pytest.fixture
def site(database_url, monkeypatch):
    monkeypatch.setattr(scoring, "FEWEST_GAMES", 1)  # So that one game shows its own score.
    with closing(Database(database_url)) as database:
        yield Site(database)


def test_a_season_counts_each_event_once_and_only_members(site):
    for _ in range(2):
        site.event("first", eli=1, ana=2, ben=3, cai=3)
    site.event("second", ben=1, ana=2)
    assert site.scores() == {"ben": 62.5, "ana": 50, "cai": 25}
    assert site.read(seasons.head_to_head, site.id, "ben") == [
        ("ana", "Ana", 1, 1, 0),
        ("cai", "Cai", 0, 0, 1),
    ]

    site.write(members.leave, site.id, "cai")
    assert "cai" not in site.scores()
    site.write(members.join, site.id, "cai", site.club.invite, 10)
    assert site.scores()["cai"] == 25

    site.write(seasons.start_next, site.id, "ana")
    with pytest.raises(Refusal, match="empty_season"):
        site.write(seasons.start_next, site.id, "ana")
    site.event("third", dee=1, ana=2)
    site.write(members.leave, site.id, "ben")
    assert site.scores() == {"dee": 100, "ana": 0}
    assert site.scores(1) == {"ben": 62.5, "ana": 50, "cai": 25}


@pytest.mark.parametrize("shape", [{"players": 3}, {}, {"partners": True}, {"players": 5}])
def test_tables_of_every_shape_count(site, shape):
    site.write(members.join, site.id, "eli", site.club.invite, 5)
    rules = Rules(target=1, **shape)
    table = site.count(simulated(people=rules.players, rules=rules).finish())
    totals, scores = table.own_totals, site.scores()
    for seat, player in enumerate(table.people):
        others = [totals[n] for n in rules.seats if n not in rules.side(seat)]
        behind = sum((other > totals[seat]) + (other == totals[seat]) / 2 for other in others)
        assert scores[player] == round(100 * behind / len(others), 1)
    met = {record.id for record in site.read(seasons.head_to_head, site.id, "ana")}
    assert met == {table.people[n] for n in rules.seats if n not in rules.side(0)}
    [game] = site.read(reading.games, site.id, 1).games
    assert [each.place for each in game.finishers] == sorted(places(totals, rules))


def test_nobody_gains_from_bots_a_stand_in_or_a_late_seat(site):
    site.count(simulated(bots=3, rules=Rules(target=1)).finish())
    assert (site.scores(), site.read(reading.games, site.id, 1).games[0].counted) == ({}, False)

    game = simulated(people=2, bots=2, rules=Rules(target=30))
    game.do(cmd.Vacate("ben", 1))
    game.do(cmd.Sit("cai", 2))
    assert site.count(game.finish()).people == ["ana", "ben", "cai"]
    assert site.scores() == {"ana": 100, "ben": 0}


def test_strangers_each_choose_to_join_the_club_of_their_game(site):
    game = simulated(people=2, bots=2, kind="public").finish()
    table = site.read(log.replay, store(site.database, game))
    club = site.write(tables.become_club, table, "ana", "Ours", 8)
    assert site.read(clubs.role_of, club.id, "ben") is None
    assert site.write(tables.become_club, table, "ben", "Theirs", 9) == club
    assert site.read(clubs.role_of, club.id, "ben") == "member"
    assert site.read(seasons.count_games, club.id) == 0


def test_nobody_is_put_in_a_club_by_one_whom_they_blocked(site):
    game = simulated(people=4, rules=Rules(target=1)).finish()
    table = site.read(log.replay, store(site.database, game))
    site.write(blocks.add, "cai", "ana", 7)
    club = site.write(tables.become_club, table, "ana", "Ours", 8)
    assert [each.id for each in site.read(members.of_club, club.id)] == ["ana", "ben", "dee"]


def test_a_club_is_never_without_an_organiser(site):
    with pytest.raises(Refusal, match="last_organiser"):
        site.write(members.set_role, site.id, "ana", "ana", "member")
    site.event("first", ana=1, ben=2, dee=3)
    site.write(players.set_banned, "ana", True)
    assert (site.organisers(), site.scores()) == (["ben"], {"ben": 50, "dee": 0})
    site.write(players.set_banned, "ana", False)
    assert (site.organisers(), site.scores()["ana"]) == (["ana"], 100)

    site.write(removal.delete, "ana", 10)
    assert (site.organisers(), site.scores()) == (["ben"], {"ben": 50, "dee": 0})
    [event] = site.read(reading.games, site.id, 1).games
    assert [each.name for each in event.finishers] == ["Anon", "Ben", "Dee"]
    site.write(members.set_role, site.id, "ben", "dee", "organiser")
    assert site.organisers() == ["ben", "dee"]
    for player in ("ben", "dee"):
        site.write(members.leave, site.id, player)
    assert site.organisers() == ["cai"]


def test_a_club_goes_with_its_last_pruned_guest(site, database_url):
    site.event("first", ana=1, ben=2)
    assert site.write(removal.remove_idle_guests, ["ana", "ben", "cai", "dee"], 1e6, 1e6) == 4
    with pytest.raises(Refusal, match="unknown_club"):
        site.write(members.join, site.id, "eli", site.club.invite, 1e6)
    kept = site.write(members.found_club, "eli", "Kept", STANDARD, 1e6)
    asyncio.run(club_rows.clear_empty(site.database))
    left = {name: len(rows) for name, rows in contents(database_url).items() if "club" in name}
    assert {name: n for name, n in left.items() if n} == {"clubs": 1, "club_members": 1}
    assert site.read(clubs.find, kept.id) == kept


def test_limits_and_a_founding_game_hold_when_nodes_race(site, database_url, monkeypatch):
    monkeypatch.setattr(members, "MAX_MEMBERS", 5)
    game = simulated(people=2, bots=2, rules=Rules(target=1)).finish()
    table = site.read(log.replay, store(site.database, game))

    def on_a_node(joiner, founder):
        with closing(Database(database_url)) as node:
            with suppress(Refusal):
                asyncio.run(node.write(members.join, site.id, joiner, site.club.invite, 7))
            return asyncio.run(node.write(tables.become_club, table, founder, "Ours", 8))

    with ThreadPoolExecutor(2) as nodes:
        one, other = nodes.map(on_a_node, ["eli", "fay"], ["ana", "ben"])
    assert (one, len(site.read(members.of_club, site.id))) == (other, 5)
    assert site.read(seasons.count_games, one.id) == 1
