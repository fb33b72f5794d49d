"""Chat at a table, from a socket or over HTTP."""

import hmac
import time
from contextlib import suppress
from typing import Annotated, Final

import orjson
from fastapi import APIRouter
from pydantic import BaseModel

from hearts.accounts.moderation import check_not_muted
from hearts.accounts.text import clean_chat
from hearts.live.table import LiveTable
from hearts.store.errors import StoreUnavailable
from hearts.table.messages import ChatMessage, Phrase, millis
from hearts.table.refusal import Refusal
from hearts.web.context import AttendedTable, Caller, Services, Site
from hearts.web.models import Tidy

router = APIRouter(prefix="/api/tables/{id}", tags=["playing"])

_SPECTATORS_HEAR_SECONDS: Final = 10


class Chat(BaseModel):
    phrase: Annotated[Phrase, Tidy] | None = None
    text: str = ""


@router.post("/chat", status_code=204)
async def chat(body: Chat, caller: Caller, site: Services, live: AttendedTable) -> None:
    """Say a set phrase or, at a private table, some text."""
    await say(site, live, caller.id, body)


async def say(site: Site, live: LiveTable, player: str | None, words: Chat) -> None:
    seat = live.table.own_seat(player)
    assert player
    if not site.settings.chat:
        raise Refusal("turned_off")
    if not words.phrase and live.table.format.public:
        raise Refusal("phrases_only")
    said = ChatMessage(type="chat", seat=seat, player=player)
    if words.phrase:
        said["phrase"] = words.phrase
    else:
        said["text"] = clean_chat(words.text)
    await site.throttle.check(site.settings.chat_rate, "chat", player)
    with suppress(StoreUnavailable):  # People have all the more to say during an outage.
        await site.database.read(check_not_muted, player)
    # No two lines have one time, so that a reader can ask for those after the last it has.
    times = [line["at"] + 1 for line in live.subscribers.said_after(0)]
    said["at"] = max([millis(time.time()), *times])
    said["proof"] = proof_of(site, live.table.id, said)
    live.subscribers.say(said)


def proof_of(site: Site, table_id: str, line: ChatMessage) -> str:
    """Chat is not stored. With this, any node can later tell that a reported line was said."""
    facts = ["chat", table_id, *(line.get(key) for key in ("player", "at", "phrase", "text"))]
    return hmac.digest(site.database.site_key.encode(), orjson.dumps(facts), "sha256")[:12].hex()


def missed_by(live: LiveTable, player: str | None, after: int | None) -> list[ChatMessage]:
    """A spectator is not told what was said before they came."""
    if after is None:
        return []
    if live.table.seat_of(player) is None:
        after = max(after, millis(time.time() - _SPECTATORS_HEAR_SECONDS))
    return live.subscribers.said_after(after)
