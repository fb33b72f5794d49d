from typing import Annotated

from typer import Argument, Option, echo

from hearts.cli._database import DatabaseOption, opened
from hearts.cli._errors import fail

_PLAYER = "An id, a profile's address, a user name or a name. With none, lists the operators."


def admin(
    player: Annotated[str | None, Argument(help=_PLAYER)] = None,
    undo: Annotated[bool, Option("--undo", help="Take the role away.")] = False,
    database: DatabaseOption = None,
) -> None:
    """Make an account an operator, who can open /admin. It can run beside the server."""
    import asyncio

    from hearts.accounts import moderation, operators

    if undo and player is None:
        fail("name the player whose role to take away")
    with opened(database) as db:
        if player is None:
            lines = [f"{id}  {name}" for id, name in asyncio.run(db.read(operators.everyone))]
            echo("\n".join(lines) or "There is no operator. To make one: hearts admin USERNAME")
            return
        try:
            found, was_one = asyncio.run(db.write(moderation.set_operator, player, not undo))
        except moderation.WrongRequest as mistake:
            fail(str(mistake))
    who = f"{found.name} ({found.id})"
    if undo:
        echo(f"{who} is no longer an operator." if was_one else f"{who} was not an operator.")
    else:
        echo(f"{who} is an operator, and can open /admin on the site.")
        echo(f"To take the role away: hearts admin --undo {found.id}")
