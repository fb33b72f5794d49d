from pathlib import Path
from typing import Annotated

from typer import Argument, echo

from hearts.cli._database import DatabaseOption, failing_clearly


def backup(
    file: Annotated[Path, Argument(help="The new file to write.")], database: DatabaseOption = None
) -> None:
    """Copy the whole site into one file, as it was at one moment. Games may be running."""
    from hearts.store.copying import copy_database

    with failing_clearly():
        echo(copy_database(database, str(file)))
