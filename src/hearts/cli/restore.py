from typing import Annotated

from typer import Argument, echo

from hearts.cli._database import DatabaseOption, failing_clearly


def restore(
    source: Annotated[str, Argument(help="A backup, or the database that you are moving from.")],
    database: DatabaseOption = None,
) -> None:
    """Fill a new database from a backup. This also moves a site from SQLite to PostgreSQL."""
    from hearts.store.copying import copy_database

    with failing_clearly():
        echo(copy_database(source, database))
