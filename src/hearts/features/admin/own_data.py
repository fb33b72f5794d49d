"""What operators have done about a player, for that player's export."""

import math
from typing import Any

from hearts.accounts import invitations, login_links, moderation, operators
from hearts.store.database import Connection
from hearts.table.messages import millis


def exported(db: Connection, player: str) -> dict[str, Any]:
    until, invitation = moderation.muted_until(db, player), invitations.of_player(db, player)
    return {
        "operator": operators.has_role(db, player),
        "muted": until is not None,
        "muted_until": millis(until) if until and math.isfinite(until) else None,
        "invited_at": invitation and millis(invitation.made_at),
        "acts": [
            {"at": millis(act.at), "act": act.act, "detail": act.detail}
            for act in operators.latest_acts(db, player=player)
            if act.act != "close_report"  # Its time could tell who sent the report.
        ],
        "login_links": [
            {"at": millis(link.made_at), "used_at": link.used_at and millis(link.used_at)}
            for link in login_links.from_operators(db, player)
        ],
    }
