from typing import Annotated

from typer import Argument, echo

from hearts.cli._database import DatabaseOption, opened
from hearts.cli._errors import fail


def rename(
    player: Annotated[str, Argument(help="An id, a profile's address, a user name or a name.")],
    name: Annotated[str, Argument(help="The new name.")],
    database: DatabaseOption = None,
) -> None:
    """Change the name that others see. It can run beside the server."""
    import asyncio

    from hearts.accounts import moderation

    with opened(database) as db:
        try:
            before, after = asyncio.run(db.write(moderation.rename, player, name))
        except moderation.WrongRequest as mistake:
            fail(str(mistake))
    echo(f"{before.name} ({before.id}) is now called {after}.")
