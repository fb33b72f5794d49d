"""What an operator may do about a club, on a site that has clubs."""

from hearts.accounts import operators
from hearts.accounts.operators import Operator
from hearts.store.database import Connection
from hearts.table.refusal import Refusal
from hearts.web.folders import FEATURES

if "clubs" in FEATURES:
    from hearts.features import clubs


def name_of(db: Connection, club_id: str) -> str | None:
    """None if it is gone."""
    club = clubs.find(db, club_id) if "clubs" in FEATURES else None
    return club.name if club else None


def existing_name(db: Connection, club_id: str) -> str:
    if name := name_of(db, club_id):
        return name
    raise Refusal("unknown_club" if "clubs" in FEATURES else "not_found")


def rename(db: Connection, by: Operator, club_id: str, name: str) -> None:
    before, after = existing_name(db, club_id), clubs.rename(db, club_id, name).name
    operators.record(db, by, "rename_club", detail=f"{before} → {after}")


def delete(db: Connection, by: Operator, club_id: str) -> None:
    name = existing_name(db, club_id)
    clubs.delete(db, club_id)
    operators.record(db, by, "delete_club", detail=name)
