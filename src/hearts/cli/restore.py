from typing import Annotated

from typer import Argument, Option, echo

from hearts.cli._database import DatabaseOption, failing_clearly


def restore(
    source: Annotated[
        str | None,
        Argument(
            help="A backup, a folder of them, or the database that you are moving from.",
            show_default="the site's newest backup",
        ),
    ] = None,
    database: DatabaseOption = None,
    replace: Annotated[
        bool, Option("--replace", help="Move an SQLite database that is in the way into a folder.")
    ] = False,
) -> None:
    """Fill a new database from a backup. This also moves a site from SQLite to PostgreSQL."""
    from hearts.store import backups

    with failing_clearly():
        echo(backups.restore(source, database, replace=replace))
