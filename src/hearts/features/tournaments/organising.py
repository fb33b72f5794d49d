"""What organisers and entrants ask for. Each is one transaction, which the director follows up."""

import secrets
from typing import Final

import sqlalchemy as sa

from hearts.accounts import moderation, players
from hearts.accounts.text import one_line
from hearts.engine.rules import STANDARD
from hearts.features import clubs
from hearts.features.tournaments import access, storage, times
from hearts.features.tournaments.models import (
    LONGEST_NAME,
    MOST_ENTRANTS,
    MOST_UNFINISHED,
    NewTournament,
    TournamentChanges,
)
from hearts.features.tournaments.steps import FEWEST_ENTRANTS, count_present, new_id
from hearts.features.tournaments.storage import StoredEntry, StoredTournament, entries, tournaments
from hearts.store.database import Connection
from hearts.table.options import DEFAULT_CLOCK, Options, Pace
from hearts.table.refusal import Refusal
from hearts.web import days

_USUAL_ROUNDS: Final = 3


def create(db: Connection, organiser: str, asked: NewTournament, now: float) -> StoredTournament:
    return _create(db, organiser, asked, _clean(db, organiser, asked.name), now)


def challenge(db: Connection, player: str, pace: Pace, now: float) -> StoredTournament:
    asked = NewTournament.model_validate({"name": "", "format": "own_pace", "pace": pace})
    return enter(db, _create(db, player, asked, "", now).id, player, False, now)


def change(
    db: Connection, tournament_id: str, player: str, asked: TournamentChanges, now: float
) -> StoredTournament:
    before = after = access.organised(db, tournament_id, player)
    if asked.starts and before.phase != "waiting":
        raise Refusal("already_started")
    if asked.name is not None and asked.name != before.name:
        after = after._replace(name=_clean(db, player, asked.name))
    if asked.weekly is not None:
        after = after._replace(weekly=asked.weekly)
    after = times.scheduled(after, asked.starts, asked.ends, now)
    changes = {name: new for name, new in after._asdict().items() if new != getattr(before, name)}
    return storage.update(db, before, **changes, due_at=now)


def start(db: Connection, tournament_id: str, player: str, now: float) -> StoredTournament:
    """Begin now or, between rounds, draw the next one now."""
    tournament = access.organised(db, tournament_id, player)
    if tournament.phase == "waiting":
        if tournament.is_live and count_present(db, tournament) < FEWEST_ENTRANTS:
            raise Refusal("too_few_entrants", needed=FEWEST_ENTRANTS)
        return storage.update(db, tournament, starts_at=now, due_at=now)
    if not tournament.is_live or storage.unfinished_games(db, tournament.id):
        return tournament
    return storage.update(db, tournament, paused_at=None, next_round_at=now, due_at=now)


def set_paused(
    db: Connection, tournament_id: str, player: str, paused: bool, now: float
) -> StoredTournament:
    tournament = access.organised(db, tournament_id, player)
    if not (tournament.is_live and tournament.phase == "playing"):
        raise Refusal("no_rounds_to_pause")
    if paused == (tournament.paused_at is not None):
        return tournament
    paused_at = now if paused else None
    return storage.update(db, tournament, paused_at=paused_at, next_round_at=None, due_at=now)


def finish(db: Connection, tournament_id: str, player: str, now: float) -> StoredTournament:
    tournament = access.visible(db, tournament_id, player, lock=True)
    access.check_organiser(db, tournament, player)
    if tournament.phase == "over":
        return tournament
    return storage.update(db, tournament, ending=True, due_at=now)


def enter(
    db: Connection, tournament_id: str, player: str, program: bool, now: float
) -> StoredTournament:
    """Entering again is how one who was absent, or withdrew, comes back."""
    tournament = access.visible(db, tournament_id, player, lock=True)
    access.check_not_over(tournament)
    if (entry := storage.entry(db, tournament.id, player)) is None:
        _check_room(db, tournament)
        new = StoredEntry(player, tournament.id, now, program=program)
        db.execute(sa.insert(entries), new._asdict())
    elif entry.status == "removed":
        raise Refusal("removed_from_tournament")
    elif entry.status == "in":
        return tournament
    else:
        back = {"status": "in", "entered_at": now, "must_leave": False}
        storage.update_entries(db, tournament.id, [player], **back)
    return storage.update(db, tournament, due_at=now)


def take_out(
    db: Connection, tournament_id: str, caller: str, player: str, now: float
) -> StoredTournament:
    """Withdraw oneself, keeping one's results; or remove another from the standings for good."""
    tournament = access.visible(db, tournament_id, caller, lock=True)
    if caller != player:
        access.check_organiser(db, tournament, caller)
    access.check_not_over(tournament)
    entry = storage.entry(db, tournament.id, player)
    if entry is None and caller != player:
        raise Refusal("unknown_entrant")
    if entry is None or entry.status == "removed":
        return tournament
    if caller == player and entry.table_id is None:
        db.execute(sa.delete(entries).filter_by(tournament_id=tournament.id, player_id=player))
    else:
        status = "withdrawn" if caller == player else "removed"
        is_seated = entry.table_id is not None
        storage.update_entries(db, tournament.id, [player], status=status, must_leave=is_seated)
    return storage.update(db, tournament, due_at=now)


def _create(
    db: Connection, organiser: str, asked: NewTournament, name: str, now: float
) -> StoredTournament:
    is_live = asked.format == "live"
    if not is_live and asked.rounds not in (None, 1):
        raise Refusal("bad_request", field="rounds")
    _check_may_organise(db, organiser)
    club = None if asked.club is None else clubs.check_organiser(db, asked.club, organiser)
    rules = asked.rules.chosen() if asked.rules else club.rules if club else STANDARD
    clock = asked.clock or (DEFAULT_CLOCK if is_live else None)
    tournament = StoredTournament(
        id=(tournament_id := new_id()),
        series=tournament_id,
        name=name,
        organiser_id=organiser,
        club_id=club.id if club else None,
        format=asked.format,
        duplicate=asked.duplicate,
        rounds=asked.rounds or (_USUAL_ROUNDS if is_live else 1),
        deals=asked.deals,
        options=Options(rules=rules, clock=clock, pace=asked.pace, level=asked.level),
        secret=secrets.token_hex(32),
        zone=times.check_zone(asked.zone or str(days.zone())),
        created_at=now,
        weekly=asked.weekly,
        due_at=now,
    )
    tournament = times.scheduled(tournament, asked.starts, asked.ends, now)
    storage.add(db, tournament)
    return tournament


def _clean(db: Connection, writer: str, name: str) -> str:
    moderation.check_not_muted(db, writer)
    return one_line(name, LONGEST_NAME, "bad_tournament_name")


def _check_may_organise(db: Connection, player: str) -> None:
    if not players.lock(db, [player]):
        raise Refusal("unauthorized")
    theirs = tournaments.c.organiser_id == player, tournaments.c.phase != "over"
    if db.execute(sa.select(sa.func.count()).where(*theirs)).scalar_one() >= MOST_UNFINISHED:
        raise Refusal("too_many_tournaments", limit=MOST_UNFINISHED)


def _check_room(db: Connection, tournament: StoredTournament) -> None:
    if tournament.is_live and tournament.round == tournament.rounds:
        raise Refusal("last_round_drawn")
    if storage.entrant_counts(db, [tournament.id])[tournament.id] >= MOST_ENTRANTS:
        raise Refusal("tournament_full", limit=MOST_ENTRANTS)
