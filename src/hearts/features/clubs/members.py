"""Who is in a club, and who organises it.

A banned player keeps their row but is nowhere shown or counted, so lifting the ban restores all.
"""

import hmac
from collections.abc import Collection
from typing import Final, Literal, NamedTuple

import sqlalchemy as sa

from hearts.accounts import players
from hearts.engine.rules import Rules
from hearts.features.clubs import club as clubs
from hearts.features.clubs import schema
from hearts.features.clubs.club import Club
from hearts.features.clubs.schema import club_members
from hearts.store.database import Connection
from hearts.store.schema import players as player_rows
from hearts.table.refusal import Refusal

MAX_MEMBERS: Final = 1000
MAX_CLUBS: Final = 20
"""For one player."""
MAX_LISTED: Final = 100

ClubRole = Literal["organiser", "member"]

_is_in = club_members.c.role != "removed"
_PEOPLE: Final = (
    sa.select(player_rows.c.id, player_rows.c.name, club_members.c.role, club_members.c.since)
    .join_from(club_members, player_rows)
    .where(club_members.c.club_id == sa.bindparam("club"), players.not_banned)
    .order_by(club_members.c.since, player_rows.c.id)
)
_MEMBERS: Final = _PEOPLE.where(_is_in)
_ONE_MEMBER: Final = _MEMBERS.where(player_rows.c.id == sa.bindparam("player"))
_FIRST_IN_CHARGE: Final = (
    _MEMBERS.order_by(None)
    .order_by(club_members.c.role != "organiser", club_members.c.since, player_rows.c.id)
    .limit(1)
)
_CLUBS_OF: Final = (
    sa.select(schema.clubs.c.id, schema.clubs.c.name)
    .join_from(club_members, schema.clubs)
    .where(club_members.c.player_id == sa.bindparam("player"), _is_in)
    .order_by(club_members.c.since.desc(), schema.clubs.c.id)
)


class ClubMember(NamedTuple):
    id: str
    name: str
    role: ClubRole
    since: float


class ClubName(NamedTuple):
    id: str
    name: str


class ListedClub(NamedTuple):
    id: str
    name: str
    members: int


def of_club(db: Connection, club_id: str) -> list[ClubMember]:
    """The longest-standing first. It is they who organise a club that has lost its organisers."""
    found = list(map(ClubMember._make, db.execute(_MEMBERS, {"club": club_id})))
    if found and all(each.role != "organiser" for each in found):
        found[0] = found[0]._replace(role="organiser")
    return found


def role_of(db: Connection, club_id: str, player: str) -> ClubRole | None:
    if not clubs.KEY.fullmatch(club_id):
        return None
    own = db.execute(_ONE_MEMBER, {"club": club_id, "player": player}).first()
    if own is None:
        return None
    in_charge = own.role == "organiser" or db.scalar(_FIRST_IN_CHARGE, {"club": club_id}) == player
    return "organiser" if in_charge else "member"


def check_member(db: Connection, club_id: str, player: str, *, lock: bool = False) -> Club:
    club = clubs.get(db, club_id, lock=lock)
    if role_of(db, club_id, player) is None:
        raise Refusal("not_member")
    return club


def check_organiser(db: Connection, club_id: str, player: str, *, lock: bool = False) -> Club:
    club = check_member(db, club_id, player, lock=lock)
    if role_of(db, club_id, player) != "organiser":
        raise Refusal("not_club_organiser")
    return club


def clubs_of(db: Connection, player: str) -> list[ClubName]:
    """The one that they joined last comes first."""
    return list(map(ClubName._make, db.execute(_CLUBS_OF, {"player": player})))


def listed(db: Connection) -> list[ListedClub]:
    """The largest of the clubs that anyone may join."""
    club, size = schema.clubs.c, sa.func.count()
    query = (
        sa.select(club.id, club.name, size)
        .select_from(schema.clubs.join(club_members).join(player_rows))
        .where(club.listed, _is_in, players.not_banned)
        .group_by(club.id)
        .order_by(size.desc(), club.created_at, club.id)
    )
    return list(map(ListedClub._make, db.execute(query.limit(MAX_LISTED))))


def removed_from(db: Connection, club_id: str) -> list[players.Identity]:
    rows = db.execute(_PEOPLE.where(~_is_in), {"club": club_id})
    return [players.Identity(row.id, row.name) for row in rows]


def was_removed(db: Connection, club_id: str, player: str) -> bool:
    return _stored_role(db, club_id, player) == "removed"


def is_invited(club: Club, invite: str) -> bool:
    """An invite may come as the whole link, or with what a chat app stuck to its end."""
    given = clubs.KEY.search(invite.lower().rpartition("invite=")[2])
    return club.listed or bool(given and hmac.compare_digest(given[0], club.invite))


def found_club(
    db: Connection,
    maker: str,
    name: str,
    rules: Rules,
    now: float,
    listed: bool = False,
    company: Collection[str] = (),
) -> Club:
    """Make a club. Any of the company who cannot be in another are left out."""
    existing = players.lock(db, [maker, *company])
    _check_room_for_a_club(db, maker, existing)
    club = clubs.add(db, name, rules, listed, now)
    _insert(db, club.id, maker, "organiser", now)
    for player in existing:
        if player != maker and len(clubs_of(db, player)) < MAX_CLUBS:
            _insert(db, club.id, player, "member", now)
    return club


def join(db: Connection, club_id: str, player: str, invite: str | None, now: float) -> Club:
    """Joining twice does nothing. `invite` is None for one who needs none."""
    existing = players.lock(db, [player])
    club = clubs.get(db, club_id, lock=True)
    role = _stored_role(db, club_id, player)
    if role == "removed":
        raise Refusal("removed_from_club")
    if role is None:
        if invite is not None and not is_invited(club, invite):
            raise Refusal("bad_invite")
        _check_room_for_a_club(db, player, existing)
        size = sa.select(sa.func.count()).where(club_members.c.club_id == club_id, _is_in)
        if db.execute(size).scalar_one() >= MAX_MEMBERS:
            raise Refusal("club_full", limit=MAX_MEMBERS)
        _insert(db, club_id, player, "member", now)
    return club


def leave(db: Connection, club_id: str, player: str) -> None:
    """Their results stay, or leaving and joining again would wipe out a bad season."""
    clubs.get(db, club_id, lock=True)
    db.execute(sa.delete(club_members).where(_row(club_id, player), _is_in))
    if clubs.find(db, club_id) is None:
        clubs.delete(db, club_id)


def remove(db: Connection, club_id: str, organiser: str, player: str, now: float) -> None:
    check_organiser(db, club_id, organiser, lock=True)
    if not was_removed(db, club_id, player):
        _update(db, club_id, player, role="removed", since=now)


def let_back(db: Connection, club_id: str, organiser: str, player: str) -> None:
    """The link works for them again."""
    check_organiser(db, club_id, organiser, lock=True)
    db.execute(sa.delete(club_members).where(_row(club_id, player), ~_is_in))


def set_role(db: Connection, club_id: str, organiser: str, player: str, role: ClubRole) -> None:
    check_organiser(db, club_id, organiser, lock=True)
    # One who organises only for want of another must not lose that by naming a second.
    _update(db, club_id, organiser, role="organiser")
    _update(db, club_id, player, role=role)
    if db.execute(_FIRST_IN_CHARGE, {"club": club_id}).one().role != "organiser":
        raise Refusal("last_organiser")


def hand_over(db: Connection, guest: str, player: str) -> None:
    """Whoever joined as a guest, and then logs in, stays in the club."""
    players.lock(db, [guest, player])
    for club_id in sorted(each.id for each in clubs_of(db, guest)):
        clubs.find(db, club_id, lock=True)
        own = _stored_role(db, club_id, player)
        if own is None and len(clubs_of(db, player)) < MAX_CLUBS:
            _update(db, club_id, guest, player_id=player)
        elif own in ("member", "organiser"):
            if role_of(db, club_id, guest) == "organiser":
                _update(db, club_id, player, role="organiser")
            db.execute(sa.delete(club_members).where(_row(club_id, guest)))


def _check_room_for_a_club(db: Connection, player: str, existing: Collection[str]) -> None:
    if player not in existing:
        raise Refusal("unauthorized")
    if len(clubs_of(db, player)) >= MAX_CLUBS:
        raise Refusal("too_many_clubs", limit=MAX_CLUBS)


def _row(club_id: str, player: str) -> sa.ColumnElement[bool]:
    return (club_members.c.club_id == club_id) & (club_members.c.player_id == player)


def _stored_role(db: Connection, club_id: str, player: str) -> str | None:
    role: str | None = db.scalar(sa.select(club_members.c.role).where(_row(club_id, player)))
    return role


def _insert(db: Connection, club_id: str, player: str, role: ClubRole, now: float) -> None:
    row = {"club_id": club_id, "player_id": player, "role": role, "since": now}
    db.execute(sa.insert(club_members), row)


def _update(db: Connection, club_id: str, player: str, **values: object) -> None:
    change = sa.update(club_members).where(_row(club_id, player), _is_in).values(values)
    if not db.execute(change).rowcount:
        raise Refusal("unknown_member")
