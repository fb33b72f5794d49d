"""`hearts arena`"""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from hearts.cli._errors import fail

_BOT = "A level (master:playouts=500 sets an option), module:Class, file.py:Class or cmd:COMMAND."


def arena(
    first: Annotated[str, Argument(help=_BOT)],
    second: Annotated[str, Argument(help="Its opponent, named in the same way.")],
    others: Annotated[list[str] | None, Argument(help="More bots make it a league.")] = None,
    deals: Annotated[int | None, Option(min=1, help="Duplicate deals; 1000 by default.")] = None,
    games: Annotated[int | None, Option(min=1, help="Duplicate whole games instead.")] = None,
    rules: Annotated[str, Option(help="House rules, like jack_of_diamonds,moon=subtract.")] = "",
    seed: Annotated[int, Option(min=0, help="Picks the cards and seeds the bots.")] = 0,
    jobs: Annotated[int | None, Option(min=1, max=1024, help="Default: one a core.")] = None,
    timeout: Annotated[
        float, Option(min=0.001, max=86400, help="Seconds that a command may take to answer.")
    ] = 60,
    seatings: Annotated[
        int, Option(help="For four: 2, 6 or all 14. With 6, a third of the deals are enough.")
    ] = 2,
    subtract_luck: Annotated[
        bool, Option("--subtract-luck", help="Take the luck of the passes out of the margin.")
    ] = False,
    save: Annotated[Path | None, Option(help="A folder in which to save the games.")] = None,
    worst: Annotated[int, Option(min=0, help="List the deals that each bot lost most by.")] = 0,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of a table.")] = False,
) -> None:
    """Measure bots against each other, on the same cards."""
    from hearts.lab.arena.duplicate import Match
    from hearts.lab.arena.protocol import read_rules
    from hearts.lab.arena.results import INTERRUPTED
    from hearts.lab.arena.runner import prepare_folder
    from hearts.lab.arena.terminal import print_results, run_with_progress

    if deals and games:
        fail("give --deals or --games, not both")
    try:
        match = Match(
            bots=(first, second, *(others or ())),
            count=games or deals or 1000,
            whole_games=bool(games),
            rules=read_rules(rules),
            seed=seed,
            timeout=timeout,
            seatings=seatings,
            subtract_luck=subtract_luck,
            records=save,
        )
        if save:
            prepare_folder(save)
    except ValueError as error:
        fail(str(error))
    results = run_with_progress(match, jobs)
    if as_json:
        typer.echo(json.dumps(results.to_dict(worst), indent=2))
    elif results.outcomes:
        print_results(results, worst)
    if results.stopped == INTERRUPTED:
        raise typer.Exit(130)
    if results.stopped:
        fail(results.stopped)
