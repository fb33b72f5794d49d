"""How a tournament moves on in the store: its start, each draw and break, and its end.

Each step looks at what is stored and does what is missing, so any node may try it at any time.
"""

import secrets
from collections.abc import Sequence
from random import Random
from typing import Final, NamedTuple

import sqlalchemy as sa

from hearts.accounts import players
from hearts.features import clubs
from hearts.features.tournaments import pairing, scoring, standings, storage, times
from hearts.features.tournaments.formats import OWN_SEAT
from hearts.features.tournaments.pairing import Seating
from hearts.features.tournaments.storage import StoredEntry, StoredGame, StoredTournament, entries
from hearts.features.tournaments.times import DAY
from hearts.live.ids import derived_table_id, new_table_id
from hearts.store import schema
from hearts.store.database import Connection

FEWEST_ENTRANTS: Final = 2
BREAK_SECONDS: Final = {"slow": 30, "normal": 20, "fast": 12, "instant": 0}
WAIT_FOR_ENTRANTS: Final = 30 * 60
LONGEST_PAUSE: Final = DAY
UNUSED_SECONDS: Final = 30 * DAY
"""One that is never started is called off after this, and one that nobody played is deleted."""
MOST_EMPTY_WEEKS: Final = 4
RETRY_SECONDS: Final = 2


class Outstanding(NamedTuple):
    """What cannot be done inside a transaction."""

    tournament: StoredTournament
    draw: bool = False
    to_open: Sequence[StoredGame] = ()
    to_close: Sequence[StoredGame] = ()
    leavers: Sequence[StoredEntry] = ()


def new_id() -> str:
    return new_table_id()[: storage.ID_LENGTH]


def go_on(db: Connection, tournament_id: str, now: float) -> Outstanding | None:
    """Take every step that is due, and note when to look again."""
    if (tournament := storage.find(db, tournament_id, lock=True)) is None:
        return None
    if tournament.phase == "over":
        _prune(db, tournament, now)
        return None
    if not tournament.ending and _has_come(_deadline(tournament), now):
        tournament = storage.update(db, tournament, ending=True)
    if not (tournament.is_live or tournament.ending) and _has_come(tournament.starts_at, now):
        tournament = _give_attempts(db, tournament, now)
    unfinished = storage.unfinished_games(db, tournament.id)
    is_between_rounds = tournament.is_live and tournament.round > 0 and not unfinished
    if (tournament.ending and not unfinished) or (
        is_between_rounds and tournament.round == tournament.rounds
    ):
        _finish(db, tournament, now)
        return None
    if is_between_rounds and tournament.paused_at is None and tournament.next_round_at is None:
        starts = now + BREAK_SECONDS[tournament.options.pace]
        tournament = storage.update(db, tournament, next_round_at=starts)
    left = _outstanding(db, tournament, unfinished, now)
    is_done = left == Outstanding(tournament)
    storage.look_again(
        db, tournament, _next_look(tournament, now) if is_done else now + RETRY_SECONDS
    )
    return None if is_done else left


def count_present(db: Connection, tournament: StoredTournament) -> int:
    present = entries.c.tournament_id == tournament.id, entries.c.status == "in"
    query = sa.select(sa.func.count()).select_from(entries.join(schema.players))
    return db.execute(query.where(*present, players.not_banned)).scalar_one()


def draw(db: Connection, tournament_id: str) -> list[Seating]:
    """The next round's seats. A large draw takes a while, so this is a read."""
    tournament = storage.get(db, tournament_id)
    ranking = standings.ranking(db, tournament)
    present = {
        player: place
        for player, place in ranking.places.items()
        if ranking.entries[player].entry.status == "in"
    }
    if (club := tournament.club_id) and clubs.find(db, club):
        present = {who: place for who, place in present.items() if clubs.role_of(db, club, who)}
    rules = tournament.options.rules
    earlier = [game.seats for each in ranking.rounds for game in each.games]
    partnered = pairing.partnerships(earlier) if rules.partners else None
    lots = Random(f"{tournament.secret} draw {tournament.round}")
    return pairing.draw(present, pairing.meetings(earlier), rules.players, lots, partnered)


def begin_round(
    db: Connection, tournament_id: str, number: int, tables: Sequence[Seating], now: float
) -> None:
    """Store a draw, unless another node's came first or the organiser has stepped in."""
    tournament = storage.get(db, tournament_id, lock=True)
    if tournament.round + 1 != number or not _is_time_to_draw(tournament, now):
        return
    still_in = {
        each.entry.player_id
        for each in storage.entries_of(db, tournament.id)
        if each.entry.status == "in"
    }
    tables = [[who if who in still_in else None for who in seats] for seats in tables]
    if not (tables := list(filter(any, tables))):
        storage.update(db, tournament, ending=True, due_at=now)
        return
    changes = {"phase": "playing", "round": number, "next_round_at": None, "due_at": now}
    tournament = storage.update(db, tournament, **changes)
    real = [_game(tournament, n, seats, now) for n, seats in enumerate(tables, start=1)]
    storage.add_games(db, [*real, *_unseen_games(tournament, len(real), now)])


def _has_come(moment: float | None, now: float) -> bool:
    return moment is not None and moment <= now


def _deadline(tournament: StoredTournament) -> float | None:
    """When it ends if nothing happens first."""
    if not tournament.is_live:
        return tournament.ends_at
    if tournament.phase == "playing":
        return None if tournament.paused_at is None else tournament.paused_at + LONGEST_PAUSE
    if tournament.starts_at is None:
        return tournament.created_at + UNUSED_SECONDS
    return tournament.starts_at + WAIT_FOR_ENTRANTS


def _next_look(tournament: StoredTournament, now: float) -> float | None:
    moments = tournament.starts_at, tournament.next_round_at, _deadline(tournament)
    return min((each for each in moments if each is not None and each > now), default=None)


def _is_time_to_draw(tournament: StoredTournament, now: float) -> bool:
    if tournament.ending or tournament.phase == "over" or not tournament.is_live:
        return False
    return _has_come(tournament.next_round_at if tournament.round else tournament.starts_at, now)


def _outstanding(
    db: Connection, tournament: StoredTournament, unfinished: Sequence[StoredGame], now: float
) -> Outstanding:
    if tournament.ending:
        return Outstanding(tournament, to_close=unfinished)
    if _is_time_to_draw(tournament, now):
        is_ready = tournament.round > 0 or count_present(db, tournament) >= FEWEST_ENTRANTS
        return Outstanding(tournament, draw=is_ready)
    to_open = tuple(game for game in unfinished if game.stage == "drawn")
    leavers = tuple(storage.leavers(db, tournament.id))
    return Outstanding(tournament, to_open=to_open, leavers=leavers)


def _give_attempts(db: Connection, tournament: StoredTournament, now: float) -> StoredTournament:
    """Start a tournament at your own pace, and give each entrant their one table."""
    if tournament.phase == "waiting":
        tournament = storage.update(db, tournament, phase="playing", round=1)
        storage.add_games(db, _unseen_games(tournament, 1, now))
    unseated = sa.select(entries.c.player_id).filter_by(
        tournament_id=tournament.id, status="in", table_id=None
    )
    if not (waiting := db.scalars(unseated.order_by(entries.c.entered_at)).all()):
        return tournament
    last = sa.select(sa.func.max(storage.games.c.number)).filter_by(tournament_id=tournament.id)
    seats = tournament.options.rules.seats
    attempts = [
        _game(tournament, number, [player if seat == OWN_SEAT else None for seat in seats], now)
        for number, player in enumerate(waiting, start=max(db.scalar(last) or 0, 0) + 1)
    ]
    storage.add_games(db, attempts)
    return storage.update(db, tournament)


def _unseen_games(tournament: StoredTournament, tables: int, now: float) -> list[StoredGame]:
    wanted = scoring.FEWEST_TABLES - tables if tournament.duplicate else 0
    nobody = [None] * tournament.options.rules.players
    return [_game(tournament, -number, nobody, now) for number in range(1, wanted + 1)]


def _game(tournament: StoredTournament, number: int, seats: Seating, now: float) -> StoredGame:
    table_id = derived_table_id(tournament.secret, f"{tournament.round} {number}")
    return StoredGame(table_id, tournament.id, tournament.round, number, seats, now)


def _finish(db: Connection, tournament: StoredTournament, now: float) -> None:
    ranking = standings.afresh(db, tournament._replace(phase="over"))
    scores = {who: it for who, it in ranking.scores.items() if ranking.entries[who].entry.has_moved}
    if tournament.club_id and any(each.deals for each in ranking.rounds):
        people = {who: it for who, it in scores.items() if not ranking.entries[who].entry.program}
        if places := scoring.places(people, tournament.duplicate):
            clubs.count_event(
                db,
                tournament.club_id,
                tournament.id,
                name=tournament.name,
                url=tournament.url,
                places=places,
                at=now,
            )
    storage.update(
        db,
        tournament,
        phase="over",
        ends_at=now if tournament.is_live else min(now, tournament.ends_at or now),
        paused_at=None,
        next_round_at=None,
        next_id=_repeat(db, tournament, bool(scores), now) if tournament.weekly else None,
        due_at=now + UNUSED_SECONDS,
    )


def _repeat(db: Connection, last: StoredTournament, was_played: bool, now: float) -> str | None:
    """Make next week's, unless nobody comes any more or nobody is left to run it."""
    empty_weeks = 0 if was_played else last.empty_weeks + 1
    if last.club_id:
        is_run = clubs.find(db, last.club_id) is not None
    else:
        organiser = players.details(db, last.organiser_id or "")
        is_run = organiser is not None and not organiser.banned
    if empty_weeks >= MOST_EMPTY_WEEKS or not is_run:
        return None
    following = times.next_week(last, now)._replace(
        id=new_id(),
        secret=secrets.token_hex(32),
        created_at=now,
        empty_weeks=empty_weeks,
        phase="waiting",
        round=0,
        paused_at=None,
        next_round_at=None,
        ending=False,
        version=0,
        due_at=now,
    )
    storage.add(db, following)
    return following.id


def _prune(db: Connection, tournament: StoredTournament, now: float) -> None:
    """Results stay while one who played is on the site, and a running series keeps its links."""
    if not _has_come(tournament.due_at, now):
        return
    played = sa.exists().where(entries.c.tournament_id == tournament.id, entries.c.has_moved)
    running = sa.exists().where(
        storage.tournaments.c.series == tournament.series, storage.tournaments.c.phase != "over"
    )
    if db.scalar(sa.select(played | running)):
        storage.look_again(db, tournament, now + UNUSED_SECONDS)
    else:
        storage.delete(db, tournament.id)
