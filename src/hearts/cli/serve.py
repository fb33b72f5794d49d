import gc
from typing import Annotated

from typer import Option

from hearts.cli._database import DatabaseOption
from hearts.cli._errors import fail


def serve(
    host: Annotated[
        str | None, Option(help="0.0.0.0 lets other devices in.", show_default="127.0.0.1")
    ] = None,
    port: Annotated[int | None, Option(help="0 picks a free one.", show_default="8000")] = None,
    database: DatabaseOption = None,
    broker: Annotated[
        str | None, Option(metavar="URL", help="Valkey or Redis, for many nodes: redis://…")
    ] = None,
    workers: Annotated[
        int | None,
        Option(help="Processes to run. Several need PostgreSQL and a broker.", show_default="1"),
    ] = None,
    private: Annotated[bool, Option("--private", help="Let in only the invited.")] = False,
    no_rate_limits: Annotated[bool, Option("--no-rate-limits", help="For load tests.")] = False,
) -> None:
    """Run the site. Every setting is also read from HEARTS_* variables."""
    gc.disable()  # Loading makes no garbage, and looking for some is a fifth of the start's time.
    from hearts.server import start

    try:
        settings = start.read_settings(
            host=host,
            port=port,
            database=database,
            broker=broker,
            workers=workers,
            private=private or None,
            rate_limits=False if no_rate_limits else None,
        )
        start.serve(settings)
    except start.CannotStart as error:
        fail(str(error))
