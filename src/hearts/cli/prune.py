from typing import Annotated

from typer import Option, confirm, echo

from hearts.cli._database import DatabaseOption, opened


def prune(
    days: Annotated[int, Option(min=1, max=36500, help="How long they must have been idle.")] = 90,
    yes: Annotated[bool, Option("--yes", help="Do not ask first.")] = False,
    database: DatabaseOption = None,
) -> None:
    """Remove idle guests and abandoned tables with nothing at stake, after saying how many."""
    import asyncio

    from hearts.accounts import pruning

    with opened(database) as store:
        plan = asyncio.run(pruning.plan(store, days))
        echo(f"In {store.name}, idle for over {days} days:")
        echo(f"  unfinished tables with no stake or rating: {len(plan.tables):,}")
        echo(f"  guests, with their chips and history: {len(plan.guests):,}")
        if (plan.tables or plan.guests) and (yes or confirm("Remove them for good?")):
            tables, guests = asyncio.run(pruning.carry_out(store, plan))
            echo(f"Removed. Tables: {tables:,}; guests: {guests:,}.")
        else:
            echo("Nothing was removed.")
