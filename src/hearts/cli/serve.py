from typing import Annotated

from typer import Option

from hearts.cli._errors import fail


def serve(
    host: Annotated[
        str | None, Option(help="0.0.0.0 lets other devices in.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[int | None, Option(help="0 picks a free one.", show_default="8000")] = None,
    database: Annotated[
        str | None,
        Option(metavar="URL", help="Where games are kept.", show_default="in your data folder"),
    ] = None,
    no_rate_limits: Annotated[bool, Option("--no-rate-limits", help="For load tests.")] = False,
) -> None:
    """Run the site. Every setting is also read from HEARTS_* variables."""
    from hearts.web import server

    rate_limits = False if no_rate_limits else None
    try:
        server.serve(
            server.read_settings(host=host, port=port, database=database, rate_limits=rate_limits)
        )
    except server.CannotStart as error:
        fail(str(error))
