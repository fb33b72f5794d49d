"""`hearts analyse`"""

import sys
from typing import Annotated

from typer import Argument, Option

from hearts.cli._errors import fail


def analyse(
    position: Annotated[
        list[str],
        Argument(help="A PASS or PLAY line, or a link to the analysis board; - is standard input."),
    ],
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of a table.")] = False,
    language: Annotated[str, Option(help="Of the explanations and messages, such as es.")] = "en",
) -> None:
    """Value every legal card of a position, on what its seat can know, and say why."""
    from hearts.features.analysis import terminal

    text = terminal.read_input(sys.stdin.buffer) if position == ["-"] else " ".join(position)
    try:
        terminal.print_analysis(text, language, as_json=as_json)
    except terminal.NotAnalysed as error:
        fail(str(error))
