"""What an operator may do about a tournament, on a site that has tournaments."""

import time

from hearts.accounts import operators
from hearts.accounts.operators import Operator
from hearts.store.database import Connection
from hearts.table.refusal import Refusal
from hearts.web.context import Site
from hearts.web.folders import FEATURES

if "tournaments" in FEATURES:
    from hearts.features import tournaments


def find(db: Connection, tournament_id: str) -> "tournaments.Moderated | None":
    return tournaments.find(db, tournament_id) if "tournaments" in FEATURES else None


def matching(db: Connection, typed: str, limit: int, skip: int) -> "list[tournaments.Moderated]":
    return tournaments.matching(db, typed, limit, skip) if "tournaments" in FEATURES else []


def existing_name(db: Connection, tournament_id: str) -> str:
    """A challenge is called after its organiser."""
    if found := find(db, tournament_id):
        return found.name or found.organiser
    raise Refusal("unknown_tournament" if "tournaments" in FEATURES else "not_found")


def rename(db: Connection, by: Operator, tournament_id: str, name: str) -> None:
    before, after = existing_name(db, tournament_id), tournaments.rename(db, tournament_id, name)
    operators.record(db, by, "rename_tournament", detail=f"{before} → {after}")


async def end(site: Site, by: Operator, tournament_id: str) -> None:
    def write(db: Connection) -> str:
        name = existing_name(db, tournament_id)
        ending = tournaments.end(db, tournament_id, time.time())
        operators.record(db, by, "end_tournament", detail=name)
        return ending

    ending = await site.database.write(write)
    await tournaments.advance(site, ending)
