"""A review as work for the job queue: each task holds all that it needs."""

import json
from typing import Any

from hearts.coach.review import VERSION, review_deal
from hearts.engine.game import Game
from hearts.engine.record import Record


def review_subject(table_id: str, seat: int) -> str:
    return f"review {VERSION} {table_id} {seat}"


def review_tasks(game: Game, seat: int) -> list[str]:
    """One for each deal, which travels as a record of its own."""
    whole = Record(game, set_deals=True).to_dict()
    tasks, before = [], list(game.starting_totals)
    for number, deal in enumerate(whole["deals"], start=1):
        after = [total + score for total, score in zip(before, deal["scores"], strict=True)]
        record = {**whole, "starting_totals": before, "deals": [deal], "totals": after}
        tasks.append(json.dumps({"do": "review", "record": record, "deal": number, "seat": seat}))
        before = after
    return tasks


def review_job(task: dict[str, Any]) -> str:
    review = review_deal(Record.from_dict(task["record"]), 1, task["seat"])
    return json.dumps({**review, "deal": task["deal"]}, separators=(",", ":"))
