"""`hearts review`"""

import json
from typing import Annotated

import typer
from typer import Argument, Option

from hearts.cli._errors import fail
from hearts.engine.rules import MOST_PLAYERS, check_seat


def review(
    record: Annotated[typer.FileBinaryRead, Argument(help="A game record; - is standard input.")],
    seat: Annotated[
        int | None,
        Option(min=0, max=MOST_PLAYERS - 1, help="Default: the first seat that is not a bot's."),
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of tables.")] = False,
) -> None:
    """Judge each of a seat's decisions in a finished game, on what it could know at the time."""
    from hearts.coach.terminal import print_review, review_with_progress
    from hearts.engine.record import MAX_BYTES, Record, RecordError

    try:
        played = Record.from_json(record.read(MAX_BYTES + 1))
    except RecordError as error:
        fail(str(error))
    if not played.game.scores:
        fail("the record has no finished deal")
    if seat is None:
        people_first = [(bool(player.bot), player.program) for player in played.players]
        seat = people_first.index(min(people_first)) if people_first else 0
    try:
        check_seat(seat, played.game.rules)
    except ValueError as error:
        fail(str(error))
    result = review_with_progress(played, seat)
    if as_json:
        typer.echo(json.dumps(result))
    else:
        from hearts.web.explaining import explanation_text, seat_names

        names = seat_names("en", seat, played.game.rules)
        print_review(result, lambda why: explanation_text("en", why, names))
