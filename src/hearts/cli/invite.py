from typing import Annotated

from typer import Option, echo

from hearts.cli._database import DatabaseOption, opened
from hearts.cli._errors import fail


def invite(
    days: Annotated[int, Option(min=0, max=3650, help="How long it works; 0 for ever.")] = 30,
    uses: Annotated[
        int | None,
        Option(min=1, max=100_000, help="How many people it lets in.", show_default="any number"),
    ] = None,
    database: DatabaseOption = None,
) -> None:
    """Print an invitation link to a private site. It can run beside the server."""
    import asyncio

    from hearts.accounts import invitations
    from hearts.server import start

    try:
        settings = start.read_settings()
    except start.CannotStart as error:
        fail(str(error))
    with opened(database) as db:
        made = asyncio.run(db.write(invitations.make, None, None, days, uses))
    echo(start.likely_address(settings) + made.path)
    if not settings.public_url:
        echo("If the site has another address, put that before /invitation.", err=True)
