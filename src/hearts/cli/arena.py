"""`hearts arena`"""

import json
from typing import Annotated

import typer
from typer import Argument, Option

from hearts.cli._errors import fail

_BOT = "A level (master:playouts=500 sets an option), module:Class, file.py:Class or cmd:COMMAND."


def arena(
    first: Annotated[str, Argument(help=_BOT)],
    second: Annotated[str, Argument(help="Its opponent, named in the same way.")],
    deals: Annotated[int | None, Option(min=1, help="Duplicate deals; 1000 by default.")] = None,
    games: Annotated[int | None, Option(min=1, help="Duplicate whole games instead.")] = None,
    rules: Annotated[str, Option(help="House rules, like jack_of_diamonds,moon=subtract.")] = "",
    seed: Annotated[int, Option(min=0, help="Picks the cards and seeds the bots.")] = 0,
    jobs: Annotated[int | None, Option(min=1, max=1024, help="Default: one a core.")] = None,
    timeout: Annotated[
        float, Option(min=0.001, max=86400, help="Seconds that a command may take to answer.")
    ] = 60,
    as_json: Annotated[bool, Option("--json", help="Print JSON instead of a table.")] = False,
) -> None:
    """Measure two bots against each other, two against two on the same cards."""
    from hearts.lab.arena.duplicate import Match
    from hearts.lab.arena.protocol import read_rules
    from hearts.lab.arena.results import INTERRUPTED
    from hearts.lab.arena.terminal import print_results, run_with_progress

    if deals and games:
        fail("give --deals or --games, not both")
    try:
        house_rules = read_rules(rules)
    except ValueError as error:
        fail(str(error))
    match = Match((first, second), games or deals or 1000, bool(games), house_rules, seed, timeout)
    results = run_with_progress(match, jobs)
    if as_json:
        typer.echo(json.dumps(results.to_dict(), indent=2))
    elif results.outcomes:
        print_results(results)
    if results.stopped == INTERRUPTED:
        raise typer.Exit(130)
    if results.stopped:
        fail(results.stopped)
