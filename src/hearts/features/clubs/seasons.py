"""A club's finished games and their results: counting one, the standings, and head to head."""

from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

import orjson
import sqlalchemy as sa

from hearts.accounts import players
from hearts.engine.settlement import places
from hearts.features.clubs import club as clubs
from hearts.features.clubs import members, scoring
from hearts.features.clubs.club import Club
from hearts.features.clubs.schema import club_games, club_members, club_results
from hearts.features.clubs.schema import clubs as club_rows
from hearts.features.clubs.scoring import Finish, SeasonLine, SeasonTotal
from hearts.store.database import Connection
from hearts.store.schema import players as player_rows
from hearts.store.schema import upsert
from hearts.table.messages import millis
from hearts.table.refusal import Refusal
from hearts.table.table import Table
from hearts.web.base_path import SitePath

_PODIUM: Final = 3
_MOST_ON_A_PODIUM: Final = 6


class ClubFinisher(NamedTuple):
    place: int
    player: str | None
    total: int | None = None
    is_bot: bool = False


class ClubGame(NamedTuple):
    id: str
    season: int
    ended_at: float
    name: str | None
    url: SitePath | None
    """An event's. A table has neither this nor a name."""
    finishers: Sequence[ClubFinisher]
    counted: bool


class HeadToHead(NamedTuple):
    id: str
    name: str
    ahead: int
    behind: int
    tied: int


def count_table(db: Connection, club_id: str, table: Table, at: float) -> None:
    # All of them, as whatever else is stored with the game's end takes the same locks.
    players.lock(db, table.people)
    totals = table.own_totals
    ranking = places(totals, table.options.rules)
    finishers = [
        ClubFinisher(place, seat.player, total, not seat.player or seat.player in table.programs)
        for seat, place, total in zip(table.seats, ranking, totals, strict=True)
    ]
    finishers.sort(key=lambda each: each.place)
    game = ClubGame(table.id, 0, at, None, None, finishers, False)
    _count(db, club_id, game, scoring.finishes_at(table))


def count_event(
    db: Connection,
    club_id: str,
    event_id: str,
    *,
    name: str,
    url: str,
    places: Mapping[str, int],
    at: float,
) -> None:
    """Count an event as one game of the season, from the final place of each who played.

    Counting it twice, or for a club that is gone, does nothing. It locks the players.
    """
    players.lock(db, places)
    order = sorted(places, key=places.__getitem__)
    podium = [ClubFinisher(places[each], each) for each in order if places[each] <= _PODIUM]
    finishes = {player: Finish(places[player], side) for side, player in enumerate(order)}
    game = ClubGame(event_id, 0, at, name, url, podium[:_MOST_ON_A_PODIUM], False)
    _count(db, club_id, game, finishes)


def rename_events(db: Connection, club_id: str, event_ids: Sequence[str], name: str) -> None:
    """In the club's past games."""
    theirs = club_games.c.club_id == club_id, club_games.c.id.in_(event_ids)
    db.execute(sa.update(club_games).where(*theirs).values(name=name))


def _count(db: Connection, club_id: str, game: ClubGame, finishes: Mapping[str, Finish]) -> None:
    if not (club := clubs.find(db, club_id, lock=True)):
        return
    inside = {each.id for each in members.of_club(db, club_id)}
    scores = scoring.game_scores({who: each for who, each in finishes.items() if who in inside})
    shared = {"club_id": club_id, "season": club.season}
    stored = orjson.dumps(list(map(tuple, game.finishers))).decode()
    row = {**game._asdict(), **shared, "finishers": stored, "counted": bool(scores)}
    once = upsert(db.dialect.name, club_games).on_conflict_do_nothing().returning(club_games.c.id)
    if db.scalar(once, row) and scores:
        results = [
            {**shared, **finishes[who]._asdict(), "player_id": who, "game_id": game.id, "score": n}
            for who, n in scores.items()
        ]
        db.execute(sa.insert(club_results), results)


def start_next(db: Connection, club_id: str, organiser: str) -> Club:
    """A season with no result cannot end, so a second tap does not skip one."""
    club = members.check_organiser(db, club_id, organiser, lock=True)
    played = sa.select(club_games.c.id).filter_by(club_id=club_id, season=club.season, counted=True)
    if db.scalar(played.limit(1)) is None:
        raise Refusal("empty_season")
    return clubs.save(db, club._replace(season=club.season + 1))


def standings(db: Connection, club: Club, season: int) -> list[SeasonLine]:
    """Of the members. A season that has ended also keeps those who have left since."""
    result, person = club_results.c, player_rows.c
    query = (
        sa.select(person.id, person.name, sa.func.sum(result.score), sa.func.count())
        .add_columns(sa.func.count().filter(result.score == 100))
        .join_from(club_results, player_rows)
        .where(result.club_id == club.id, result.season == season, players.not_banned)
        .group_by(person.id)
    )
    if season == club.season:
        query = query.where(person.id.in_(_members_of(club.id)))
    return scoring.ranked(map(SeasonTotal._make, db.execute(query)))


def head_to_head(db: Connection, club_id: str, player: str) -> list[HeadToHead]:
    """A member's record against each of the others, over all seasons, the most met first."""
    own, other, person = club_results.alias(), club_results.alias(), player_rows.c
    mine, theirs = own.c.place, other.c.place
    counts = [sa.func.count().filter(how) for how in (mine < theirs, mine > theirs, mine == theirs)]
    met = (other.c.game_id == own.c.game_id) & (other.c.side != own.c.side)
    query = (
        sa.select(person.id, person.name, *counts)
        .select_from(own.join(other, met).join(player_rows, person.id == other.c.player_id))
        .where(own.c.player_id == player, own.c.club_id == club_id, players.not_banned)
        .where(person.id.in_(_members_of(club_id)))
        .group_by(person.id)
        .order_by(sa.func.count().desc(), person.name, person.id)
    )
    return list(map(HeadToHead._make, db.execute(query)))


def past_games(db: Connection, club_id: str, skip: int, limit: int) -> list[ClubGame]:
    """The latest first."""
    query = (
        sa.select(*(club_games.c[name] for name in ClubGame._fields))
        .where(club_games.c.club_id == club_id)
        .order_by(club_games.c.ended_at.desc(), club_games.c.id)
    )
    return [
        ClubGame(*row)._replace(finishers=[ClubFinisher(*n) for n in orjson.loads(row.finishers)])
        for row in db.execute(query.offset(skip).limit(limit))
    ]


def count_games(db: Connection, club_id: str) -> int:
    return db.scalar(sa.select(sa.func.count()).where(club_games.c.club_id == club_id)) or 0


def exported(db: Connection, player: str) -> dict[str, object]:
    """With their results in clubs that they have left, which the site still keeps."""
    member, result = club_members.c, club_results.c
    joined = (
        sa.select(member.club_id, club_rows.c.name, member.role, member.since)
        .join_from(club_members, club_rows)
        .where(member.player_id == player)
    )
    played = sa.select(result.club_id, result.game_id, result.season, result.place, result.score)
    return {
        "memberships": [
            {"club": club, "name": name, "role": members.role_of(db, club, player) or role}
            | {"since": millis(since)}
            for club, name, role, since in db.execute(joined).all()
        ],
        "results": [
            dict(zip(("club", "game", "season", "place", "score"), row, strict=True))
            for row in db.execute(played.where(result.player_id == player))
        ],
    }


def _members_of(club_id: str) -> sa.Select[tuple[str]]:
    row = club_members.c
    return sa.select(row.player_id).where(row.club_id == club_id, row.role != "removed")
