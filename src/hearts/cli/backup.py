from pathlib import Path
from typing import Annotated

from typer import Argument, echo

from hearts.cli._database import DatabaseOption, failing_clearly


def backup(
    file: Annotated[
        Path | None,
        Argument(
            help="The new file to write, or a folder to put one in.",
            show_default="the site's folder of backups",
        ),
    ] = None,
    database: DatabaseOption = None,
) -> None:
    """Copy the whole site into one file, as it was at one moment. Games may be running."""
    from hearts.store import backups

    with failing_clearly():
        echo(backups.back_up(database, file))
