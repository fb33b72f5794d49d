"""What the worker can be asked: each task is a line of JSON that holds all that it needs."""

import json
from datetime import date

from hearts.coach import daily
from hearts.coach.review import review_deal
from hearts.engine.game import Game
from hearts.engine.record import Record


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


def par_task(day: date, secret: str) -> str:
    return json.dumps({"do": "par", "day": day.isoformat(), "secret": secret})


def carry_out(task: str) -> str:
    match json.loads(task):
        case {"do": "review", "record": record, "deal": number, "seat": seat}:
            review = review_deal(Record.from_dict(record), 1, seat)
            return json.dumps({**review, "deal": number}, separators=(",", ":"))
        case {"do": "par", "day": day, "secret": secret}:
            return str(daily.par(date.fromisoformat(day), secret).scores[daily.SEAT])
    raise ValueError(f"not a task: {task:.40}")
