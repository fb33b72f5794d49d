"""Who may see a tournament, who may run it, and to whom its shared deals are no longer secret."""

from collections.abc import Sequence

from hearts.features import clubs
from hearts.features.tournaments import scoring, storage
from hearts.features.tournaments.storage import StoredGame, StoredTournament
from hearts.store.database import Connection
from hearts.table.refusal import Refusal
from hearts.table.table import Table
from hearts.web.context import Site


def visible(
    db: Connection, tournament_id: str, player: str | None, *, lock: bool = False, invite: str = ""
) -> StoredTournament:
    """Its link is enough, unless it is a club's. A projector has only the club's `invite`."""
    tournament = storage.get(db, tournament_id, lock=lock)
    if not (_may_see(db, tournament, player) or _is_invited(db, tournament, invite)):
        raise Refusal("not_member")
    return tournament


def organised(db: Connection, tournament_id: str, player: str) -> StoredTournament:
    """Lock an unfinished tournament that the player runs."""
    tournament = visible(db, tournament_id, player, lock=True)
    check_organiser(db, tournament, player)
    check_not_over(tournament)
    return tournament


def is_organiser(db: Connection, tournament: StoredTournament, player: str | None) -> bool:
    club = tournament.club_id
    if not player or player == tournament.organiser_id:
        return bool(player)
    return bool(club and clubs.role_of(db, club, player) == "organiser")


def check_organiser(db: Connection, tournament: StoredTournament, player: str) -> None:
    if not is_organiser(db, tournament, player):
        raise Refusal("not_organiser")


def check_not_over(tournament: StoredTournament) -> None:
    if tournament.phase == "over" or tournament.ending:
        raise Refusal("tournament_over")


def deals_known(
    tournament: StoredTournament, games: Sequence[StoredGame], player: str | None
) -> int:
    """How many of a round's first deals the player can no longer have to play, in any guise."""
    if tournament.phase == "over":
        return tournament.deals
    if tournament.is_live:
        if all(game.is_finished for game in games):
            return tournament.deals
        return scoring.deals_that_count(tournament, games)
    own = next((game for game in games if player and player in game.seats), None)
    return 0 if own is None else tournament.deals if own.is_finished else len(own.scores)


def are_tables_open(
    tournament: StoredTournament, games: Sequence[StoredGame], player: str | None
) -> bool:
    """Whether the player may watch and review a round's tables."""
    return not tournament.shares_deals or deals_known(tournament, games, player) == tournament.deals


async def unseals(site: Site, table: Table, player: str | None) -> bool:
    return await site.database.read(_unseals, table.id, player)


def _unseals(db: Connection, table_id: str, player: str | None) -> bool:
    if (game := storage.game(db, table_id)) is None:
        return True  # Its tournament has been pruned.
    tournament = storage.get(db, game.tournament_id)
    if tournament.phase == "over" or game.round < tournament.round:
        return True
    if tournament.is_live:
        return not storage.unfinished_games(db, tournament.id)
    entry = storage.entry(db, tournament.id, player)
    own = storage.game(db, entry.table_id) if entry and entry.status != "removed" else None
    return bool(own and own.is_finished)


def _is_invited(db: Connection, tournament: StoredTournament, invite: str) -> bool:
    club = clubs.find(db, tournament.club_id) if invite and tournament.club_id else None
    return club is not None and club.invite == invite


def _may_see(db: Connection, tournament: StoredTournament, player: str | None) -> bool:
    club = tournament.club_id
    if club is None or (player and clubs.role_of(db, club, player)):
        return True
    if player is None or clubs.find(db, club):
        return False
    return player == tournament.organiser_id or bool(storage.entry(db, tournament.id, player))
