from typing import Annotated

from typer import Argument, FileBinaryRead, Option, echo

from hearts.cli._errors import fail


def verify(
    record: Annotated[FileBinaryRead, Argument(help="A game record, or - for standard input.")],
    commitment: Annotated[str | None, Option(help="The commitment that you kept.")] = None,
    randomness: Annotated[str | None, Option(help="The randomness that you sent.")] = None,
) -> None:
    """Check that a finished game was shuffled as promised, and played by the rules."""
    from hearts.engine import verification
    from hearts.engine.record import MAX_BYTES, Record, RecordError

    try:
        read = Record.from_json(record.read(MAX_BYTES + 1))
        shuffle = verification.verify(read, commitment, randomness)
    except RecordError as error:
        fail(f"the record fails the check: {error}")
    seats = [str(seat) for seat, added in enumerate(shuffle.randomness) if added]
    echo("The record passes: every deal follows from the secret, and every move is legal.")
    echo(f"Deals: {len(read.game.deals)}")
    echo(f"Commitment: {shuffle.commitment}{'' if commitment is None else ' (as you kept it)'}")
    yours = "" if randomness is None else " (yours is among them)"
    echo(f"Seats that added randomness: {', '.join(seats) or 'none'}{yours}")
    if commitment is None or randomness is None:
        echo("To show that the server could not pick the deals, add --commitment and --randomness.")
