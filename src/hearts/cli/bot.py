"""`hearts bot`"""

import sys
from contextlib import redirect_stdout
from typing import Annotated

from typer import Argument, Option

from hearts.cli._errors import fail


def bot(
    level: Annotated[str, Argument(help="random, easy, casual, strong, master or file.py:Class.")],
    seed: Annotated[int | None, Option(min=0, help="Makes its moves repeatable.")] = None,
) -> None:
    """Run a bot behind the line protocol, on standard input and output."""
    from hearts.lab.arena.entrants import load_bot
    from hearts.lab.arena.external import BotError
    from hearts.lab.arena.protocol import answer_requests

    answers = sys.stdout
    try:
        with redirect_stdout(sys.stderr):
            answer_requests(load_bot(level, seed), sys.stdin.buffer, answers)
    except BotError as error:
        fail(str(error))
