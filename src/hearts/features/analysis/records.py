"""A record file as positions: each deal's end, as each seat knew it."""

import json
from base64 import b64decode
from typing import Any, Final

import regex

from hearts.engine.record import Record, RecordError
from hearts.lab.arena.protocol import write_request

MOST_BYTES: Final = 200_000
LONGEST_NAME: Final = 40


def record_job(task: dict[str, Any]) -> str:
    try:
        record = Record.from_json(b64decode(task["file"]))
    except RecordError as error:
        return json.dumps({"cause": _plain(str(error))})
    if not record.game.deals:
        return json.dumps({"cause": "the record has no finished deal"})
    people_first = [(bool(player.bot), player.program) for player in record.players]
    names = [_plain(player.name or "")[:LONGEST_NAME] for player in record.players]
    seats = record.game.rules.seats
    deals = [[write_request(deal.view(seat)) for seat in seats] for deal in record.game.deals]
    seat = people_first.index(min(people_first)) if people_first else 0
    return json.dumps({"names": names or [""] * len(seats), "seat": seat, "deals": deals})


def _plain(text: str) -> str:
    """JSON can hold control characters, and half a character, which no answer could carry."""
    return " ".join(regex.sub(r"[\p{Cc}\p{Cs}]", " ", text).split())
