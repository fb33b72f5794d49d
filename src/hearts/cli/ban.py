from typing import Annotated

from typer import Argument, Option, echo

from hearts.cli._database import DatabaseOption, opened
from hearts.cli._errors import fail


def ban(
    player: Annotated[str, Argument(help="An id, a profile's address, a user name or a name.")],
    undo: Annotated[bool, Option("--undo", help="Lift the ban.")] = False,
    database: DatabaseOption = None,
) -> None:
    """Shut a player out, keeping their games and chips. It can run beside the server."""
    import asyncio

    from hearts.accounts import moderation

    with opened(database) as db:
        try:
            found = asyncio.run(db.write(moderation.set_banned, player, not undo))
        except moderation.WrongRequest as mistake:
            fail(str(mistake))
    who = f"{found.name} ({found.id})"
    if undo:
        echo(f"{who} may play again." if found.banned else f"{who} was not banned.")
    else:
        echo(f"{who} is banned. To lift the ban: hearts ban --undo {found.id}")
