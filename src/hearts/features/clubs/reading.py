"""What a member may read of their club, for the routes and the pages alike."""

from typing import Final, NamedTuple

from hearts.accounts import players
from hearts.features.clubs import members, seasons
from hearts.features.clubs.club import Club
from hearts.features.clubs.members import ClubMember
from hearts.features.clubs.models import ClubGames, ClubGameShown, FinisherShown
from hearts.features.clubs.scoring import SeasonLine
from hearts.store.database import Connection
from hearts.table.messages import millis
from hearts.table.refusal import Refusal
from hearts.web.models import table_path

GAMES_A_PAGE: Final = 10


class Membership(NamedTuple):
    club: Club
    members: list[ClubMember]
    own: ClubMember


def membership(db: Connection, club_id: str, player: str) -> Membership:
    club = members.check_member(db, club_id, player)
    everyone = members.of_club(db, club_id)
    return Membership(club, everyone, next(each for each in everyone if each.id == player))


def standings(db: Connection, club: Club, season: int | None) -> list[SeasonLine]:
    if season and season > club.season:
        raise Refusal("bad_request", field="season")
    return seasons.standings(db, club, season or club.season)


def games(db: Connection, club_id: str, page: int) -> ClubGames:
    found = seasons.past_games(db, club_id, (page - 1) * GAMES_A_PAGE, GAMES_A_PAGE + 1)
    people = {each.player for game in found for each in game.finishers if each.player}
    names = players.names(db, people)
    shown = [
        ClubGameShown(
            id=game.id,
            url=game.url or table_path(game.id),
            name=game.name,
            season=game.season,
            at=millis(game.ended_at),
            counted=game.counted,
            finishers=[
                FinisherShown(id=who, name=who and names[who], place=place, total=total, bot=bot)
                for place, who, total, bot in game.finishers
            ],
        )
        for game in found[:GAMES_A_PAGE]
    ]
    return ClubGames(games=shown, more=len(found) > GAMES_A_PAGE)
