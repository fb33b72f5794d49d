"""What a tournament shows each reader."""

import time
from collections.abc import Mapping, Sequence
from typing import Final

import sqlalchemy as sa

from hearts.accounts import players
from hearts.features import clubs
from hearts.features.tournaments import access, scoring, standings, storage
from hearts.features.tournaments.models import (
    DealScore,
    Named,
    RoundScore,
    ScoreSheet,
    Tournament,
    TournamentAtTable,
    TournamentRound,
    TournamentSeat,
    TournamentStanding,
    TournamentStatus,
    TournamentSummary,
    TournamentTable,
)
from hearts.features.tournaments.scoring import shown
from hearts.features.tournaments.standings import Ranking
from hearts.features.tournaments.storage import (
    NamedEntry,
    StoredGame,
    StoredTournament,
    tournaments,
)
from hearts.store.database import Connection
from hearts.store.tables import exists as has_table
from hearts.table.messages import millis
from hearts.table.refusal import Refusal
from hearts.web.context import Site
from hearts.web.i18n import translate

_MOST_LISTED: Final = 100
_IS_COMING: Final = tournaments.c.phase != "over"


async def tournament(
    site: Site, tournament_id: str, viewer: str | None, language: str, invite: str = ""
) -> Tournament:
    return await site.database.read(_tournament, tournament_id, viewer, language, invite)


async def status(
    site: Site, tournament_id: str, viewer: str | None, invite: str = ""
) -> TournamentStatus:
    return await site.database.read(
        lambda db: _status(db, access.visible(db, tournament_id, viewer, invite=invite), viewer)
    )


async def status_at(site: Site, table_id: str, viewer: str | None) -> TournamentAtTable:
    """Of the tournament that a table belongs to."""

    def read(db: Connection) -> TournamentAtTable:
        if (game := storage.game(db, table_id)) is None:
            raise Refusal("unknown_tournament")
        stored = access.visible(db, game.tournament_id, viewer)
        return TournamentAtTable(
            **dict(_status(db, stored, viewer)), table_round=game.round, rounds=stored.rounds
        )

    return await site.database.read(read)


async def of_player(site: Site, viewer: str | None, language: str) -> list[TournamentSummary]:
    """Those that they organise or have entered, and what is coming in their clubs."""

    def read(db: Connection, player: str) -> list[TournamentSummary]:
        in_clubs = tournaments.c.club_id.in_([club.id for club in clubs.clubs_of(db, player)])
        theirs = storage.involves(player) | (in_clubs & _IS_COMING)
        return summaries(db, storage.listed(db, theirs, limit=_MOST_LISTED), language)

    return await site.database.read(read, viewer) if viewer else []


async def of_club(site: Site, club_id: str, language: str) -> list[TournamentSummary]:
    """It does not check who is asking."""
    its_own = tournaments.c.club_id == club_id
    return await site.database.read(
        lambda db: summaries(db, storage.listed(db, its_own, limit=_MOST_LISTED), language)
    )


async def score_sheet(
    site: Site, tournament_id: str, player: str, viewer: str | None
) -> ScoreSheet:
    return await site.database.read(_score_sheet, tournament_id, player, viewer)


async def round_of(
    site: Site, tournament_id: str, number: int, viewer: str | None
) -> TournamentRound:
    def read(db: Connection) -> TournamentRound:
        stored = access.visible(db, tournament_id, viewer)
        if not 1 <= number <= stored.round:
            raise Refusal("not_found")
        tables = _tables(stored, standings.ranking(db, stored), number, viewer)
        return TournamentRound(round=number, tables=tables)

    return await site.database.read(read)


def coming_in_club(db: Connection, club_id: str) -> list[StoredTournament]:
    return storage.listed(db, tournaments.c.club_id == club_id, _IS_COMING, limit=_MOST_LISTED)


def statuses(
    db: Connection, found: Sequence[StoredTournament], viewer: str
) -> dict[str, TournamentStatus]:
    """It does not check who is asking."""
    return {each.id: _status(db, each, viewer) for each in found}


def summaries(
    db: Connection, found: Sequence[StoredTournament], language: str
) -> list[TournamentSummary]:
    if not found:
        return []
    counts = storage.entrant_counts(db, [each.id for each in found])
    return [_summary(each, name_of(db, each, language), counts[each.id]) for each in found]


def name_of(db: Connection, stored: StoredTournament, language: str) -> str:
    if stored.name:
        return stored.name
    return translate(language, "%(name)s’s challenge", name=challenger(db, stored))


def challenger(db: Connection, stored: StoredTournament) -> str:
    organiser = _organiser(db, stored)
    return organiser.name if organiser else players.ANONYMOUS


def seats_of(
    stored: StoredTournament, game: StoredGame, entries: Mapping[str, NamedEntry]
) -> list[TournamentSeat]:
    return [
        TournamentSeat(id=player, name=entries[player].name, bot=None)
        if player
        else TournamentSeat(id=None, name=None, bot=stored.options.level)
        for player in game.seats
    ]


def exported(db: Connection, player: str) -> list[dict[str, object]]:
    """Every tournament that they organised or entered, with their own part in it."""
    entered = sa.select(storage.entries.c.tournament_id).filter_by(player_id=player)
    theirs = storage.involves(player) | tournaments.c.id.in_(entered)
    found: list[dict[str, object]] = []
    for stored in storage.listed(db, theirs, limit=None):
        ranking, entry = standings.afresh(db, stored), storage.entry(db, stored.id, player)
        games = (each.of(player).game for each in ranking.rounds)
        found.append(
            {
                "id": stored.id,
                "name": stored.name,
                "format": stored.format,
                "club": stored.club_id,
                "starts": _millis(stored.starts_at),
                "organiser": stored.organiser_id == player,
                "zone": stored.zone if stored.organiser_id == player else None,
                "entered_at": millis(entry.entered_at) if entry else None,
                "status": entry.status if entry else None,
                "place": ranking.places.get(player),
                "score": ranking.scores.get(player),
                "tables": [game.table_id for game in games if game],
            }
        )
    return found


def _tournament(
    db: Connection, tournament_id: str, viewer: str | None, language: str, invite: str
) -> Tournament:
    stored = access.visible(db, tournament_id, viewer, invite=invite)
    ranking, options = standings.ranking(db, stored), stored.options
    club = clubs.find(db, stored.club_id) if stored.club_id else None
    summary = _summary(stored, name_of(db, stored, language), len(ranking.places))
    has_tables = stored.is_live and stored.round > 0
    return Tournament(
        **dict(summary) | dict(_status(db, stored, viewer)),
        rules=options.rules.to_dict(),
        clock=options.clock,
        pace=options.pace,
        level=options.level,
        organiser=_organiser(db, stored),
        club=Named(id=club.id, name=club.name) if club else None,
        is_organiser=access.is_organiser(db, stored, viewer),
        next=stored.next_id,
        standings=[_standing(ranking, player) for player in ranking.places],
        tables=_tables(stored, ranking, stored.round, viewer) if has_tables else [],
    )


def _status(db: Connection, stored: StoredTournament, viewer: str | None) -> TournamentStatus:
    entry = storage.entry(db, stored.id, viewer)
    is_expected = entry and entry.status == "in" and not stored.ending
    game = storage.game(db, entry.table_id) if entry and is_expected else None
    # An attempt that lies untouched for long enough is pruned like any other table.
    is_open = game and game.stage == "playing" and (stored.is_live or has_table(db, game.table_id))
    return TournamentStatus(
        id=stored.id,
        url=stored.url,
        version=stored.version,
        now=millis(time.time()),
        phase=stored.phase,
        round=stored.round,
        paused=stored.paused_at is not None,
        next_round_at=_millis(stored.next_round_at),
        status=entry.status if entry else None,
        table=game.table_id if game and is_open else None,
    )


def _summary(stored: StoredTournament, name: str, entrants: int) -> TournamentSummary:
    return TournamentSummary(
        id=stored.id,
        url=stored.url,
        name=name,
        format=stored.format,
        duplicate=stored.duplicate,
        challenge=not stored.name,
        phase=stored.phase,
        round=stored.round,
        rounds=stored.rounds,
        deals=stored.deals,
        starts=_millis(stored.starts_at),
        ends=_millis(stored.ends_at),
        weekly=stored.weekly,
        series=stored.series,
        zone=stored.zone,
        entrants=entrants,
    )


def _organiser(db: Connection, stored: StoredTournament) -> Named | None:
    found = players.details(db, stored.organiser_id) if stored.organiser_id else None
    return Named(id=found.id, name=found.name) if found and not found.banned else None


def _standing(ranking: Ranking, player: str) -> TournamentStanding:
    entry, name, _ = ranking.entries[player]
    score, results = ranking.scores[player], [each.of(player) for each in ranking.rounds]
    return TournamentStanding(
        id=player,
        name=name,
        place=ranking.places[player],
        score=score,
        rounds=[] if score is None else [shown(each.score) for each in results],
        played=sum(not deal.missed for each in results for deal in each.deals),
        status=entry.status,
        program=entry.program,
    )


def _tables(
    stored: StoredTournament, ranking: Ranking, number: int, viewer: str | None
) -> list[TournamentTable]:
    games = ranking.rounds[number - 1].games
    is_open = access.are_tables_open(stored, games, viewer)
    return [
        TournamentTable(
            id=game.table_id,
            number=game.number,
            seats=seats_of(stored, game, ranking.entries),
            deals_done=len(game.scores),
            finished=game.is_finished,
            open=is_open and game.stage != "drawn",
        )
        for game in games
        if not game.is_unseen
    ]


def _score_sheet(db: Connection, tournament_id: str, player: str, viewer: str | None) -> ScoreSheet:
    stored = access.visible(db, tournament_id, viewer)
    ranking = standings.ranking(db, stored)
    if player not in ranking.places:
        raise Refusal("unknown_entrant")
    score = ranking.scores[player]
    return ScoreSheet(
        id=player,
        name=ranking.entries[player].name,
        place=ranking.places[player],
        score=score,
        rounds=[
            _round_score(stored, ranking, number, player, viewer)
            for number in range(1, len(ranking.rounds) + 1)
        ],
    )


def _round_score(
    stored: StoredTournament, ranking: Ranking, number: int, player: str, viewer: str | None
) -> RoundScore:
    scored, has_score = ranking.rounds[number - 1], ranking.scores[player] is not None
    result = scored.of(player)
    return RoundScore(
        round=number,
        table=result.game.table_id if result.game else None,
        seat=result.seat,
        partner=_partner(stored, ranking, result),
        open=result.game is not None and access.are_tables_open(stored, scored.games, viewer),
        score=shown(result.score) if has_score else None,
        missed=result.game is None,
        deals=[
            DealScore(
                deal=deal.deal,
                points=deal.points,
                others=None if deal.others is None else shown(deal.others),
                score=shown(deal.score),
                missed=deal.missed,
            )
            for deal in result.deals[: access.deals_known(stored, scored.games, viewer)]
        ],
    )


def _partner(
    stored: StoredTournament, ranking: Ranking, result: scoring.RoundResult
) -> TournamentSeat | None:
    if result.game is None or result.seat is None:
        return None
    seats, side = seats_of(stored, result.game, ranking.entries), stored.options.rules.side
    return next((seats[seat] for seat in side(result.seat) if seat != result.seat), None)


def _millis(seconds: float | None) -> int | None:
    return None if seconds is None else millis(seconds)
