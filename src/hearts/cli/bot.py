"""`hearts bot`"""

import signal
import sys
from contextlib import redirect_stdout, suppress
from functools import partial
from typing import Annotated

import typer
from typer import Argument, Option

from hearts.cli._errors import fail
from hearts.engine.rules import MOST_PLAYERS

_BOT = "random, easy, casual, strong, master, module:Class, file.py:Class or cmd:COMMAND."


def bot(
    level: Annotated[str, Argument(help=_BOT)],
    seed: Annotated[int | None, Option(min=0, help="Makes its moves repeatable.")] = None,
    connect: Annotated[
        str | None, Option(metavar="TABLE_URL", help="Play at this table or /join/ link.")
    ] = None,
    name: Annotated[str | None, Option(help="What the table calls it.")] = None,
    seat: Annotated[
        int | None, Option(min=0, max=MOST_PLAYERS - 1, help="Default: the first that it can have.")
    ] = None,
    timeout: Annotated[
        float, Option(min=0.001, max=86400, help="Seconds that a command may take to answer.")
    ] = 60,
    invitation: Annotated[
        str | None,
        Option(metavar="LINK", envvar="HEARTS_INVITATION", help="For a table on a private site."),
    ] = None,
) -> None:
    """Run a bot behind the line protocol, on standard input and output, or at a real table."""
    from hearts.lab.arena.entrants import start_bot
    from hearts.lab.arena.external import BotError
    from hearts.lab.arena.protocol import answer_requests
    from hearts.lab.client.connection import SiteError
    from hearts.lab.client.sitting import play_at_table

    if connect is None and (name, seat) != (None, None):
        fail("--name and --seat go with --connect")
    output = sys.stdout
    try:
        with redirect_stdout(sys.stderr):
            if connect is not None:
                with suppress(ValueError):  # Only the main thread has signals.
                    signal.signal(signal.SIGTERM, signal.default_int_handler)  # To leave the seat.
                say = partial(print, file=output, flush=True)
                play_at_table(
                    level,
                    connect,
                    say,
                    name=name,
                    seat=seat,
                    seed=seed,
                    timeout=timeout,
                    invitation=invitation,
                )
                return
            with start_bot(level, seed, timeout) as player:
                answer_requests(player, sys.stdin.buffer, output)
    except (BotError, SiteError) as error:
        fail(str(error))
    except KeyboardInterrupt:
        raise typer.Exit(130) from None
